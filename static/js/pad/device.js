// Readies this device to keep score alone, and sends what it holds. Most pages load it.

import { gettext, interpolate, ngettext } from "../i18n.js";
import { setCookie } from "../storage.js";
import { toast } from "../toast.js";
import { byId, element } from "./dom.js";
import * as outbox from "./outbox.js";
import { flush } from "./sending.js";
import { addressOf, ask, askHoldings, post } from "./server.js";
import * as shelf from "./shelf.js";

const { serviceWorker } = navigator;
const [, area, openSlug] = location.pathname.split("/");

/** The worker cannot read the cookie, so it finds the language here. */
async function noteLanguage(language) {
  await (await caches.open("pad-language")).put("/language/", new Response(language));
}

async function switchLanguage(event) {
  if (!serviceWorker.controller) return;
  event.preventDefault();
  const language = event.submitter.value;
  setCookie("django_language", language);
  await noteLanguage(language);
  // Safari keeps a cookie from a script for only a week.
  await Promise.race([post("/language/", { language }), new Promise((resolve) => setTimeout(resolve, 1000))]);
  location.reload();
}

async function install() {
  if (area === "pad" || byId("no-connection")) byId("language")?.addEventListener("submit", switchLanguage);
  await noteLanguage(document.documentElement.lang);
  await serviceWorker.register("/service-worker.js");
  if (!serviceWorker.controller) await new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  byId("opens-alone")?.removeAttribute("hidden");
}

function forgetSheets(isWanted) {
  for (const slug of shelf.storedSlugs()) {
    if (slug !== openSlug && !isWanted(slug) && !outbox.items(slug).length) shelf.sheet(slug).write(null);
  }
}

/** Brings the user's leagues and recent sheets up to date, and lets go of the others. */
async function stockUp() {
  const before = shelf.storedSlugs();
  const { leagues, versions } = await askHoldings();
  if (!versions) return;
  shelf.leagues.write(leagues.length ? leagues : null);
  forgetSheets((slug) => slug in versions || !before.includes(slug));
  outbox.announce();
  for (const [slug, version] of Object.entries(versions)) {
    if (shelf.sheet(slug).read()?.version === version) continue;
    const { state } = await ask(addressOf(slug, "state/"));
    if (state) outbox.takeIn(state);
  }
}

/** On pages that do not list them themselves. */
function pointToUnsent() {
  const count = shelf.unsentSlugs().filter((slug) => shelf.sheet(slug).read() ?? outbox.items(slug)[0].sheet).length;
  const notice = byId("unsent-matches");
  if (notice && !count) toast(gettext("All that was scored on this device has been sent."));
  notice?.remove();
  if (!count) return;
  const words = ngettext("%(count)s match on this device is not fully sent yet.", "%(count)s matches on this device are not fully sent yet.", count);
  const link = element("a", { href: "/pad/#on-device" }, interpolate(words, { count }));
  byId("main").prepend(element("div", { id: "unsent-matches", className: "messages" }, element("p", { className: "notice" }, link)));
}

if (!byId("pad") && !byId("start")) {
  document.addEventListener("pad:stored", pointToUnsent);
  pointToUnsent();
}
if (serviceWorker) {
  // A private window may refuse, and then the pad works as on plain HTTP.
  install().catch(() => {});
  flush().then(stockUp);
} else {
  if (!isSecureContext) byId("needs-https")?.removeAttribute("hidden");
  flush().then(() => forgetSheets(() => false));
}
