// The Persian calendar, from the browser's own. Days are ISO strings, as a date input holds them.

const DAY_MS = 24 * 60 * 60 * 1000;
const YEARS_BEHIND = 621;
const format = (locale, parts) => new Intl.DateTimeFormat(locale, { ...parts, calendar: "persian", timeZone: "UTC" });
const NUMERIC = format("en", { year: "numeric", month: "numeric", day: "numeric" });
const MONTH = format("fa", { month: "long" });

const later = (iso, days) => new Date(Date.parse(iso) + days * DAY_MS).toISOString().slice(0, 10);

export function toPersian(iso) {
  const parts = NUMERIC.formatToParts(new Date(iso));
  const number = (type) => Number(parts.find((part) => part.type === type).value);
  return { year: number("year"), month: number("month"), day: number("day") };
}

/** A day past the end of its month gives the month's last day. */
export function fromPersian({ year, month, day }) {
  // The year starts within two days of 21 March, so this is well inside the month.
  const inside = later(`${year + YEARS_BEHIND}-03-21`, (month - 1) * 30 + 15);
  const found = later(inside, day - toPersian(inside).day);
  const reached = toPersian(found);
  return reached.month === month ? found : later(found, -reached.day);
}

export const monthName = (month) => MONTH.format(new Date(fromPersian({ year: 1400, month, day: 1 })));
