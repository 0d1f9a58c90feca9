// A turn of a story: the manager's move with its reasons, and then what the player finds.

import { button, h, meter, note, paged, percent, section, table } from "../dom.js";

const ROWS_A_PAGE = 12;

/**
 * @typedef {{id: string, text: string | null, ending?: boolean, room?: string, effects?: {verb: string, plot_point:
 *   string}[]}} Thing
 */
/**
 * @typedef {{action: string | null, chosen: boolean, value: number, later_loss: number, features: Record<string,
 *   number>}} Weighed
 */

/**
 * The features in which the chosen move beats the next best.
 * @param {Weighed[]} moves
 */
function why([chosen, rival]) {
  if (!rival) return "No other move was weighed.";
  const leads = Object.keys(chosen.features)
    .filter((name) => chosen.features[name] > rival.features[name] + 5e-4)
    .map((name) => name.replace("_", " "));
  if (chosen.later_loss < rival.later_loss - 5e-5) leads.push("prospects later on");
  const [margin, other] = [chosen.value - rival.value, rival.action ?? "passing"];
  if (margin < 5e-5) return `It expects no more than from ${other}.`;
  return `It expects ${margin.toFixed(4)} more than from ${other}${leads.length ? `, by better ${leads.join(" and ")}` : ""}.`;
}

/** @param {import("./playthrough.js").Table} playthrough */
export async function storyTurn({ peek, step }) {
  /**
   * @type {[{plot_points: Thing[], actions: Thing[]}, {score: number, features: Record<string, number>}, {action:
   *   string | null}, {moves: Weighed[]}, {next: Record<string, number>}]}
   */
  const [story, sofar, { action }, { moves }, { next }] = await peek(
    ...["describe", "score", "decide", "explain", "predict"].map((op) => ({ op })),
  );
  const odds = Object.entries(next).sort((a, b) => b[1] - a[1]);
  if (!odds.length) {
    return section(
      `The story is over, and scores ${sofar.score.toFixed(3)}`,
      table(
        ["Feature", "Value"],
        Object.entries(sofar.features).map(([name, value]) =>
          h("tr", {}, h("th", {}, name), meter(value, value.toFixed(3), 1)),
        ),
      ),
    );
  }
  const [made, points] = [
    story.actions.find(({ id }) => id === action),
    new Map(story.plot_points.map((point) => [point.id, point])),
  ];
  const effects = made?.effects?.map(({ verb, plot_point }) => `${verb} ${plot_point}`).join(", ");
  const happen = (/** @type {string} */ id) =>
    step([{ op: "decide" }, { op: "happened", plot_point: id }], () => [
      made &&
        h(
          "p",
          { class: "managed" },
          h("b", {}, made.id),
          h("small", {}, ` ${effects}. ${why(moves)}`),
          h("span", { class: "prose" }, made.text),
        ),
      h("b", {}, id),
      h("span", { class: "prose" }, points.get(id)?.text),
    ]);
  const byLot = () => {
    let lot = Math.random();
    return happen((odds.find(([, chance]) => (lot -= chance) < 0) ?? odds[0])[0]);
  };
  const features = Object.keys(moves[0]?.features ?? {});
  // Look-ahead tells features apart only as far as it has searched.
  const isNear = moves.some((move) => move.later_loss !== 0);
  return [
    section(
      made ? `The manager: ${made.id}` : "The manager passes",
      note(effects && `${effects}. `, why(moves)),
      paged(moves, ROWS_A_PAGE, (some) =>
        h(
          "div",
          { class: "scroll" },
          table(
            [
              "Move weighed",
              "Expected",
              ...features.map((name) => name.replace("_", " ")),
              ...(isNear ? ["later loss"] : []),
            ],
            some.map((move) =>
              h(
                "tr",
                { class: move.chosen ? "best" : "" },
                h("th", {}, move.action ?? "pass"),
                h("td", {}, move.value.toFixed(4)),
                features.map((name) => h("td", {}, move.features[name].toFixed(3))),
                isNear && h("td", {}, move.later_loss.toFixed(4)),
              ),
            ),
          ),
        ),
      ),
    ),
    section(
      ["What the player finds next", button("Draw by lot", byLot, { class: "aside primary" })],
      paged(odds, ROWS_A_PAGE, (some) =>
        table(
          ["Plot point", "Room", "Odds"],
          some.map(([id, chance]) =>
            h(
              "tr",
              {},
              h(
                "th",
                {},
                button(id, () => happen(id)),
                points.get(id)?.ending && h("small", {}, " ending"),
              ),
              h("td", {}, points.get(id)?.room),
              meter(chance, percent(chance), 2),
            ),
          ),
        ),
      ),
    ),
  ];
}
