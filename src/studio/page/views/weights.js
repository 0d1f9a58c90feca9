// Sliders for the weights, and the distribution of scores before and after. A slider is an edit like any other.

import { ask, onceInTurn } from "../api.js";
import { drawer, fill, fromReport, h, meter, note, paged, percent, section, table } from "../dom.js";
import { change, entries, listen, store, tell } from "../store.js";
import { raw } from "../trees.js";
import { opening, runs, settings, settingsRow } from "./settings.js";

const ROWS_A_PAGE = 30;
const SMALL_STORY = 12;

/** @type {Record<string, string>} */
const MEANINGS = {
  motivation: "Things come in the order wished for",
  "thought flow": "A thread is not dropped and picked up again",
  density: "Plot points come at the right pace",
  manipulation: "The manager is not noticed",
  coverage: "The player misses nothing",
  "location flow": "Events in one place come together",
  "plot mixing": "The opening mixes the threads",
  "plot homing": "The end keeps to one thread",
  choices: "The player has several things to find",
  tension: "Tension follows its curve",
  "plot: cohesion": "For a plot point that much leads up to",
  "plot: mixing": "Against a storyline heard lately",
  "plot: concentration": "For a storyline heard lately",
  "questing: mixing": "Against a type of quest taken lately",
  "questing: concentration": "For a type of quest taken lately",
  "questing: intent": "For a quest that its giver wants",
};

/**
 * A weight with two values has one for the start and one for the end.
 * @param {[string, string, number[]]} weight
 * @param {() => unknown} onChange
 */
function sliders([record, key, values], onChange) {
  const { outlines } = store.work;
  const file = Object.keys(outlines).find((file) => outlines[file].fields.includes(record)) ?? store.main;
  const isFeature = record === "evaluation";
  const name = `${isFeature ? "" : `${record}: `}${key.replace("_", " ")}`;
  const send = async () => {
    const [path, value] = [[record, key], values.length > 1 ? { items: values.map(raw) } : raw(values[0])];

    await change(
      "edit",
      { file, revision: store.revisions[file] },
      { edits: [{ do: "set", path, value }], show: path, burst: name },
    );
    onChange();
  };
  return values.map((value, part) => {
    const label = name + (values.length > 1 ? [" at the start", " at the end"][part] : "");
    const max = Math.max(isFeature ? 5 : 1, Math.ceil(2 * value));
    const input = h("input", { type: "range", min: 0, max, step: isFeature ? 0.1 : 0.01, value, "aria-label": label });
    const output = h("output", {}, value);
    input.addEventListener("input", () => {
      values[part] = input.valueAsNumber;
      fill(output, values[part]);
      onceInTurn(send, send).catch(tell);
    });
    return h("label", { class: "slider" }, h("b", {}, label), output, input, h("small", {}, MEANINGS[name]));
  });
}

/** @typedef {{scores: [string, number[]][], tables: [string, [string, number][]][]}} Distribution */

/**
 * The distribution now, beside that of the saved files if they differ.
 * @param {string} strategy
 * @param {Map<string, Distribution | null>} ofSaved
 */
async function distributions(strategy, ofSaved) {
  /** @param {boolean} saved @returns {Promise<Distribution>} */
  const simulate = (saved) => ask("distribution", { work: opening({ saved, strategy }), runs: runs() });
  const isEdited = store.work.files.some((file) => store.status.unsaved.includes(file));
  const now = await simulate(false);
  const saved = isEdited ? (ofSaved.get(strategy) ?? (await simulate(true).catch(() => null))) : now;
  ofSaved.set(strategy, saved);
  const both = /** @type {[string, Distribution][]} */ (
    saved && isEdited
      ? [
          ["saved", saved],
          ["now", now],
        ]
      : [["now", now]]
  );
  const series = now.scores.flatMap((_, index) =>
    both.map(([when, { scores }]) => /** @type {const} */ ([`${scores[index][0]}, ${when}`, scores[index][1]])),
  );
  /** @type {{svg: string}} */
  const { svg } = await ask("histograms", { series });
  const mean = (/** @type {number[]} */ scores) =>
    (scores.reduce((sum, score) => sum + score) / scores.length).toFixed(3);
  const tables = now.tables.map(([title, rows], index) =>
    section(
      title,
      paged(rows, ROWS_A_PAGE, (some) =>
        table(
          ["", ...both.map(([when]) => when)],
          some.map(([name]) =>
            h(
              "tr",
              {},
              h("th", {}, name),
              both.map(([when, { tables }]) => {
                const share = tables[index][1].find((row) => row[0] === name)?.[1];
                return share === undefined
                  ? h("td", {}, "–")
                  : meter(
                      share,
                      store.work.kind === "story" ? share.toFixed(3) : percent(share),
                      when === "now" ? 1 : 0,
                    );
              }),
            ),
          ),
        ),
      ),
    ),
  );
  return [
    section(
      "Scores",
      note(
        `${now.scores[0][1].length} playthroughs each. The line is the mean: `,
        h("span", { id: "means" }, series.map(([name, scores]) => `${name} ${mean(scores)}`).join("; ")),
        ".",
      ),
      h("div", { class: "histograms" }, fromReport(svg).firstElementChild),
    ),
    tables,
  ];
}

/** @type {View} */
export async function weights(root, _, signal) {
  const [holder, ofSaved] = [h("div"), new Map()];
  const draw = drawer(holder, async () => {
    const { strategy } = settings();
    // A manager must be trained again for each change, which takes seconds; without one the answer is quick.
    if (store.work.kind === "story" && strategy !== "none" && entries("plot_points").length > SMALL_STORY)
      fill(holder, await distributions("none", ofSaved));
    return distributions(strategy, ofSaved);
  });
  listen(
    "saved",
    () => {
      ofSaved.clear();
      draw();
    },
    signal,
  );
  /** @type {{weights: [string, string, number[]][]}} */
  const { weights } = await ask("weights", { work: opening() });
  fill(
    root,
    settingsRow(() => {
      ofSaved.clear();
      draw();
    }, true),
    h(
      "div",
      { class: "beside" },
      h(
        "section",
        { class: "edits" },
        h("h2", {}, "Weights"),
        note("A slider edits the file. Save keeps it, and Undo takes it back."),
        weights.map((weight) => sliders(weight, draw)),
      ),
      holder,
    ),
  );
  await draw();
}
