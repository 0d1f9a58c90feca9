// One network or status between the characters, as a ring and as a grid.

import { drawer, fill, h, labelled, note, pager, searchBox, section, select, shortened, svg } from "../dom.js";
import { go, objectsOf, store } from "../store.js";
import { factsEditor, rehearse, situation } from "./situation.js";

const MOST_IN_A_RING = 20;
const GRID_SIDE = 24;
const RADIUS = 190;

/** @typedef {{id: string, name: string}} Person */
/**
 * `lean` runs from −1 to 1, by how far the value is below or above the default.
 * @typedef {(from: Person, to: Person) => {value: number, lean: number}} Reading
 */

/** @param {Person[]} people @param {Reading} read */
function ring(people, read) {
  const places = people.map((_, index) =>
    [Math.sin, Math.cos].map((part, axis) => (axis ? -RADIUS : RADIUS) * part((2 * Math.PI * index) / people.length)),
  );
  const arrows = people.flatMap((from, one) =>
    people.map((to, other) => {
      const { value, lean } = read(from, to);
      if (one === other || !lean) return null;
      const [[x, y], [endX, endY]] = [places[one], places[other]];
      // Each direction bows to its own side, and stops short of the dots.
      const via = [(x + endX) / 2 + (endY - y) / 9, (y + endY) / 2 - (endX - x) / 9];
      const short = (/** @type {number[]} */ at) =>
        at.map((part, axis) => part + (13 * (via[axis] - part)) / Math.hypot(via[0] - at[0], via[1] - at[1]));
      return svg(
        "path",
        {
          class: `tie ${lean < 0 ? "low" : "high"}`,
          d: `M${short([x, y])}Q${via} ${short([endX, endY])}`,
          style: `--lean:${Math.abs(lean)}`,
        },
        svg("title", {}, `${from.name} toward ${to.name}: ${value}`),
      );
    }),
  );
  const dots = people.map(({ name }, index) => {
    const [x, y] = places[index];
    return [
      svg("circle", { class: "box strong", cx: x, cy: y, r: 8 }),
      svg(
        "text",
        { x: x * 1.09, y: y * 1.11 + 4, "text-anchor": Math.abs(x) < 20 ? "middle" : x < 0 ? "end" : "start" },
        shortened(name, 14),
      ),
    ];
  });
  return svg(
    "svg",
    { class: "ring", viewBox: "-310 -235 620 470", role: "img", "aria-label": "The network as a ring" },
    arrows,
    dots,
  );
}

/** @param {Person[]} rows @param {Person[]} columns @param {Reading} read @param {boolean} isFlag */
function grid(rows, columns, read, isFlag) {
  const cell = (/** @type {Person} */ from, /** @type {Person} */ to) => {
    if (from === to) return h("td");
    const { value, lean } = read(from, to);
    const onclick = () => {
      Object.assign(situation().cast, { initiator: from.id, responder: to.id });
      go("scores");
    };
    return h(
      "td",
      { class: lean < 0 ? "low" : "high", style: `--lean:${Math.abs(lean)}` },
      h(
        "button",
        { type: "button", title: `${from.name} toward ${to.name}`, onclick },
        isFlag ? (value ? "●" : "·") : Math.round(value * 10) / 10,
      ),
    );
  };
  return h(
    "div",
    { class: "scroll" },
    h(
      "table",
      { class: "heat" },
      h(
        "tr",
        {},
        h("th"),
        columns.map(({ name }) => h("th", { scope: "col" }, h("span", {}, shortened(name, 14)))),
      ),
      rows.map((from) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, shortened(from.name, 18)),
          columns.map((to) => cell(from, to)),
        ),
      ),
    ),
  );
}

/** @type {View} */
export async function networks(root, params) {
  const directed = (store.work.glossary?.predicates ?? [])
    .filter(({ is_plain, of, to }) => is_plain && of.includes("Character") && to?.includes("Character"))
    .sort((a, b) => Number(!a.range) - Number(!b.range));
  const predicate = directed.find(({ id }) => id === params.predicate) ?? directed.at(0);
  if (!predicate)
    return void fill(root, section("Social networks", note("No network or status between characters is declared.")));
  const [holder, pages] = [h("div"), [0, 0]];
  let filter = "";
  const draw = drawer(holder, async () => {
    /** @type {{facts: [string[], number][]}} */
    const { facts } = await rehearse({ of: "facts", predicate: predicate.id });
    const values = new Map(facts.map(([pair, value]) => [JSON.stringify(pair), value]));
    const [usual, [least, most]] = [predicate.default, predicate.range ?? [0, 1]];
    /** @type {Reading} */
    const read = (from, to) => {
      const value = values.get(JSON.stringify([from.id, to.id])) ?? usual;
      return { value, lean: (value - usual) / (value < usual ? usual - least : most - usual) || 0 };
    };
    const words = filter.split(",").map((word) => word.trim().toLowerCase());
    const people = objectsOf("Character").filter(({ id, name }) =>
      words.some((word) => `${id} ${name}`.toLowerCase().includes(word)),
    );
    const [rows, columns] = pages.map((page) => people.slice(page * GRID_SIDE, (page + 1) * GRID_SIDE));
    const pagers = ["Rows", "Columns"].map((label, axis) =>
      labelled(
        label,
        pager(people.length, GRID_SIDE, pages[axis], (page) => {
          pages[axis] = page;
          draw();
        }),
      ),
    );
    return h(
      "div",
      { class: people.length > MOST_IN_A_RING ? "" : "columns wide" },
      people.length <= MOST_IN_A_RING &&
        section(
          "Who feels what",
          note(`An arrow shows a value above (green) or below (red) the default of ${usual}.`),
          ring(people, read),
        ),
      section(
        "Each toward each",
        note("From the row toward the column. Click one to see the moves between the two."),
        people.length > GRID_SIDE && h("div", { class: "row" }, pagers),
        grid(rows, columns, read, !predicate.range),
      ),
    );
  });
  const options = directed.map(({ id, category }) => [id, `${id} (${category})`]);
  fill(
    root,
    section(
      "Social networks",
      h(
        "div",
        { class: "row" },
        labelled(
          "Show",
          select(options, predicate.id, (id) => go("networks", { predicate: id })),
        ),
        searchBox("Only: ada, bram", (text) => {
          filter = text;
          pages.fill(0);
          draw();
        }),
      ),
      factsEditor(draw),
    ),
    holder,
  );
  return draw();
}
