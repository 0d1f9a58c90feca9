// Concepts as boxes and relations as arrows, each with a menu.

import { button, fill, h, shortened, svg } from "../dom.js";

const [WIDTH, ROW, BOX] = [1120, 52, { width: 132, height: 28 }];

/** @typedef {{from: string | null, to: string | null}} Ends */
/** @typedef {(name: string) => [string, () => unknown][]} Menu */

/**
 * The column of each concept, from 0 to 1.
 * @param {Idea[]} ideas
 * @param {Ends} ends
 */
function columnsOf(ideas, { from, to }) {
  /** @type {Map<string, number>} */
  const columns = new Map();
  const longest = Math.max(...ideas.map(({ links }) => links.length));
  for (const { concepts, links } of ideas) {
    concepts.forEach((concept, place) => {
      // Neighbours stand to the left if their arrow comes in, and to the right if it goes out.
      const column = !from
        ? Number(links[0].forward === Boolean(place))
        : !to
          ? place
            ? Number(links[0].forward)
            : 0.5
          : Math.round((place / links.length) * longest) / longest;
      if (!columns.has(concept)) columns.set(concept, column);
    });
  }
  return columns;
}

/** @param {Idea[]} ideas @param {Ends} ends */
function layout(ideas, ends) {
  const byColumn = [...Map.groupBy(columnsOf(ideas, ends), ([, column]) => column)].sort((a, b) => a[0] - b[0]);
  const height = ROW * Math.max(3, ...byColumn.map(([, own]) => own.length));
  /** @type {Map<string, number[]>} */
  const centres = new Map();
  for (const [column, own] of byColumn) {
    // Each stands as near as it can to those on its left that it is joined to, so that fewer arrows cross.
    const pull = (/** @type {string} */ concept) => {
      const joined = ideas.flatMap(({ concepts }) =>
        concepts.filter((_, place) => [concepts[place - 1], concepts[place + 1]].includes(concept)),
      );
      const heights = joined.flatMap((other) => centres.get(other)?.[1] ?? []);
      return heights.reduce((sum, y) => sum + y, 0) / (heights.length || 1);
    };
    own
      .map(([concept]) => /** @type {const} */ ([concept, pull(concept)]))
      .sort((a, b) => a[1] - b[1])
      .forEach(([concept], row) =>
        centres.set(concept, [
          BOX.width / 2 + 40 + column * (WIDTH - BOX.width - 80),
          (height * (row + 0.5)) / own.length,
        ]),
      );
  }
  return { centres, height };
}

/**
 * An arrow between two boxes, and the place of its label.
 * @param {number[]} start
 * @param {number[]} end
 * @param {number} along
 */
function arrow([x, y], [endX, endY], along) {
  const side = Math.sign(endX - x) || 1;
  const [from, to] = [x + (side * BOX.width) / 2, endX + (endX === x ? 1 : -side) * (BOX.width / 2)];
  const middle = endX === x ? from + 46 : (from + to) / 2;
  /** @param {number[]} points */
  const at = ([a, b, c, d]) =>
    (1 - along) ** 3 * a + 3 * (1 - along) ** 2 * along * b + 3 * (1 - along) * along ** 2 * c + along ** 3 * d;
  return {
    d: `M${from} ${y}C${middle} ${y} ${middle} ${endY} ${to} ${endY}`,
    label: [at([from, middle, middle, to]), at([y, y, endY, endY])],
  };
}

/** @param {Ends} ends @param {Menu} onConcept @param {Menu} onRelation */
export function conceptGraph(ends, onConcept, onRelation) {
  const [drawing, menu] = [h("div"), h("div", { class: "menu", popover: true })];

  /**
   * The attributes that give an element its menu.
   * @param {string} name
   * @param {Menu} choices
   */
  const clickable = (name, choices) => {
    const open = (/** @type {Event} */ { currentTarget }) => {
      const { left, bottom } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
      fill(
        menu,
        h("b", {}, name),
        choices(name).map(([label, act]) =>
          button(
            label,
            () => {
              menu.hidePopover();
              act();
            },
            { class: "quiet" },
          ),
        ),
      ).showPopover();
      Object.assign(menu.style, {
        left: `${Math.min(left, innerWidth - menu.offsetWidth - 8)}px`,
        top: `${Math.min(bottom + 4, innerHeight - menu.offsetHeight - 8)}px`,
      });
    };
    return {
      role: "button",
      tabindex: 0,
      "aria-label": name,
      onclick: open,
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && open(event),
    };
  };

  /** @param {Idea[]} ideas @param {Idea} lit */
  function show(ideas, lit = ideas[0]) {
    const { centres, height } = layout(ideas, ends);
    const linksOf = (/** @type {Idea} */ { concepts, links }) =>
      links.map(({ relation, forward }, place) =>
        JSON.stringify([concepts[place + Number(!forward)], concepts[place + Number(forward)], relation]),
      );
    /** @type {[string, string, string][]} */
    const links = [...new Set(ideas.flatMap(linksOf))].map((link) => JSON.parse(link));
    const degree = (/** @type {string} */ concept) => links.filter((link) => link.slice(0, 2).includes(concept)).length;
    const arrows = links.map(([start, end, relation]) => {
      // Toward the end with fewer arrows, where there is room.
      const { d, label } = arrow(
        centres.get(start) ?? [],
        centres.get(end) ?? [],
        0.5 + 0.2 * Math.sign(degree(start) - degree(end)),
      );
      const tone = linksOf(lit).includes(JSON.stringify([start, end, relation])) ? " lit" : "";
      return [
        svg("path", { class: `link need${tone}`, d }),
        svg(
          "text",
          { class: `relation${tone}`, x: label[0], y: label[1] + 4, ...clickable(relation, onRelation) },
          shortened(relation, 20),
        ),
      ];
    });
    const boxes = [...centres].map(([concept, [x, y]]) =>
      svg(
        "g",
        {
          class: `concept${lit.concepts.includes(concept) ? " lit" : ""}`,
          transform: `translate(${x} ${y})`,
          ...clickable(concept, onConcept),
        },
        svg("title", {}, concept),
        svg("rect", { class: "box", x: -BOX.width / 2, y: -BOX.height / 2, ...BOX, rx: 7 }),
        svg("text", { y: 4.5 }, shortened(concept, 18)),
      ),
    );
    fill(
      drawing,
      svg(
        "svg",
        { class: "concepts", viewBox: `0 0 ${WIDTH} ${height}` },
        arrows.map(([path]) => path),
        arrows.map(([, label]) => label),
        boxes,
      ),
    );
    drawing.scrollIntoView({ block: "nearest" });
  }
  return { element: h("div", {}, drawing, menu), show };
}
