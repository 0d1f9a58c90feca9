// The views, and which of them suit each kind of work.

import { fill, h } from "./dom.js";
import { listsOf } from "./forms/shapes.js";
import { link, store } from "./store.js";
import { brainstorm } from "./views/brainstorm.js";
import { changes } from "./views/changes.js";
import { dialogue } from "./views/dialogue.js";
import { edit } from "./views/edit.js";
import { files } from "./views/files.js";
import { home } from "./views/home.js";
import { networks } from "./views/networks.js";
import { playthrough } from "./views/playthrough.js";
import { quests } from "./views/quests.js";
import { report } from "./views/report.js";
import { rules } from "./views/rules.js";
import { scores } from "./views/scores.js";
import { tree } from "./views/tree.js";
import { weights } from "./views/weights.js";

const SOCIAL = ["social", "game"];
const MEDIATED = ["mediation", "pddl"];

/** @type {{group: string, name: string, label: string, view: View, kinds?: string[]}[]} */
const VIEWS = [
  { group: "See", name: "graph", label: "Graph and map", view: report("#graph, #map"), kinds: ["story"] },
  { group: "See", name: "plot", label: "Plot graph", view: report(".picker section"), kinds: ["game"] },
  { group: "See", name: "networks", label: "Social networks", view: networks, kinds: SOCIAL },
  { group: "See", name: "quests", label: "Quests", view: quests, kinds: ["game"] },
  { group: "See", name: "tree", label: "Mediation tree", view: tree, kinds: MEDIATED },
  { group: "See", name: "depths", label: "Topic depths", view: report("#depth, #climaxes"), kinds: ["conversation"] },
  { group: "See", name: "rules", label: "Rules and uses", view: rules, kinds: ["story", ...SOCIAL] },
  { group: "Edit", name: "edit", label: "", view: edit, kinds: ["story", ...SOCIAL] },
  { group: "Test", name: "scores", label: "Move scores", view: scores, kinds: SOCIAL },
  { group: "Test", name: "dialogue", label: "Dialogue", view: dialogue, kinds: SOCIAL },
  {
    group: "Test",
    name: "playthrough",
    label: "Playthrough",
    view: playthrough,
    kinds: ["story", "game", ...MEDIATED],
  },
  { group: "Test", name: "weights", label: "Weights", view: weights, kinds: ["story", "game"] },
  {
    group: "Test",
    name: "simulation",
    label: "Simulation",
    view: report(),
    kinds: ["story", "game", ...MEDIATED, "conversation", "adventure", "mystery"],
  },
  { group: "Folder", name: "home", label: "Works", view: home },
  { group: "Folder", name: "files", label: "Files as text", view: files },
  { group: "Folder", name: "changes", label: "Unsaved changes", view: changes },
  { group: "Folder", name: "brainstorm", label: "Brainstormer", view: brainstorm },
];

const suitable = () => VIEWS.filter(({ kinds }) => kinds?.includes(store.work.kind) ?? true);

/**
 * The view of that name, or else the first for the work in hand.
 * @param {string} name
 * @returns {[string, View]}
 */
export function viewCalled(name) {
  const found = suitable().find((entry) => entry.name === name) ?? suitable()[0];
  return [found.name, found.view];
}

/** @param {HTMLElement} menu @param {string} shown @param {Params} params */
export function drawMenu(menu, shown, params) {
  /** @param {string} href @param {string} label @param {boolean} isShown */
  const item = (href, label, isShown) => h("a", { href, "aria-current": isShown && "page" }, label);
  const items = suitable().map(({ group, name, label }, index, all) => [
    group !== all[index - 1]?.group && h("h3", {}, group),
    name === "edit"
      ? listsOf(store.work.kind)
          .filter(({ isMinor }) => !isMinor)
          .map(({ list, label, siblings }) =>
            item(
              link(name, { list }),
              label,
              shown === name && [list, ...(siblings ?? [])].includes(params.list ?? ""),
            ),
          )
      : item(link(name), label, name === shown),
  ]);
  fill(
    menu,
    h("a", { class: "brand", href: link("home") }, h("img", { src: "icon.svg", alt: "" }), "Storyhelm"),
    items,
  );
}
