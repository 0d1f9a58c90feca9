// Sliders for the weights, and the distribution of scores before and after. A slider is an edit like any other.

import { ask, inTurn, onceInTurn } from "../api.js";
import { drawer, fill, fromReport, h, messageOf, meter, note, paged, percent, section, table } from "../dom.js";
import { announce, change, store, valuesAt } from "../store.js";
import { raw } from "../trees.js";
import { opening, runs, settingsRow } from "./settings.js";

const ROWS_A_PAGE = 30;

/** Each weight's field within its record, what it is when left out, and what it is for. @type {Record<string, [string, string, number | number[], string][]>} */
const WEIGHTS = {
  story: [
    ["evaluation", "motivation", 1, "Things come in the order wished for"], ["evaluation", "thought_flow", 1, "A thread is not dropped and picked up"],
    ["evaluation", "density", 0, "Plot points come at the right pace"], ["evaluation", "manipulation", 1, "The manager is not noticed"],
    ["evaluation", "coverage", 1, "The player misses nothing"], ["evaluation", "location_flow", 0, "Events in one place come together"],
    ["evaluation", "plot_mixing", 0, "The opening mixes the threads"], ["evaluation", "plot_homing", 0, "The end keeps to one thread"],
    ["evaluation", "choices", 0, "The player has several things to find"], ["evaluation", "tension", NaN, "Tension follows its curve"],
  ],
  game: [
    ["plot", "cohesion", 0.1, "For a plot point that much leads up to"], ["plot", "mixing", [0.6, 0.3], "Against a storyline heard lately"],
    ["plot", "concentration", [0.3, 0.6], "For a storyline heard lately"], ["questing", "mixing", 0.4, "Against a type of quest taken lately"],
    ["questing", "concentration", 0.1, "For a type of quest taken lately"], ["questing", "intent", 0.5, "For a quest that its giver wants"],
  ],
};

/** @param {() => unknown} onChange */
async function sliders(onChange) {
  const all = WEIGHTS[store.work.kind];
  const fileOf = (/** @type {string} */ record) => Object.keys(store.work.outlines).find((file) => store.work.outlines[file].fields.includes(record)) ?? store.main;
  const found = await Promise.all(all.map(([record, key]) => inTurn(() => valuesAt(fileOf(record), [[record, key]]))));
  return all.map(([record, key, usual, meaning], index) => {
    const [[written], file] = [found[index].values, fileOf(record)];
    const values = written ? (written.items ?? [written]).map((value) => Number(value.raw)) : [usual].flat();
    const send = async () => {
      const value = values.length > 1 ? { items: values.map(raw) } : raw(values[0]);
      await change("edit", { file, ...(await valuesAt(file, [])) }, { edits: [{ do: "set", path: [record, key], value }], show: [record, key], burst: `${record} ${key}` });
      onChange();
    };
    return values.map((value, part) => {
      // Tension needs a curve, so it has a slider only where it is already weighed.
      if (isNaN(value)) return null;
      const label = `${record === "evaluation" ? "" : `${record}: `}${key.replace("_", " ")}${values.length > 1 ? [" at the start", " at the end"][part] : ""}`;
      const isStory = record === "evaluation";
      const [input, output] = [h("input", { type: "range", min: 0, max: Math.max(isStory ? 5 : 1, 2 * value), step: "any", value, "aria-label": label }), h("output", {}, value)];
      input.addEventListener("input", () => {
        fill(output, (values[part] = Number(input.valueAsNumber.toFixed(isStory ? 1 : 2))));
        onceInTurn(send, send).catch((error) => announce("message", messageOf(error)));
      });
      return h("label", { class: "slider" }, h("b", {}, label), output, input, h("small", {}, meaning));
    });
  });
}

/** @typedef {{scores: [string, number[]][], tables: [string, [string, number][]][]}} Distribution */

/** @type {View} */
export async function weights(root) {
  const holder = h("div");
  /** @type {Distribution | null} */
  let saved = null;
  const draw = drawer(holder, async () => {
    /** @type {Distribution} */
    const now = await ask("distribution", { work: opening(), runs: runs() });
    const isEdited = store.work.files.some((file) => store.status.unsaved.includes(file));
    saved = isEdited ? saved ?? await ask("distribution", { work: opening({ saved: true }), runs: runs() }).catch(() => null) : now;
    const both = /** @type {[string, Distribution][]} */ (saved && isEdited ? [["saved", saved], ["now", now]] : [["now", now]]);
    const series = now.scores.flatMap((_, index) => both.map(([when, { scores }]) => /** @type {const} */ ([`${scores[index][0]}, ${when}`, scores[index][1]])));
    /** @type {{svg: string}} */
    const { svg } = await ask("histograms", { series });
    const mean = (/** @type {number[]} */ scores) => (scores.reduce((sum, score) => sum + score) / scores.length).toFixed(3);
    const tables = now.tables.map(([title, rows], index) => section(title, paged(rows, ROWS_A_PAGE, (some) => table(["", ...both.map(([when]) => when)], some.map(([name]) =>
      h("tr", {}, h("th", {}, name), both.map(([when, { tables }]) => {
        const share = tables[index][1].find((row) => row[0] === name)?.[1];
        return share === undefined ? h("td", {}, "–") : meter(share, store.work.kind === "story" ? share.toFixed(3) : percent(share), when === "now" ? 1 : 0);
      })))))));
    return [
      section("Scores", note(`${now.scores[0][1].length} playthroughs each. The line is the mean: `, h("span", { id: "means" }, series.map(([name, scores]) => `${name} ${mean(scores)}`).join("; ")), "."),
        h("div", { class: "histograms" }, fromReport(svg).firstElementChild)),
      tables,
    ];
  });
  fill(root, settingsRow(() => ((saved = null), draw()), true),
    h("div", { class: "beside" }, h("section", { class: "edits" }, h("h2", {}, "Weights"), note("A slider edits the file. Save keeps it, and Undo takes it back."), await sliders(draw)), holder));
  await draw();
}
