// A turn of a game master's game, with what the game master has in mind.

import { button, h, labelled, note, section, select, signed, table } from "../dom.js";
import { nameOf, objectsOf } from "../store.js";
import { spoken } from "./preview.js";

/** @typedef {{quest: string, name: string, goal_name: string, giver: string, score: number}} Proposal */
/**
 * @typedef {{kind: string, lines: Line[], changes: {text: string}[], move?: string, accepted?: boolean, cast?:
 *   Record<string, string>, plot_point?: string, quest?: string, ending?: string} & Partial<Score>} Occurrence
 */

let partner = "";

/** @param {[{occurrences: Occurrence[]}]} replies */
const told = ([{ occurrences }]) =>
  occurrences.map(({ kind, lines, changes, move, accepted, cast, reasons, plot_point, quest, ending }) => [
    h(
      "p",
      { class: move ? "" : "managed" },
      h(
        "b",
        {},
        move
          ? `${nameOf(cast?.initiator ?? "")}: ${move}`
          : `${kind.replace("_", " ")} ${plot_point ?? quest ?? ending ?? ""}`,
      ),
      move &&
        h(
          "small",
          {},
          accepted ? " accepted" : " rejected",
          reasons?.[0] && `, as ${reasons[0].because} (${signed(reasons[0].weight)})`,
        ),
    ),
    lines.map(spoken),
    changes.length > 0 && note(changes.map(({ text }) => text).join("; ")),
  ]);

/** @param {import("./playthrough.js").Table} playthrough */
export async function gameTurn({ peek, step }) {
  /**
   * @type {[{room: string | null, rooms: string[], at_hand: {id: string, name: string}[], offer: Proposal | null,
   *   ending: string | null, actions: string[] | null}, {active: {plot_point: string, score: number}[], offered:
   *   Proposal[], likely_ending: string}]}
   */
  const [look, director] = await peek({ op: "look" }, { op: "director" });
  if (look.ending) return section(`The game is over: ${look.ending}`);
  const mind = section(
    "The game master",
    note(`If it ended now, the ending would be ${director.likely_ending}.`),
    table(
      ["Waiting to be revealed", "Score"],
      director.active.map(({ plot_point, score }) =>
        h("tr", {}, h("th", {}, plot_point), h("td", {}, score.toFixed(3))),
      ),
    ),
    table(
      ["Quests that would be offered", "By", "Score"],
      director.offered.map(({ name, giver, score }) =>
        h("tr", {}, h("th", {}, name), h("td", {}, nameOf(giver)), h("td", {}, score.toFixed(3))),
      ),
    ),
  );
  if (look.offer) {
    const answer = (/** @type {string} */ label, /** @type {boolean} */ accept) =>
      button(label, () => step([{ op: "answer", accept }], () => h("b", {}, `${label} ${look.offer?.name}`)));
    return [
      section(
        `A quest: ${look.offer.name}`,
        note(look.offer.goal_name),
        h("div", { class: "row" }, answer("Accept", true), answer("Refuse", false)),
      ),
      mind,
    ];
  }
  /** @type {{moves: {move: string, name: string, cast: Record<string, string>, score: number}[]}[]} */
  const menus = await peek(...look.at_hand.map(({ id }) => ({ op: "menu", responder: id })), { op: "menu" });
  const choices = [...look.at_hand, { id: "", name: "Alone" }].map(
    ({ id, name }, index) =>
      (id || menus[index].moves.length > 0) &&
      h(
        "div",
        { class: `row choices${id === partner ? " latest" : ""}` },
        h("b", {}, name),
        menus[index].moves.map(({ move, name, cast, score }) =>
          button([name, cast.other && ` (${nameOf(cast.other)})`, h("small", {}, ` ${signed(score)}`)], () => {
            partner = id;
            step([{ op: "perform", move, ...cast }], told);
          }),
        ),
        objectsOf("Character").some((one) => one.id === id) &&
          button(
            "Listen",
            () => {
              partner = id;
              step([{ op: "listen", responder: id }], told);
            },
            { class: "quiet" },
          ),
      ),
  );
  const rooms = select(look.rooms, look.room ?? "", (room) =>
    step([{ op: "go", room }], () => h("small", {}, `To ${room}`)),
  );
  return [
    section(
      "The player",
      look.rooms.length > 0 && labelled("Room", rooms),
      choices,
      h(
        "div",
        { class: "row choices" },
        look.actions?.map((action) => button(action, () => step([{ op: "do", action }], told))),
      ),
    ),
    mind,
  ];
}
