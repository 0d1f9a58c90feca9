// A move, a plot point or a quest as it would be spoken; and what a microtheory does to the menus.

import { button, drawer, h, labelled, meter, note, paged, percent, select, table } from "../dom.js";
import { sentence } from "../sentences.js";
import { entries, listen, nameOf, objectsOf, store } from "../store.js";
import { explained } from "./scores.js";
import { cast, castPicker, factsEditor, rehearse, shuffle } from "./situation.js";

const TAKES_A_PAGE = 20;
const MOVES_A_PAGE = 25;
let mixIn = "";

/** @param {Line} line */
export const spoken = ({ speaker, text }) =>
  h("p", { class: speaker ? "speech" : "speech narration" }, speaker && h("b", {}, nameOf(speaker)), text);

/** @param {Cue[]} cues */
const script = (cues) =>
  cues.length
    ? cues.map((cue) =>
        "slot" in cue
          ? h(
              "div",
              { class: "mix-in" },
              h(
                "small",
                {},
                `Slot in the mood ${cue.slot}`,
                !cue.lines.length && mixIn && ": this speaker does not tell it here",
              ),
              cue.lines.map(spoken),
            )
          : spoken(cue),
      )
    : note("Nothing is said.");

/** @param {Child} title @param {Child} state @param {string} tone @param {Child[]} children */
const take = (title, state, tone, ...children) =>
  h("article", { class: `take ${tone}` }, h("h3", {}, title, h("small", {}, state)), children);

/** @param {string} id @param {() => unknown} again */
async function move(id, again) {
  const points = store.work.kind === "game" ? entries("plot_points").map((point) => point.id) : [];
  /**
   * @type {{takes: {effect: string, accepts: boolean, when: string, holds: boolean, is_chosen: boolean, cues:
   *   Cue[]}[], score: MoveScore, roles: [string, string[]][]}}
   */
  const { takes, score, roles } = await rehearse({ of: "move", id, mix_in: points.includes(mixIn) ? mixIn : null });
  const chosen = /** @type {Record<string, string>} */ (cast());
  const picker = (/** @type {[string, string[]]} */ [role, ids]) => {
    const isOpen = !["initiator", "responder"].includes(role) || !ids.includes(chosen[role]);
    return castPicker(
      role,
      role,
      ids.map((id) => ({ id, name: nameOf(id) })),
      again,
      isOpen ? "any" : undefined,
    );
  };
  return [
    h(
      "div",
      { class: "row" },
      roles.map(picker),
      points.length > 0 &&
        labelled(
          "mix in",
          select(
            [["", "nothing"], ...points],
            mixIn,
            (point) => {
              mixIn = point;
              again();
            },
            { "aria-label": "Mix in" },
          ),
        ),
      button(
        "Shuffle",
        () => {
          shuffle();
          again();
        },
        { title: "Other speakers, and other choices of words" },
      ),
    ),
    paged(takes, TAKES_A_PAGE, (some) =>
      some.map(({ effect, accepts, when, holds, is_chosen, cues }) =>
        take(
          [accepts ? "Accepted " : "Rejected ", h("code", {}, effect.slice(id.length + 1))],
          is_chosen ? "happens now" : holds ? "" : "does not apply now",
          is_chosen ? "chosen" : "",
          when !== "always" && sentence("condition", when),
          script(cues),
        ),
      ),
    ),
    explained(score),
  ];
}

/** @param {string} id @param {() => unknown} again */
async function plotPoint(id, again) {
  /** @type {{tellings: {moods: string[], is_theirs: boolean, cues: Cue[]}[]}} */
  const { tellings } = await rehearse({ of: "plot_point", id });
  return [
    h(
      "div",
      { class: "row" },
      castPicker("responder", "speaker", objectsOf("Character"), again),
      button("Shuffle", () => {
        shuffle();
        again();
      }),
    ),
    tellings.map(({ moods, is_theirs, cues }) =>
      take(moods.join(", "), is_theirs ? "" : "not told by this speaker", is_theirs ? "chosen" : "", script(cues)),
    ),
  ];
}

/** @param {string} id @param {() => unknown} again */
async function quest(id, again) {
  /**
   * @type {{goals: {goal: string, holds: boolean, cues: Cue[], ends: {completion: string, is_as_asked: boolean, holds:
   *   boolean, is_default: boolean, cues: Cue[] | null}[]}[]}}
   */
  const { goals } = await rehearse({ of: "quest", id });
  return [
    h(
      "div",
      { class: "row" },
      castPicker("giver", "giver", objectsOf("Character"), again, "as the quest says"),
      button("Shuffle", () => {
        shuffle();
        again();
      }),
    ),
    goals.map(({ goal, holds, cues, ends }) =>
      take(
        `Goal: ${goal}`,
        holds ? "its conditions hold now" : "its conditions do not hold now",
        holds ? "chosen" : "",
        script(cues),
        ends.map((end) =>
          take(
            `Ends: ${end.completion}`,
            [
              end.is_as_asked ? "as asked" : "not as asked",
              end.is_default && " · default scene",
              end.holds && " · holds now",
            ],
            "",
            end.cues ? script(end.cues) : h("p", { class: "warn" }, "There is no scene for this."),
          ),
        ),
      ),
    ),
  ];
}

async function menus() {
  /** @typedef {{pairs: number, moves: {id: string, offered: number, in_menu: number, accepted: number}[]}} Menus */
  /** @type {[Menus, Menus | null]} */
  const [now, saved] = await Promise.all([
    rehearse({ of: "menus" }),
    store.status.unsaved.length ? rehearse({ of: "menus" }, { saved: true }).catch(() => null) : null,
  ]);
  if (!now.moves.length) return note("There is no move yet.");
  /** @param {Menus} all @param {string} id */
  const shares = ({ pairs, moves }, id) => {
    const own = moves.find((move) => move.id === id);
    return own ? [own.in_menu / (pairs || 1), own.accepted / (own.offered || 1)] : [0, 0];
  };
  const rows = now.moves
    .map(({ id }) => {
      const [after, before] = [shares(now, id), shares(saved ?? now, id)];
      return { id, after, before, moved: Math.abs(after[0] - before[0]) + Math.abs(after[1] - before[1]) };
    })
    .sort((a, b) => b.moved - a.moved || b.after[0] - a.after[0]);
  return [
    note(`Over ${now.pairs} pairs of characters. What unsaved edits have moved comes first.`),
    paged(rows, MOVES_A_PAGE, (some) =>
      table(
        ["Move", "In the menu", "Accepted"],
        some.map(({ id, after, before }) =>
          h(
            "tr",
            {},
            h("th", {}, id),
            after.map((share, index) =>
              meter(
                share,
                share === before[index] ? percent(share) : `${percent(before[index])} → ${percent(share)}`,
                share === before[index] ? 0 : 1,
              ),
            ),
          ),
        ),
      ),
    ),
  ];
}

/**
 * It follows the edits to the work.
 * @param {string} list
 * @param {() => string} id
 * @param {AbortSignal} signal
 */
export function preview(list, id, signal) {
  const make = { moves: move, quests: quest, plot_points: plotPoint, microtheories: menus }[list];
  if (!make || store.work.kind === "story") return null;
  const holder = h("div");
  /** @type {() => Promise<void>} */
  const draw = drawer(holder, () => make(id(), draw));
  void draw();
  listen("outline", draw, signal);
  return h(
    "section",
    { class: "preview" },
    h("h2", {}, make === menus ? "What comes up" : "Preview"),
    factsEditor(draw),
    holder,
  );
}
