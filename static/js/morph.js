// Brings parts of the page up to date, through htmx, without disturbing what the person is doing.

const FIELDS = "input, textarea, select";

function isEdited(field) {
  if (field.matches("select")) {
    const initial = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(initial, 0);
  }
  if (field.type === "radio") {
    const group = field.form?.elements[field.name];
    const radios = group instanceof RadioNodeList ? [...group] : [field];
    return radios.some((radio) => radio.checked !== radio.defaultChecked);
  }
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

/** What has been typed, ticked or chosen, and not yet sent, as functions that put it back. */
function rememberEdits(root) {
  return [...root.querySelectorAll(FIELDS)].filter(isEdited).map((field) => {
    const { name, value, checked, selectionStart, selectionEnd } = field;
    return () => {
      if (field.name !== name) return;
      if (field.matches("[type=checkbox], [type=radio]")) {
        if (field.value === value) field.checked = checked;
      } else if (field.value !== value && field.type !== "file") {
        field.value = value;
        if (selectionStart != null) field.setSelectionRange(selectionStart, selectionEnd);
      }
    };
  });
}

const callbacks = {
  beforeNodeMorphed: (node) => !node.hasAttribute?.("data-keep"),
  // A toast is shown inside an open dialog, where the server knows nothing of it.
  beforeNodeRemoved: (node) => node.id !== "toasts",
  beforeAttributeUpdated: (name, node) => !(name === "open" && node.matches("dialog, details")),
};

function morph(target, replacement) {
  const edits = rememberEdits(target);
  const focused = target.contains(document.activeElement) ? document.activeElement : null;
  Idiomorph.morph(target, replacement, { callbacks });
  for (const restore of edits) restore();

  // Left alone, the focus of a vanished control would fall back to the top of the page.
  if (focused && document.activeElement === document.body) {
    const heir = (focused.id && document.getElementById(focused.id)) || target;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
}

// htmx asks for a target, but each region names its own.
const anchor = document.createElement("div");
anchor.setAttribute("hx-ext", "morph");
let swapRegions;
htmx.defineExtension("morph", { handleSwap: (style, target, fragment) => swapRegions(fragment) });

/**
 * Parses `html`, and lets each element that `choose(fragment)` gives replace the page's element of
 * the same id, if there is one. Returns whether any did.
 */
export function swapIn(html, choose) {
  let regions = [];
  swapRegions = (fragment) => {
    regions = choose(fragment).filter(({ id }) => document.getElementById(id));
    return regions.map((region) => {
      const { id } = region;
      morph(document.getElementById(id), region);
      return document.getElementById(id);
    });
  };
  htmx.swap(anchor, html, { swapStyle: "morph", ignoreTitle: true }, { contextElement: anchor });
  return regions.length > 0;
}
