// A turn of a PDDL story: the plan, and how the mediator answers what the player does.

import { button, h, note, paged, section } from "../dom.js";

const ROWS_A_PAGE = 40;

/**
 * @typedef {{happenings: {text: string | null, action?: string}[], kind?: string, text?: string, broken?: {fact:
 *   string, needed_by: string | null}[], alibi?: {text: string} | null}} Reply
 */

/** @param {string} title @returns {(replies: [Reply]) => Child} */
const told =
  (title) =>
  ([{ kind, text, broken = [], alibi, happenings }]) => [
    h("b", {}, title),
    kind && h("small", {}, ` ${kind}`),
    h("span", { class: "prose" }, text),
    broken.map(({ fact, needed_by }) =>
      h("p", { class: "managed" }, `It breaks ${fact}, which ${needed_by ?? "the goal"} needs.`),
    ),
    alibi && h("p", { class: "managed" }, `Alibi: ${alibi.text}`),
    happenings.map(({ text, action }) =>
      text ? h("span", { class: "prose" }, text) : note(action && `Out of sight: ${action}`),
    ),
  ];

/** @param {import("./playthrough.js").Table} playthrough */
export async function mediatedTurn({ peek, step }) {
  /** @type {[{status: string, text: string | string[], options: string[]}, {plan: string[], hint: string | null}]} */
  const [{ status, text, options }, { plan, hint }] = await peek({ op: "look" }, { op: "plan" });
  if (status !== "running") return section(`The story is ${status}`);
  const act = (/** @type {string} */ action) =>
    button(action, () => step([{ op: "act", action }], told(action)), { class: action === hint ? "primary" : "" });
  return [
    section(
      "The player",
      h("p", { class: "prose" }, [text].flat().join(" ")),
      paged(options, ROWS_A_PAGE, (some) =>
        h(
          "div",
          { class: "row choices" },
          some.map(act),
          button("Wait", () => step([{ op: "advance" }], told("Wait")), { class: "quiet" }),
        ),
      ),
    ),
    section(
      "The mediator's plan",
      paged(plan, ROWS_A_PAGE, (some, first) =>
        h(
          "ol",
          { start: first + 1 },
          some.map((action) => h("li", {}, h("code", {}, action))),
        ),
      ),
    ),
  ];
}
