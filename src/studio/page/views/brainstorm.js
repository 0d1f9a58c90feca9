// The quest brainstormer: a question, and its answers as a graph and as a list.

import { ask } from "../api.js";
import { button, chip, drawer, fill, h, labelled, note, section, select } from "../dom.js";
import { store } from "../store.js";
import { conceptGraph } from "./concept_graph.js";

/** More than this many paths cannot be told apart in one drawing. */
const MOST_DRAWN = { paths: 12, links: 30 };

/** @typedef {{name: string, edges: number, is_default: boolean}} Relation */

/** The question outlasts the view. */
const question = {
  graph: "",
  language: "en",
  from: "",
  to: "",
  least_weight: 0,
  most_concepts: 5,
  require: /** @type {string[]} */ ([]),
  exclude: /** @type {string[]} */ ([]),
  relations: /** @type {string[] | null} */ (null),
};
const source = () => ({ file: question.graph || null, language: question.language });

/** @param {string} label @param {string} value @param {(concept: string) => unknown} onConcept */
function conceptInput(label, value, onConcept) {
  const list = h("datalist", { id: `concepts-${label}` });
  const input = h("input", {
    value,
    list: list.id,
    "aria-label": label,
    placeholder: "a concept",
    autocomplete: "off",
  });
  input.addEventListener(
    "input",
    drawer(list, async () => {
      /** @type {{concepts: string[]}} */
      const { concepts } = await ask("concepts", { graph: source(), prefix: input.value });
      return concepts.map((value) => h("option", { value }));
    }),
  );
  input.addEventListener("change", () => onConcept(input.value.trim()));
  return [input, list];
}

