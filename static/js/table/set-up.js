// The lobby's settings are sent as they change. One that was not saved must not stay on show.

import { isOnline } from "../live.js";

const showSaved = () => document.getElementById("set-up-form")?.reset();

document.addEventListener("live:notice", showSaved);
document.addEventListener("live:offline", showSaved);
document.addEventListener("submit", () => isOnline() || showSaved());
