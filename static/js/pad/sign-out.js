// Signing out clears what the pad keeps on the device, after a warning if any of it is unsent.

import { ask } from "../confirm.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { toast } from "../toast.js";
import { post } from "./server.js";
import * as shelf from "./shelf.js";

const form = document.getElementById("sign-out");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const count = shelf.unsentSlugs().length;
  const warning = ngettext(
    "%(count)s match on this device is not fully sent. If you sign out, what is unsent is lost.",
    "%(count)s matches on this device are not fully sent. If you sign out, what is unsent is lost.",
    count,
  );
  if (count && !(await ask(interpolate(warning, { count }), gettext("Sign out")))) return;
  // Nothing is cleared unless the server has really ended the session.
  const { status } = await post(form.action, {});
  if (status !== 200) return toast(gettext("The server did not answer. Check your connection and try again."));
  shelf.clear();
  location.assign("/");
});
