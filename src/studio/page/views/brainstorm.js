// The quest brainstormer: its answers as a graph and as a list.

import { ask } from "../api.js";
import { button, drawer, fill, h, note, section } from "../dom.js";
import {
  adding,
  conceptList,
  endControls,
  question,
  relationToggles,
  relationsOn,
  source,
  without,
} from "./brainstorm_question.js";
import { conceptGraph } from "./concept_graph.js";

/** More than this many cannot be told apart in one drawing. */
const MOST_DRAWN = { paths: 10, links: 30 };
const ADVICE =
  "Type a concept for its neighbours, and a goal for the paths between the two. " +
  "Or turn on only one relation, to see all that it joins.";

/** @typedef {import("./brainstorm_question.js").Relation} Relation */
/** @typedef {import("./brainstorm_question.js").Setter} Setter */

/** @param {Idea} idea */
function inWords({ concepts, links }) {
  const arrow = (/** @type {Link} */ { relation, forward }) => (forward ? ` –${relation}→ ` : ` ←${relation}– `);
  const step = (/** @type {Link} */ link) => h("small", {}, [link, ...(link.also ?? [])].map(arrow).join("and"));
  return concepts.map((concept, place) => [h("b", {}, concept), place < links.length && step(links[place])]);
}

/**
 * What a click on a concept, and on a relation, offers.
 * @param {Relation[]} relations
 * @param {Setter} turn
 * @returns {import("./concept_graph.js").Menu[]}
 */
const menus = (relations, turn) => [
  (concept) => [
    ["Start here", () => turn({ from: concept, to: concept === question.to ? "" : question.to })],
    ["Make it the goal", () => turn({ to: concept })],
    ["Its neighbours", () => turn({ from: concept, to: "", require: [] })],
    ["Require", () => turn(adding("require", concept))],
    ["Exclude", () => turn(adding("exclude", concept))],
  ],
  (relation) => [
    ["Leave it out", () => turn({ relations: without(relationsOn(relations), relation) })],
    ["Use only it", () => turn({ relations: [relation] })],
    ["Everything that it joins", () => turn({ relations: [relation], from: "", to: "", require: [] })],
  ],
];

/** @param {Relation[]} all @param {Setter} turn */
async function answers(all, turn) {
  const { from, to, require, exclude, relations, least_weight, most_concepts } = question;
  if (!from && !to && !relations?.length) return section("Start anywhere", h("p", {}, ADVICE));
  const ends = { from: from || to || null, to: (from && to) || null };
  const query = { ...ends, require, exclude, relations, least_weight, most_concepts };
  /** @type {{paths: Idea[], has_more: boolean, note?: string}} */
  const { paths, has_more, note: why } = await ask("brainstorm", { graph: source(), query });
  if (!paths.length) return section("Nothing was found", note(why));

  const [onConcept, onRelation] = menus(all, turn);
  const graph = conceptGraph(ends, onConcept, onRelation);
  const best = paths.slice(0, MOST_DRAWN[ends.to ? "paths" : "links"]);
  graph.show(best);
  const row = (/** @type {Idea} */ idea) => {
    const show = () => graph.show(best.includes(idea) ? best : [...best, idea], idea);
    return h("li", {}, button(inWords(idea), show, { class: "quiet" }));
  };
  const help = note(`The best ${best.length} are drawn. Click a concept or a relation to steer by it.`);
  const title = has_more ? `The best ${paths.length}` : `${paths.length} found`;
  return [h("section", {}, help, graph.element), section(title, h("ol", { class: "ideas" }, paths.map(row)))];
}

/** @type {View} */
export async function brainstorm(root) {
  const [size, ends, lists, summary, toggles, results] = [
    h("small", { class: "aside" }),
    h("div", { class: "row" }),
    h("div", { class: "row" }),
    h("summary"),
    h("div"),
    h("div"),
  ];
  /** @type {Setter} */
  const set = (changes) => {
    Object.assign(question, changes);
    draw();
  };
  /** @type {Setter} */
  const turn = (changes) => {
    set(changes);
    fill(ends, endControls(set, turn));
  };
  const draw = drawer(results, async () => {
    /** @type {{relations: Relation[], size: number[], warnings: string}} */
    const { relations, size: counts, warnings } = await ask("concepts", { graph: source(), prefix: "" });
    const [concepts, links] = counts.map((count) => count.toLocaleString("en"));
    fill(size, `${concepts} concepts and ${links} links${question.graph ? "" : ", model-written"}`);
    fill(lists, conceptList("require", "Required", set), conceptList("exclude", "Excluded", set));
    fill(summary, `Relations: ${relationsOn(relations).length} of ${relations.length} are on`);
    fill(toggles, relationToggles(relations, set));
    return [warnings !== "" && h("pre", { class: "warning" }, warnings), await answers(relations, turn)];
  });
  fill(ends, endControls(set, turn));
  fill(root, section(["Brainstormer", size], ends, lists, h("details", {}, summary, toggles)), results);
  await draw();
}
