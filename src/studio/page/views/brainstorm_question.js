// What the brainstormer is asked, and the controls that change it.

import { ask } from "../api.js";
import { button, chip, drawer, h, labelled, paged, select } from "../dom.js";
import { store } from "../store.js";

const RELATIONS_A_PAGE = 200;

/** @typedef {{name: string, edges: number, is_default: boolean}} Relation */
/** @typedef {(changes: Partial<typeof question>) => void} Setter */

/** It outlasts the view. */
export const question = {
  graph: "",
  language: "en",
  from: "",
  to: "",
  least_weight: 0,
  most_concepts: 5,
  require: /** @type {string[]} */ ([]),
  exclude: /** @type {string[]} */ ([]),
  /** With null, all but the vague ones. */
  relations: /** @type {string[] | null} */ (null),
};

export const source = () => ({ file: question.graph || null, language: question.language });

/** @param {Relation[]} all */
export const relationsOn = (all) =>
  question.relations ?? all.filter(({ is_default }) => is_default).map(({ name }) => name);

/** @param {string[]} names @param {string} name */
export const without = (names, name) => names.filter((other) => other !== name);

/** @param {"require" | "exclude"} key @param {string} concept */
export const adding = (key, concept) => ({ [key]: [...without(question[key], concept), concept] });

/** @param {string} label @param {string} value @param {(concept: string) => unknown} onConcept */
function conceptInput(label, value, onConcept) {
  const list = h("datalist", { id: `concepts-${label}` });
  const input = h("input", { value, list: list.id, "aria-label": label, placeholder: "a concept" });
  const complete = drawer(list, async () => {
    /** @type {{concepts: string[]}} */
    const { concepts } = await ask("concepts", { graph: source(), prefix: input.value });
    return concepts.map((value) => h("option", { value }));
  });
  input.addEventListener("input", complete);
  input.addEventListener("change", () => onConcept(input.value.trim()));
  return [input, list];
}

/** @param {Setter} set @param {Setter} turn Also draws these controls again. */
export function endControls(set, turn) {
  const { files, works } = store.folder;
  const tables = files.filter((file) => /\.(tsv|csv|txt|gz)$/i.test(file) && !works.some(({ main }) => main === file));
  const chooseGraph = (/** @type {string} */ graph) => turn({ graph, relations: null, require: [], exclude: [] });
  const graphs = select([["", "The bundled adventure graph"], ...tables], question.graph, chooseGraph, {
    "aria-label": "Graph",
  });
  const from = conceptInput("From", question.from, (from) => set({ from }));
  const to = conceptInput("To", question.to, (to) => set({ to }));
  const most = select(["2", "3", "4", "5"], String(question.most_concepts), (most) =>
    set({ most_concepts: Number(most) }),
  );
  const weight = h("input", { type: "number", min: 0, step: 0.5, value: question.least_weight });
  const language = h("input", { size: 3, value: question.language });
  weight.addEventListener("change", () => set({ least_weight: Number(weight.value) }));
  language.addEventListener("change", () => set({ language: language.value }));
  return [
    labelled("From", from),
    labelled("To", to),
    labelled("Most concepts", most),
    labelled("Least weight", weight),
    labelled("Graph", graphs),
    question.graph !== "" && labelled("Language of a dump", language),
  ];
}

/** @param {"require" | "exclude"} key @param {string} label @param {Setter} set */
export function conceptList(key, label, set) {
  const chips = question[key].map((concept) => chip(concept, () => set({ [key]: without(question[key], concept) })));
  const input = conceptInput(label, "", (concept) => concept && set(adding(key, concept)));
  return labelled(label, h("span", { class: "chips" }, chips, input));
}

let page = 0;

/** @param {Relation[]} all @param {Setter} set */
export function relationToggles(all, set) {
  const on = relationsOn(all);
  const toggle = (/** @type {Relation} */ { name, edges }) => {
    const relations = () => (on.includes(name) ? without(on, name) : [...on, name]);
    const attributes = { "aria-pressed": String(on.includes(name)), title: `${edges} links` };
    return button(name, () => set({ relations: relations() }), attributes);
  };
  const whole = [
    button("All but the vague", () => set({ relations: null })),
    button("All", () => set({ relations: all.map(({ name }) => name) })),
    button("None", () => set({ relations: [] })),
  ];
  /** @param {Relation[]} some @param {number} first */
  const draw = (some, first) => {
    page = first / RELATIONS_A_PAGE;
    return h("div", { class: "chips relations" }, some.map(toggle));
  };
  return [h("div", { class: "row" }, whole), paged(all, RELATIONS_A_PAGE, draw, page)];
}
