// The sheet's buttons that need no form: undo and redo, ending the match, and a rematch.

import { byId } from "./dom.js";
import * as outbox from "./outbox.js";
import { dealerOf } from "./scoring.js";
import { stepFor } from "./sheet-view.js";
import { begin } from "./starting.js";
import { make, state } from "./state.js";
import { today } from "./words.js";
import { workOut } from "./working-out.js";

function rematch() {
  const { seats, rules, league, canEnd, slug } = state;
  begin({ players: seats, rules, day: today(), firstDealer: dealerOf(state), league, canEnd, earlier: slug });
}

/** A league's result is taken back only by an organiser, or by everyone at the table. */
const needsAgreement = (change) => state.league && !state.canEnd && state.over && !workOut(state, [change]).over;

function reopen(change) {
  const isUnsent = state.unsent.some(({ id }) => id === change.change);
  // The league has not heard of this result, so there is nothing to agree about.
  if (isUnsent && change.action === "undo") outbox.rewrite(state.slug, (all) => outbox.without(all, change.change));
  else if (byId("reopen") && navigator.onLine && !state.unsent.length) byId("reopen").click();
  else make(change);
}

export function setUpActions() {
  // The sheet may have changed while "Are you sure?" was open, and taken the button away.
  const on = (id, act) => byId(id)?.addEventListener("click", () => byId(id).closest("[hidden]") || act());
  for (const action of ["undo", "redo"]) {
    on(action, () => {
      const { id, kind, number } = stepFor(action, state);
      const change = { action, change: id, target: { kind, number } };
      if (needsAgreement(change)) reopen(change);
      else make(change);
    });
  }
  for (const action of ["finish", "stop", "resume"]) on(action, () => make({ action }));
  on("rematch", rematch);
}
