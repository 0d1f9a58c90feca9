// Every move's score in a situation, rule by rule.

import { drawer, fill, h, note, paged, section, signed } from "../dom.js";
import { weight } from "../sentences.js";
import { entries, formLink, nameOf, objectsOf } from "../store.js";
import { castPicker, factsEditor, rehearse } from "./situation.js";

const MOVES_A_PAGE = 60;
const REASONS_A_PAGE = 25;

/** @param {string} title @param {Score} score */
function reasons(title, { score, reasons }, upshot = "") {
  const row = (/** @type {Score["reasons"][0]} */ { because, weight: added, times, rule }) =>
    h(
      "li",
      {},
      weight(added),
      h(
        "span",
        {},
        because,
        times > 1 && h("small", {}, ` (one of ${times} ways)`),
        rule && h("small", {}, ` · ${rule}`),
      ),
    );
  return h(
    "div",
    {},
    h("h3", {}, `${title}: ${signed(score)}${upshot}`),
    reasons.length
      ? paged(reasons, REASONS_A_PAGE, (some) => h("ul", { class: "reasons" }, some.map(row)))
      : note("No rule fires."),
  );
}

/**
 * Both sides of a move.
 * @param {MoveScore} move
 */
export const explained = ({ explanation, refusal }) =>
  explanation
    ? h(
        "div",
        { class: "columns" },
        reasons("The wish to make it", explanation.initiator),
        reasons(
          "The will to accept it",
          explanation.responder,
          explanation.responder.score < 0 ? ", so it is rejected" : ", so it is accepted",
        ),
      )
    : note(refusal);

/** @type {View} */
export async function scores(root) {
  const results = h("div");
  /** @type {Set<string>} */
  const opened = new Set();
  const draw = drawer(results, async () => {
    /** @type {{moves: MoveScore[], menu: string[]}} */
    const { moves, menu } = await rehearse({ of: "scores" });
    const scoreOf = (/** @type {MoveScore} */ move) => move.explanation?.initiator.score ?? 0;
    const place = (/** @type {MoveScore} */ { move }) => (menu.includes(move) ? menu.indexOf(move) : menu.length);
    const offered = moves
      .filter((move) => move.explanation)
      .sort((a, b) => scoreOf(b) - scoreOf(a) || place(a) - place(b));
    const most = Math.max(1, ...offered.map((move) => Math.abs(scoreOf(move))));
    const entry = new Map(entries("moves").map((one) => [one.id, formLink(one)]));

    const row = (/** @type {MoveScore} */ move) => {
      const others = Object.entries(move.cast ?? {}).filter(([role]) => !["initiator", "responder"].includes(role));
      const isAccepted = (move.explanation?.responder.score ?? 0) >= 0;
      const details = h(
        "details",
        {
          class: "scored",
          "data-move": move.move,
          open: opened.has(move.move) || (move === offered[0] && !opened.size),
        },
        h(
          "summary",
          {},
          weight(scoreOf(move)),
          h(
            "span",
            {},
            h("b", {}, move.name),
            h(
              "small",
              {},
              others.map(([role, id]) => ` · ${role}: ${nameOf(id)}`),
            ),
          ),
          h("span", {
            class: `bar${scoreOf(move) < 0 ? " against" : ""}`,
            style: `--share:${Math.abs(scoreOf(move)) / most}`,
          }),
          h("small", {}, menu.includes(move.move) && "in the menu"),
          h("small", { class: isAccepted ? "yes" : "no" }, isAccepted ? "accepted" : "rejected"),
        ),
        explained(move),
        h("a", { href: entry.get(move.move) }, "Edit this move"),
      );
      details.addEventListener("toggle", () => (details.open ? opened.add(move.move) : opened.delete(move.move)));
      return details;
    };
    const barred = moves.filter((move) => move.refusal);
    return [
      section("On offer", offered.length ? paged(offered, MOVES_A_PAGE, (some) => some.map(row)) : note("No move is.")),
      barred.length > 0 &&
        section(
          "Not on offer",
          paged(barred, MOVES_A_PAGE, (some) =>
            h(
              "ul",
              { class: "reasons" },
              some.map(({ move, name, refusal }) =>
                h("li", {}, h("a", { href: entry.get(move) }, name), h("small", {}, refusal)),
              ),
            ),
          ),
        ),
    ];
  });
  fill(
    root,
    section(
      "The situation",
      h(
        "div",
        { class: "row" },
        castPicker("initiator", "Initiator", objectsOf("Character"), draw),
        castPicker("responder", "Responder", objectsOf("Character", "Item", "Knowledge", "Topic"), draw),
      ),
      factsEditor(draw),
    ),
    results,
  );
  return draw();
}
