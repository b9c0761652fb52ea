// Brings the computer players' pace into line with the option of the host's device.

import { send } from "../live.js";
import { option } from "../options.js";

export function followPace() {
  // Each wish is sent once, or two devices of one host could overrule each other for ever.
  let asked = null;

  function update() {
    const { pace } = document.getElementById("panels").dataset;
    const quick = option("quickComputer");
    document.getElementById("pace")?.toggleAttribute("hidden", !pace);
    if (!pace || quick === asked) return;
    const isSettled = asked === null && quick === (pace === "quick");
    if (isSettled || send({ action: "pace", quick })) asked = quick;
  }

  document.addEventListener("options:change", update);
  return update;
}
