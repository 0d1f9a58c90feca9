// Rules as sentences. Each use of a rule has its own word and its own colour.

import { h, signed } from "./dom.js";

const OPENINGS = { condition: "If", changes: "Then", intents: "Wants" };

/** @param {Phrase} phrase @param {Child} words */
export const sentence = (phrase, words) =>
  h("p", { class: `sentence ${phrase}` }, h("b", { class: "tag" }, OPENINGS[phrase]), h("span", {}, words));

/**
 * A rule's sentence, or its own text while that cannot be read.
 * @param {Phrase} phrase
 * @param {{text?: string, reads?: string | null}} rule
 */
export const reading = (phrase, { text, reads }) => Boolean(text) && sentence(phrase, reads ?? h("code", {}, text));

/** @param {number} number */
export const weight = (number) => h("b", { class: `weight${number < 0 ? " against" : ""}` }, signed(number));
