// The report of `compare` or `playtest`, whole or in part.

import { ask } from "../api.js";
import { clicked, drawer, fill, fromReport, h } from "../dom.js";
import { entries, formLink, store } from "../store.js";
import { opening, runs, settings, settingsRow } from "./settings.js";

/** @param {string} strategy @param {string} [wanted] */
async function simulated(strategy, wanted) {
  /** @type {{report: string}} */
  const { report } = await ask("simulate", { work: opening({ strategy }), runs: runs() });
  const page = fromReport(report);
  page.querySelectorAll("section").forEach((part) => wanted && !part.matches(wanted) && part.remove());
  return [...page.querySelectorAll("header > :not(.kicker, h1), main > *")];
}

/** @param {string} [wanted] Selects the sections to show. @returns {View} */
export const report = (wanted) => async (root) => {
  const holder = h("div", { class: "report" });
  const draw = drawer(holder, async () => {
    const { strategy } = settings();
    // The story without a manager needs no training, so it is there to look at meanwhile.
    if (store.work.kind === "story" && strategy !== "none") fill(holder, await simulated("none", wanted));
    return root.isConnected ? simulated(strategy, wanted) : null;
  });
  holder.addEventListener("click", (event) => {
    const entry = entries("plot_points").find(({ id }) => id === clicked(event, "point"));
    if (entry) location.hash = formLink(entry);
  });
  fill(root, settingsRow(draw, true), holder);
  await draw();
};
