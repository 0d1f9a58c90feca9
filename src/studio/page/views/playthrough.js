// A playthrough a step at a time, over the line protocol. Each step keeps its save, so going back is loading one.

import { ask } from "../api.js";
import { button, drawer, fill, h, refusal, section } from "../dom.js";
import { keptByWork, store } from "../store.js";
import { gameTurn } from "./play_game.js";
import { mediatedTurn } from "./play_mediated.js";
import { storyTurn } from "./play_story.js";
import { opening, settings, settingsRow } from "./settings.js";

/**
 * @typedef {object} Table What a kind of work is given to draw its turn with.
 * @property {<T extends unknown[]>(...requests: object[]) => Promise<T>} peek Asks, and keeps nothing.
 * @property {<T extends unknown[]>(requests: object[], tell: (replies: T) => Child) => Promise<void>} step Plays, and
 *   adds to the log.
 */

const steps = keptByWork(() => /** @type {{save: unknown, told: Child}[]} */ ([]));

/** @type {View} */
export async function playthrough(root) {
  const [turn, log, fault] = [h("div"), h("div"), h("div")];
  const kept = steps();

  /** @template {unknown[]} T @param {object[]} requests @returns {Promise<T>} */
  async function peek(...requests) {
    const start = kept.length
      ? { op: "load", save: kept[kept.length - 1].save }
      : { op: "reset", seed: Number(settings().seed) };
    /** @type {{replies: {ok: boolean, error?: string}[]}} */
    const { replies } = await ask("play", { work: opening(), requests: [start, ...requests] });
    const refused = replies.find(({ ok }) => !ok);
    if (refused) throw new Error(refused.error);
    return /** @type {T} */ (replies.slice(1));
  }

  let isStepping = false;
  /** @type {Table["step"]} */
  async function step(requests, tell) {
    if (isStepping) return;
    isStepping = true;
    try {
      const replies = await peek(...requests, { op: "save" });
      const { save } = /** @type {{save: unknown}} */ (replies.pop());
      kept.push({ save, told: tell(/** @type {never} */ (replies)) });
      fill(fault);
      await draw();
    } catch (error) {
      fill(fault, refusal(error));
    }
    isStepping = false;
  }

  const back = (/** @type {number} */ count) => {
    kept.length = Math.max(0, count);
    fill(fault);
    draw();
  };
  const draw = drawer(turn, () => {
    fill(
      log,
      section(
        [
          "So far",
          h(
            "span",
            { class: "aside" },
            button("Step back", () => back(kept.length - 1), { disabled: !kept.length }),
            " ",
            button("Start again", () => back(0), { disabled: !kept.length }),
          ),
        ],
        h(
          "ol",
          { class: "log" },
          kept.map(({ told }) => h("li", {}, told)),
        ),
      ),
    );
    log.querySelector("ol")?.scrollTo(0, Number.MAX_SAFE_INTEGER);
    return ({ story: storyTurn, game: gameTurn }[store.work.kind] ?? mediatedTurn)({ peek, step });
  });
  fill(
    root,
    settingsRow(() => back(0), false),
    fault,
    h("div", { class: "beside playing" }, log, turn),
  );
  return draw();
}
