// Keeps drafts on this device, by the position's key. Only the newest few are kept.

const PREFIX = "rummy:draft:1:";
const INDEX = "rummy:drafts";
const KEPT_DRAFTS = 12;

function read(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export const loadDraft = (key) => read(PREFIX + key);

export function saveDraft(key, saved) {
  const name = PREFIX + key;
  const names = [name, ...(read(INDEX) ?? []).filter((other) => other !== name)];
  try {
    for (const old of names.splice(KEPT_DRAFTS)) localStorage.removeItem(old);
    localStorage.setItem(INDEX, JSON.stringify(names));
    localStorage.setItem(name, JSON.stringify(saved));
  } catch {
    // Storage is blocked or full: the draft then lasts as long as the page.
  }
}
