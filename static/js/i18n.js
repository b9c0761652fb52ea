// Django's JavaScript catalog as a module. English pages load no catalog, and get their text back.

const PERSIAN_DIGITS = "۰۱۲۳۴۵۶۷۸۹";

export function gettext(text) {
  return globalThis.django?.gettext(text) ?? text;
}

export function pgettext(context, text) {
  return globalThis.django?.pgettext(context, text) ?? text;
}

export function ngettext(singular, plural, count) {
  return globalThis.django?.ngettext(singular, plural, count) ?? (count === 1 ? singular : plural);
}

/** Fills `%(name)s` placeholders. Numbers are written in the page's digits. */
export function interpolate(format, values) {
  return format.replace(/%\((\w+)\)[sd]/g, (_, name) =>
    typeof values[name] === "number" ? digits(values[name]) : values[name],
  );
}

/** A number, or text that holds numbers, in the digits of the page's language. */
export function digits(value) {
  const text = String(value);
  if (globalThis.document?.documentElement.lang !== "fa") return text;
  return text.replace(/\d/g, (digit) => PERSIAN_DIGITS[digit]);
}

/** What `<bdi>` does, for plain text: the name's direction cannot disturb the sentence. */
export function isolate(name) {
  return `\u2068${name}\u2069`;
}
