// Shows new lines of the chat while it is closed, and empties the box once a message has arrived.

import { toast } from "../toast.js";

const notes = () => [...document.querySelectorAll("#notes > li")];
// The lobby has a notice of its own for someone who never moved.
const isNews = (note) => note.textContent !== document.getElementById("no-show")?.textContent;

export function followChat() {
  const button = document.getElementById("chat-button");
  const seen = new Set(notes().map((note) => note.id));
  const scrollToEnd = () => document.querySelector("#notes > :last-child")?.scrollIntoView();
  const box = () => document.getElementById("message");
  let sent = null;

  button?.addEventListener("click", () => {
    button.classList.remove("unread");
    requestAnimationFrame(scrollToEnd);
  });
  document.addEventListener("submit", ({ target }) => {
    if (target.id === "say") sent = box().value;
  });

  return () => {
    for (const note of notes().filter(({ id }) => !seen.has(id))) {
      seen.add(note.id);
      const mine = note.hasAttribute("data-mine");
      if (mine && sent !== null && note.matches(".said")) {
        if (box().value.startsWith(sent)) box().value = box().value.slice(sent.length);
        sent = null;
      }
      if (document.getElementById("chat")?.open) scrollToEnd();
      else if (isNews(note) && (note.matches(".said") || !mine)) {
        toast(note.textContent);
        if (!mine) button?.classList.add("unread");
      }
    }
  };
}
