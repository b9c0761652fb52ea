// Making elements, and putting them on the page. Names go in as elements, never as markup.

import { digits } from "../i18n.js";

export const byId = (id) => document.getElementById(id);

/** A property with a hyphen is set as an attribute. Children that are false or null are left out. */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export const bdi = (name) => element("bdi", {}, name);
export const icon = (name) => byId(`icon-${name}`).content.firstElementChild.cloneNode(true);

/** Like `interpolate`, but a value may be an element or several. Gives a list to append. */
export function sentence(format, values) {
  return format.split(/%\((\w+)\)s/).flatMap((part, index) => {
    if (index % 2 === 0) return part;
    return typeof values[part] === "number" ? digits(values[part]) : values[part];
  });
}

/** Replaces only the children that differ, so that nothing flickers or is read out twice. */
export function show(target, ...children) {
  const focused = target.contains(document.activeElement) ? document.activeElement : null;
  const wanted = [...element("div", {}, children).childNodes];
  const shown = [...target.childNodes];
  wanted.forEach((node, index) => {
    if (!shown[index]) target.append(node);
    else if (!shown[index].isEqualNode(node)) shown[index].replaceWith(node);
  });
  for (const node of shown.slice(wanted.length)) node.remove();
  if (focused && !focused.isConnected) (byId(focused.id) ?? byId("standing"))?.focus({ preventScroll: true });
}

/** Puts a message under a field, as the server's forms do, or takes it away. */
function complain(field, message) {
  const id = `${field.id}_error`;
  (byId(id)?.closest("[role=alert]") ?? byId(id))?.remove();
  field.setAttribute("aria-invalid", Boolean(message));
  const others = (field.getAttribute("aria-describedby") ?? "").replace(id, "");
  field.setAttribute("aria-describedby", `${others} ${message ? id : ""}`.trim());
  if (!message) return;
  const note = element("div", {}, element("p", { id, className: "error" }, message));
  note.setAttribute("role", "alert");
  field.closest(".field").append(note);
}

/** Shows each `[field, message]`, and leads to the first field at fault. Gives true if none is. */
export function isSound(problems) {
  for (const [field, message] of problems) complain(field, message);
  const [field] = problems.find(([, message]) => message) ?? [];
  for (let fold = field?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  field?.focus();
  return !field;
}
