// How the manager is run, in every view that runs one.

import { h, labelled, select } from "../dom.js";
import { keptByWork, store } from "../store.js";

/** Less training than the commands do, so that a large story can be waited for after each edit. */
const QUICK_EFFORT = "0.1";
const EFFORTS = [
  [QUICK_EFFORT, "quick (a tenth)"],
  ["1", "full, as the commands do"],
];
/** @type {Record<string, string[]>} */
const STRATEGIES = {
  story: ["default", "none", "random", "expectimax:1", "sas+", "lookahead"],
  game: ["default", "reactive", "lookahead", "random"],
};

export const settings = keptByWork(() => ({ strategy: "default", effort: QUICK_EFFORT, seed: "0", runs: "" }));

/** @param {{saved?: boolean, strategy?: string}} [unusual] */
export function opening({ saved = false, strategy = settings().strategy } = {}) {
  return {
    main: store.main,
    saved,
    options: { strategy, effort: Number(settings().effort), seed: Number(settings().seed) },
  };
}

export const runs = () => Number(settings().runs) || null;

/** @param {() => unknown} onChange @param {boolean} hasRuns */
export function settingsRow(onChange, hasRuns) {
  /** @param {keyof ReturnType<typeof settings>} key @returns {(value: string) => unknown} */
  const set = (key) => (value) => {
    settings()[key] = value;
    onChange();
  };
  /** @param {"seed" | "runs"} key @param {string} placeholder */
  const whole = (key, placeholder) => {
    const input = h("input", { type: "number", min: 0, step: 1, value: settings()[key], placeholder });
    input.addEventListener("change", () => input.reportValidity() && set(key)(input.value));
    return input;
  };
  const strategies = STRATEGIES[store.work.kind];
  return h(
    "div",
    { class: "row settings" },
    strategies && labelled("Strategy", select(strategies, settings().strategy, set("strategy"))),
    labelled("Training", select(EFFORTS, settings().effort, set("effort"))),
    hasRuns && labelled("Runs", whole("runs", "usual")),
    labelled("Seed", whole("seed", "0")),
  );
}
