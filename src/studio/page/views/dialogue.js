// Any move, plot point or quest, spoken by anyone.

import { button, fill, h, labelled, note, section, select } from "../dom.js";
import { entries, formLink, go } from "../store.js";
import { preview } from "./preview.js";
import { shuffle } from "./situation.js";

const LISTS = [
  ["moves", "A move"],
  ["plot_points", "A plot point"],
  ["quests", "A quest"],
];

/** @type {View} */
export async function dialogue(root, { list = "moves", id }, signal) {
  const all = entries(list);
  const entry = all.find((one) => one.id === id) ?? all.at(0);
  if (!entry) return void fill(root, section("Dialogue", note("There is no move yet.")));
  const kinds = select(
    LISTS.filter(([list]) => entries(list).length),
    list,
    (list) => go("dialogue", { list }),
  );
  const ids = all.map((one) => one.id);
  const choose = (/** @type {string} */ id) => go("dialogue", { list, id });
  const next = () => {
    shuffle();
    choose(ids[(all.indexOf(entry) + 1) % ids.length]);
  };
  const controls = [
    labelled("Of", kinds),
    labelled("Which", select(ids, entry.id, choose, { "aria-label": "Which" })),
    button("Next, with other speakers", next, { disabled: ids.length < 2 }),
    h("a", { href: formLink(entry) }, "Edit it"),
  ];
  fill(
    root,
    section("Dialogue", h("div", { class: "row" }, controls)),
    preview(list, () => entry.id, signal),
  );
}
