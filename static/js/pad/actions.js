// The sheet's buttons that need no form: undo and redo, ending the match, and a rematch.

import { byId } from "./dom.js";
import { stepFor } from "./sheet-view.js";
import { begin } from "./starting.js";
import { make, state } from "./state.js";
import { today } from "./words.js";

function rematch() {
  const { seats, rules, league, canEnd, slug, firstDealer, rounds } = state;
  const dealer = (firstDealer + rounds.length) % seats.length;
  begin({ players: seats, rules, day: today(), firstDealer: dealer, league, canEnd, earlier: slug });
}

export function setUpActions() {
  // The sheet may have changed while "Are you sure?" was open, and taken the button away.
  const on = (id, act) => byId(id)?.addEventListener("click", () => byId(id).closest("[hidden]") || act());
  for (const action of ["undo", "redo"]) {
    on(action, () => {
      const { id, kind, number } = stepFor(action, state);
      make({ action, change: id, target: { kind, number } });
    });
  }
  for (const action of ["finish", "stop", "resume"]) on(action, () => make({ action }));
  on("rematch", rematch);
}
