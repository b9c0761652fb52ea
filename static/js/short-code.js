// <short-code> shows a code for as long as it can be seen, and only one that the server has just
// vouched for. The server answers with a new code long before the old one runs out.

import { gettext } from "./i18n.js";
import { csrfToken } from "./storage.js";

const TICK_MS = 1000;
const SOON_MS = 2000;
const USUALLY_MS = 10_000;
const TRUSTED_MS = 25_000;

class ShortCode extends HTMLElement {
  static observedAttributes = ["data-ticket"];

  asked = 0;
  answered = 0;
  request = null;
  mayHaveChanged = false;

  connectedCallback() {
    const check = () => this.check();
    const hurry = () => (this.mayHaveChanged = true);
    const [timer, watcher] = [setInterval(check, TICK_MS), new IntersectionObserver(check)];
    watcher.observe(this);
    document.addEventListener("visibilitychange", check);
    document.addEventListener("live:updated", hurry);
    this.stop = () => {
      clearInterval(timer);
      watcher.disconnect();
      document.removeEventListener("visibilitychange", check);
      document.removeEventListener("live:updated", hurry);
    };
  }

  disconnectedCallback() {
    this.stop();
  }

  attributeChangedCallback(name, before, now) {
    if (before === null || before === now) return;
    this.request?.abort();
    this.request = null;
    this.asked = this.answered = 0;
    this.show({});
  }

  check() {
    if (this.querySelector("samp") && Date.now() - this.answered > TRUSTED_MS) this.show({});
    if (this.request || document.hidden || !this.getClientRects().length) return;
    // A guest's own code, which has no ticket, dies as soon as it is typed.
    const pause = this.mayHaveChanged || !this.dataset.ticket ? SOON_MS : USUALLY_MS;
    if (Math.abs(Date.now() - this.asked) >= pause) this.ask();
  }

  async ask() {
    const request = (this.request = new AbortController());
    const timer = setTimeout(() => request.abort(), USUALLY_MS);
    this.asked = Date.now();
    this.mayHaveChanged = false;
    const answer = await fetch(this.dataset.url, {
      method: "POST",
      body: new URLSearchParams({ ticket: this.dataset.ticket }),
      headers: { "X-CSRFToken": csrfToken() },
      signal: request.signal,
    })
      .then((response) => response.json())
      .catch(() => ({ note: gettext("No code just now. Check your connection."), failed: true }));
    clearTimeout(timer);
    if (request !== this.request) return;
    this.answered = this.asked;
    this.mayHaveChanged ||= answer.failed;
    // The device may have slept since it asked.
    this.show(Date.now() - this.asked > TRUSTED_MS ? {} : answer);
    if (answer.reload) location.reload();
    else this.request = null;
  }

  show({ code, note = "" }) {
    const output = this.querySelector("output");
    // Writing the same again would have a screen reader say it again.
    if (output.textContent === (code ?? note)) return;
    const shown = Object.assign(document.createElement("samp"), { className: "big-code", dir: "ltr", lang: "en", translate: false, textContent: code });
    output.replaceChildren(code ? shown : note);
  }
}

customElements.define("short-code", ShortCode);
