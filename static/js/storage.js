// A value kept on the device. Where storage is off or full, it lasts as long as the page.

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** For a value that the server must know too. */
export function setCookie(name, value) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax${secure}`;
}

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export function stored(key, fallback, area = "localStorage") {
  let unsaved = null;
  return {
    key,
    /** False while the value is held only by this page. */
    isKept: () => unsaved === null,
    read() {
      try {
        return JSON.parse(unsaved ?? window[area].getItem(key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    /** Writing null leaves nothing behind. */
    write(value) {
      unsaved = JSON.stringify(value);
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, unsaved);
        unsaved = null;
      } catch {
        // `unsaved` stands in for the storage.
      }
    },
  };
}
