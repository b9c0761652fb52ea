// Keeps htmx's WebSocket alive. The extension retries only after some close codes, waits up to a
// minute, and cannot tell a dead socket from a quiet one, so all timing is decided here.

const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 5000;
const ANSWER_AFTER_WAKING_MS = 2000;
const CONNECT_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const NEVER_MS = 2 ** 31 - 1;
const ACCESS_REMOVED = 4403;

/**
 * Opens `path` when htmx starts. `ping()` gives the heartbeat message; `onChange(online)` and
 * `onRemoved()` report what happens. Returns `{send, isOnline}`.
 */
export function keepConnected(path, { ping, onChange, onRemoved }) {
  let socket = null;
  let extension = null;
  let online = false;
  let failures = 0;
  let retryTimer = null;
  let deadline = null;

  function setOnline(now) {
    if (now === online) return;
    online = now;
    onChange(now);
  }

  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function setDeadline(milliseconds) {
    clearTimeout(deadline);
    deadline = milliseconds ? setTimeout(reconnect, milliseconds) : null;
  }

  function reconnect() {
    clearTimeout(retryTimer);
    setOnline(false);
    // The extension would leave a socket that is still connecting open.
    socket.close();
    // It hands over its controls on the first open or close, which the line above brings about.
    extension?.reconnect();
  }

  function check(patience) {
    if (send(ping())) setDeadline(patience);
  }

  function wake() {
    if (document.hidden || !socket) return;
    failures = 0;
    if (socket.readyState === WebSocket.OPEN) check(ANSWER_AFTER_WAKING_MS);
    else reconnect();
  }

  htmx.config.wsReconnectDelay = () => NEVER_MS;
  htmx.createWebSocket = (url) => {
    socket = new WebSocket(url);
    setDeadline(CONNECT_MS);
    return socket;
  };

  document.addEventListener("htmx:wsOpen", ({ detail }) => {
    extension = detail.socketWrapper;
    setOnline(true);
    check(ANSWER_MS);
  });

  document.addEventListener("htmx:wsBeforeMessage", () => {
    failures = 0;
    setDeadline(null);
  });

  document.addEventListener("htmx:wsClose", ({ detail }) => {
    extension = detail.socketWrapper;
    if (detail.event.target !== socket) return;
    setDeadline(null);
    setOnline(false);
    if (detail.event.code === ACCESS_REMOVED && onRemoved()) return;
    // Jitter keeps a whole club from knocking at the same instant after a restart.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    retryTimer = setTimeout(reconnect, wait * (0.5 + Math.random() / 2));
  });

  setInterval(() => deadline || check(ANSWER_MS), HEARTBEAT_MS);
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("online", wake);
  window.addEventListener("offline", wake);
  window.addEventListener("pageshow", (event) => event.persisted && wake());

  document.body.setAttribute("ws-connect", path);
  return { send: (message) => online && send(message), isOnline: () => online };
}
