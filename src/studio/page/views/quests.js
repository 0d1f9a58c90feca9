// Each quest with its goals and completions, and how often simulated players reach them.

import { ask } from "../api.js";
import { drawer, fill, h, note, pager, percent, searchBox, section } from "../dom.js";
import { reading } from "../sentences.js";
import { entries, formLink, hasErrors, link, nameOf, valuesAt } from "../store.js";
import { fieldOf, itemsOf } from "../trees.js";
import { opening, runs } from "./settings.js";

const QUESTS_A_PAGE = 24;

/** @typedef {{name: string, quests: Record<string, number>, completions: Record<string, number>}} Player */

/** @param {Entry} entry @param {Tree | null} quest @param {Player[]} players */
function card(entry, quest, players) {
  /** @param {Tree | null} tree @param {string} key */
  const text = (tree, key) => fieldOf(tree, key)?.text;
  /** @param {"quests" | "completions"} what @param {string} id */
  const reached = (what, id) => {
    const share = players.reduce((sum, player) => sum + (player[what][id] ?? 0), 0) / players.length;
    const title = players.map((player) => `${player.name}: ${percent(player[what][id] ?? 0)}`).join("\n");
    return (
      players.length > 0 &&
      h(
        "small",
        { class: share ? "aside" : "aside warn", title },
        share ? `${percent(share)} of games` : "never reached",
      )
    );
  };
  const goals = itemsOf(fieldOf(quest, "goals"));
  const completion = (/** @type {Tree} */ tree) => {
    const id = text(tree, "id");
    const goal = goals.find((goal) => text(goal, "id") === id);
    return h(
      "li",
      { class: goal ? "asked" : "" },
      reached("completions", `${entry.id}.${id}`),
      h("b", {}, text(tree, "name") ?? id),
      h("small", {}, goal ? ` meets the goal “${text(goal, "name") ?? id}”` : " is never asked for"),
      reading("condition", fieldOf(tree, "when") ?? {}),
    );
  };
  const [giver, finisher] = [text(quest, "giver") ?? "anyone", text(quest, "finisher")];
  return h(
    "section",
    { class: "quest" },
    reached("quests", entry.id),
    h("h2", {}, h("a", { href: formLink(entry) }, text(quest, "name") ?? entry.id)),
    note(
      `Given by ${nameOf(giver)}`,
      finisher && `, finished with ${nameOf(finisher)}`,
      " · ",
      h("a", { href: link("dialogue", { list: "quests", id: entry.id }) }, "hear it"),
    ),
    reading("condition", fieldOf(quest, "when") ?? {}),
    reading("intents", fieldOf(quest, "intent") ?? {}),
    h("ul", {}, itemsOf(fieldOf(quest, "completions")).map(completion)),
  );
}

/** @type {View} */
export async function quests(root) {
  const [holder, method] = [h("div"), h("div")];
  /** @type {Player[]} */
  let players = [];
  let [page, filter] = [0, ""];
  const draw = drawer(holder, async () => {
    const all = entries("quests").filter(({ id }) => id.toLowerCase().includes(filter));
    const byFile = Map.groupBy(all.slice(page * QUESTS_A_PAGE, (page + 1) * QUESTS_A_PAGE), ({ file }) => file);
    const cards = await Promise.all(
      [...byFile].map(async ([file, own]) =>
        (
          await valuesAt(
            file,
            own.map(({ path }) => path),
          )
        ).values.map((quest, index) => card(own[index], quest, players)),
      ),
    );
    return [
      pager(all.length, QUESTS_A_PAGE, page, (to) => {
        page = to;
        draw();
      }),
      h("div", { class: "columns wide" }, cards),
    ];
  });
  const search = searchBox("Find by id", (text) => {
    [page, filter] = [0, text.toLowerCase()];
    draw();
  });
  fill(root, section([`${entries("quests").length} quests`, h("span", { class: "aside" }, search)], method), holder);
  await draw();
  if (hasErrors()) return;
  await drawer(method, async () => {
    /** @type {{result: {runs: number, players: Player[]}}} */
    const { result } = await ask("simulate", { work: opening(), runs: runs() });
    ({ players } = result);
    await draw();
    return note(
      `The shares are of ${result.runs} games by each of ${players.length} simulated players. Point at one for each player's.`,
    );
  })();
}
