// A WebSocket that stays open: it notices a dead connection, and makes a new one.

const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 5000;
const ANSWER_AFTER_WAKING_MS = 2000;
const CONNECT_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const ACCESS_REMOVED = 4403;

/**
 * Opens `path` once the page's scripts have run. `ping()` gives the heartbeat message;
 * `onMessage(text)`, `onChange(online)` and `onRemoved()` report what happens.
 * Returns `{send, isOnline}`.
 */
export function keepConnected(path, { ping, onMessage, onChange, onRemoved }) {
  let socket = null;
  let online = false;
  let failures = 0;
  // Aborting it silences the probe or socket that is under way.
  let attempt = new AbortController();
  // What to do next if nothing is heard. Null while the socket is open and owes no answer.
  let timer = null;

  function schedule(next, milliseconds) {
    clearTimeout(timer);
    timer = next && setTimeout(next, milliseconds);
  }

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function check(patience) {
    if (send(ping())) schedule(reconnect, patience);
  }

  function open() {
    const on = (type, listener) => socket.addEventListener(type, listener, { signal: attempt.signal });
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    schedule(retry, CONNECT_MS);
    on("open", () => {
      online = true;
      onChange(true);
      check(ANSWER_MS);
    });
    on("message", ({ data }) => {
      failures = 0;
      schedule(null);
      onMessage(data);
    });
    on("close", ({ code }) => (code === ACCESS_REMOVED && onRemoved() ? drop() : retry()));
  }

  function drop() {
    attempt.abort();
    attempt = new AbortController();
    schedule(null);
    socket?.close();
    socket = null;
    if (!online) return;
    online = false;
    onChange(false);
  }

  function retry() {
    drop();
    // Jitter keeps a whole club from knocking at the same instant after a restart.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    schedule(reconnect, wait * (0.5 + Math.random() / 2));
  }

  // After sockets have failed, Firefox holds the next back for up to a minute. So none is opened
  // until the server answers for a static file, which costs it least.
  async function reconnect() {
    drop();
    const { signal } = attempt;
    schedule(retry, ANSWER_MS);
    const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    if (answer && answer.status < 500) open();
    else retry();
  }

  // A socket that is connecting is left to finish: closing one can break all of Safari's.
  function wake() {
    if (document.hidden) return;
    failures = 0;
    if (socket) check(ANSWER_AFTER_WAKING_MS);
    else reconnect();
  }

  function start() {
    open();
    setInterval(() => timer || check(ANSWER_MS), HEARTBEAT_MS);
    document.addEventListener("visibilitychange", wake);
    window.addEventListener("online", wake);
    window.addEventListener("offline", wake);
    window.addEventListener("pageshow", (event) => event.persisted && wake());
  }

  if (document.readyState === "complete") start();
  else document.addEventListener("DOMContentLoaded", start);

  return { send, isOnline: () => online };
}
