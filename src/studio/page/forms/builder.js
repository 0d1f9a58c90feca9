// One part of a rule, put together from lists of what the work declares.

import { button, fill, h, note, select } from "../dom.js";
import { objectsOf, store } from "../store.js";
import { offered } from "./vocabulary.js";

/** For a number and for a flag: each as it is written after or before the fact, and in words. */
const OPERATIONS = {
  condition: [
    [
      [">", "is above"],
      [">=", "is at least"],
      ["<", "is below"],
      ["<=", "is at most"],
      ["=", "is"],
    ],
    [
      ["", "is so"],
      ["not ", "is not so"],
    ],
  ],
  changes: [
    [
      ["+=", "rises by"],
      ["-=", "falls by"],
      ["=", "becomes"],
    ],
    [
      ["", "becomes so"],
      ["not ", "ceases"],
    ],
  ],
  intents: [
    [
      ["up", "should rise"],
      ["down", "should fall"],
    ],
    [
      ["", "should be so"],
      ["not ", "should cease"],
    ],
  ],
};
const nothing = () => {};

/**
 * A plot point as a story's condition must spell it.
 * @param {string} id
 */
export const pointSpelt = (id) => (/^'|[\s()]|^(and|or|not)$/i.test(id) ? `'${id}'` : id);

/** @param {(part: string) => unknown} onPart */
function storyBuilder(onPart) {
  const point = select(offered("plot_points"), store.term, nothing, { "aria-label": "Plot point" });
  const state = select(
    [
      ["", "has happened"],
      ["not ", "has not happened"],
    ],
    "",
    nothing,
    { "aria-label": "State" },
  );
  return h(
    "div",
    { class: "builder" },
    point,
    state,
    button("Add", () => onPart(state.value + pointSpelt(point.value)), { class: "primary" }),
  );
}

/**
 * With no roles, only named objects are offered.
 * @param {Phrase} phrase
 * @param {string[]} roles
 * @param {(part: string) => unknown} onPart
 */
export function builder(phrase, roles, onPart) {
  if (store.work.kind === "story") return storyBuilder(onPart);
  const predicates = store.work.glossary?.predicates ?? [];
  if (!predicates.length) return note("Declare a trait, a status or a network first.");
  const option = (/** @type {Predicate} */ { id }) => h("option", { value: id, selected: id === store.term }, id);
  const groups = [...Map.groupBy(predicates, ({ category }) => category)].map(([label, own]) =>
    h("optgroup", { label }, own.map(option)),
  );
  const rest = h("span", { class: "row" });
  const fact = h("select", { "aria-label": "Fact", onchange: () => draw() }, groups);

  function draw() {
    const { spelt, of, to, range, default: usual } = predicates.find(({ id }) => id === fact.value) ?? predicates[0];
    /** @param {string[]} kinds @param {number} place */
    const term = (kinds, place) => {
      const given = kinds.includes("Character")
        ? roles
        : roles.filter((role) => ["responder", "other"].includes(role)).reverse();
      const options = [
        ...given,
        ...objectsOf(...kinds).map(({ spelt }) => spelt),
        ...(phrase === "condition" ? ["anyone"] : []),
      ];
      return select(options, options[place && kinds.includes("Character") ? 1 : 0], nothing, {
        "aria-label": place ? "Toward" : "Of",
      });
    };
    const terms = to ? [term(of, 0), term(to, 1)] : [term(of, 0)];
    const operation = select(OPERATIONS[phrase][range ? 0 : 1], undefined, nothing, { "aria-label": "Operation" });
    const amount =
      range &&
      phrase !== "intents" &&
      h("input", { type: "number", step: "any", "aria-label": "Amount", value: phrase === "condition" ? usual : 10 });
    const add = () => {
      const reference = `${spelt}(${terms.map(({ value }) => value).join(", ")})`;
      onPart(
        range
          ? `${reference} ${operation.value}${amount ? ` ${Number(amount.value)}` : ""}`
          : operation.value + reference,
      );
    };
    fill(
      rest,
      "of",
      terms[0],
      terms[1] && ["toward", terms[1]],
      operation,
      amount,
      button("Add", add, { class: "primary" }),
    );
  }
  draw();
  return h("div", { class: "builder" }, fact, rest);
}
