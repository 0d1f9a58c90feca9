// The works in the folder, and the examples to start from.

import { ask } from "../api.js";
import { button, fill, h, note, section } from "../dom.js";
import { go, link, listen, store, tell } from "../store.js";

/** @type {Record<string, string>} */
const KINDS = {
  story: "A story for the drama manager",
  social: "A social world",
  game: "A game with quests and a plot",
  mediation: "A mediated PDDL story",
  pddl: "A PDDL problem",
  conversation: "A conversation",
  adventure: "An adventure of encounters",
  mystery: "A library of mysteries",
};

/** @param {string} name */
async function start(name) {
  /** @type {{main: string}} */
  const { main } = await ask("example", { name });
  go("", { main });
}

/** @type {View} */
export async function home(root, _, signal) {
  const draw = () => {
    const { works, examples, is_whole } = store.folder;
    fill(
      root,
      section(
        "Works",
        note(`In ${store.folder.root}`, !is_whole && ", which has too many files for all to be listed"),
        works.length
          ? h(
              "div",
              { class: "cards" },
              works.map(({ main, kind }) =>
                h("a", { class: "card", href: link("", { main }) }, h("b", {}, main), h("small", {}, KINDS[kind])),
              ),
            )
          : h("p", {}, "There is nothing to work on here yet."),
      ),
      section(
        "Start from an example",
        note("It is copied into a new folder. The examples are model-written."),
        h(
          "div",
          { class: "cards" },
          examples.map(([name, about]) =>
            button([h("b", {}, name), h("small", {}, about)], () => start(name).catch(tell), { class: "card" }),
          ),
        ),
      ),
    );
  };
  draw();
  listen("status", draw, signal);
}