/** @type {View} */
export async function brainstorm(root) {
  const [filters, results] = [h("div"), h("div")];
  /** @type {Relation[]} */
  let relations = [];
  const chosen = () => question.relations ?? relations.filter(({ is_default }) => is_default).map(({ name }) => name);
  /** @param {Partial<typeof question>} changes */
  const set = (changes) => {
    Object.assign(question, changes);
    draw();
  };
  /**
   * For a change that the inputs must show.
   * @param {Partial<typeof question>} changes
   */
  const turn = (changes) => {
    set(changes);
    drawQuestion();
  };

  /** @param {"require" | "exclude"} key @param {string} concept */
  const adding = (key, concept) => ({ [key]: [...new Set([...question[key], concept])] });
  /** @param {string} concept @returns {[string, () => unknown][]} */
  const onConcept = (concept) => [
    ["Start here", () => turn({ from: concept, to: concept === question.to ? "" : question.to })],
    ["Make it the goal", () => turn({ to: concept })],
    ["Its neighbours", () => turn({ from: concept, to: "", require: [] })],
    ["Require", () => set(adding("require", concept))],
    ["Exclude", () => set(adding("exclude", concept))],
  ];
  /** @param {string} relation @returns {[string, () => unknown][]} */
  const onRelation = (relation) => [
    ["Leave it out", () => set({ relations: chosen().filter((name) => name !== relation) })],
    ["Use only it", () => set({ relations: [relation] })],
    ["Everything that it joins", () => turn({ relations: [relation], from: "", to: "", require: [] })],
  ];

  function drawFilters() {
    const concepts = (/** @type {"require" | "exclude"} */ key, /** @type {string} */ label) =>
      labelled(
        label,
        h(
          "span",
          { class: "chips" },
          question[key].map((concept) =>
            chip(concept, () => set({ [key]: question[key].filter((other) => other !== concept) })),
          ),
          conceptInput(label, "", (concept) => concept && set(adding(key, concept))),
        ),
      );
    const toggle = (/** @type {Relation} */ { name, edges }) => {
      const isOn = chosen().includes(name);
      return button(
        name,
        () => set({ relations: isOn ? chosen().filter((other) => other !== name) : [...chosen(), name] }),
        { "aria-pressed": String(isOn), title: `${edges} links` },
      );
    };
    fill(
      filters,
      h("div", { class: "row" }, concepts("require", "Required"), concepts("exclude", "Excluded")),
      h(
        "div",
        { class: "chips relations" },
        relations.map(toggle),
        button("Usual", () => set({ relations: null }), { class: "quiet" }),
        button("None", () => set({ relations: [] }), { class: "quiet" }),
      ),
    );
  }

  const draw = drawer(results, async () => {
    /** @type {{relations: Relation[], size: [number, number], warnings: string}} */
    const about = await ask("concepts", { graph: source(), prefix: "" });
    ({ relations } = about);
    drawFilters();
    const { from, to, require, exclude, least_weight, most_concepts } = question;
    const size = note(
      `${about.size[0].toLocaleString("en")} concepts and ${about.size[1].toLocaleString("en")} links`,
      question.graph ? ". " : ", model-written. ",
      about.warnings,
    );
    if (!from && !to && !question.relations?.length) {
      return section(
        "Start anywhere",
        size,
        h(
          "p",
          {},
          "Type a concept for its neighbours, and a goal for the paths between the two. Or press None and then one relation, to see all that it joins.",
        ),
      );
    }
    const query = {
      from: from || to || null,
      to: (from && to) || null,
      require,
      exclude,
      relations: question.relations,
      least_weight,
      most_concepts,
    };
    /** @type {{paths: Idea[], note?: string}} */
    const { paths, note: advice } = await ask("brainstorm", { graph: source(), query });
    if (!paths.length) return section("Nothing was found", note(advice), size);
    const most = MOST_DRAWN[query.to ? "paths" : "links"];
    const graph = conceptGraph({ from: query.from, to: query.to }, onConcept, onRelation);
    graph.show(paths.slice(0, most));
    const row = (/** @type {Idea} */ idea, /** @type {number} */ index) =>
      h(
        "li",
        {},
        button(
          idea.concepts.map((concept, place) => [
            h("b", {}, concept),
            idea.links
              .slice(place, place + 1)
              .map(({ relation, forward }) => h("small", {}, forward ? ` –${relation}→ ` : ` ←${relation}– `)),
          ]),
          () => graph.show(index < most ? paths.slice(0, most) : [...paths.slice(0, most - 1), idea], idea),
          { class: "quiet" },
        ),
      );
    return [
      h(
        "section",
        {},
        note(`The best ${Math.min(most, paths.length)} are drawn. Click a concept or a relation to steer by it.`),
        graph.element,
      ),
      section(`${paths.length} found`, size, h("ol", { class: "ideas" }, paths.map(row))),
    ];
  });

  const asked = h("div", { class: "row" });
  function drawQuestion() {
    const graphs = store.folder.files.filter(
      (file) => /\.(tsv|csv|txt|gz)$/i.test(file) && !store.folder.works.some(({ main }) => main === file),
    );
    /** @param {"least_weight" | "language"} key @param {Record<string, string | number>} attributes */
    const input = (key, attributes) => {
      const element = h("input", { ...attributes, value: question[key] });
      element.addEventListener("change", () =>
        set({ [key]: key === "language" ? element.value : Number(element.value) }),
      );
      return element;
    };
    fill(
      asked,
      labelled(
        "From",
        conceptInput("From", question.from, (from) => set({ from })),
      ),
      labelled(
        "To",
        conceptInput("To", question.to, (to) => set({ to })),
      ),
      labelled(
        "Most concepts",
        select(["2", "3", "4", "5"], String(question.most_concepts), (most) => set({ most_concepts: Number(most) })),
      ),
      labelled("Least weight", input("least_weight", { type: "number", min: 0, step: 0.5 })),
      labelled(
        "Graph",
        select(
          [["", "The bundled adventure graph"], ...graphs],
          question.graph,
          (graph) => turn({ graph, relations: null, require: [], exclude: [] }),
          { "aria-label": "Graph" },
        ),
      ),
      question.graph !== "" && labelled("Language of a dump", input("language", { size: 3 })),
    );
  }
  drawQuestion();
  fill(root, section("Brainstormer", asked, filters), results);
  return draw();
}
