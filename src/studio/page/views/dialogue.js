// Any move, plot point or quest, spoken by anyone.

import { fill, h, labelled, note, section, select } from "../dom.js";
import { entries, formLink, go } from "../store.js";
import { preview } from "./preview.js";

const LISTS = [
  ["moves", "A move"],
  ["plot_points", "A plot point"],
  ["quests", "A quest"],
];

/** @type {View} */
export async function dialogue(root, { list = "moves", id }, signal) {
  const all = entries(list);
  const entry = all.find((one) => one.id === id) ?? all.at(0);
  fill(
    root,
    section(
      "Dialogue",
      h(
        "div",
        { class: "row" },
        labelled(
          "Of",
          select(
            LISTS.filter(([list]) => entries(list).length),
            list,
            (list) => go("dialogue", { list }),
          ),
        ),
        labelled(
          "Which",
          select(
            all.map((one) => one.id),
            entry?.id,
            (id) => go("dialogue", { list, id }),
            { "aria-label": "Which" },
          ),
        ),
        entry ? h("a", { href: formLink(entry) }, "Edit it") : note("There is no move yet."),
      ),
    ),
    entry && preview(list, () => entry.id, signal),
  );
}
