// Concepts as boxes and relations as arrows, each with a menu.

import { button, fill, h, shortened, svg } from "../dom.js";
import { BOX, WIDTH, arrowsOf, layout } from "./concept_layout.js";

/** @typedef {(name: string) => [string, () => unknown][]} Menu */

/** @param {import("./concept_layout.js").Ends} ends @param {Menu} onConcept @param {Menu} onRelation */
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
    const { boxes: places, arrows: routes, height } = layout(ideas, ends);
    const litArrows = arrowsOf(lit).map((arrow) => JSON.stringify(arrow));
    const arrows = routes.map(({ arrow, d, label }) => {
      const tone = litArrows.includes(JSON.stringify(arrow)) ? " lit" : "";
      const text = { class: `relation${tone}`, x: label.x, y: label.y + 4, ...clickable(arrow.relation, onRelation) };
      return [svg("path", { class: `link need${tone}`, d }), svg("text", text, shortened(arrow.relation, 20))];
    });
    const boxes = [...places].map(([concept, { x, y }]) =>
      svg(
        "g",
        {
          class: `concept${lit.concepts.includes(concept) ? " lit" : ""}`,
          transform: `translate(${x} ${y})`,
          ...clickable(concept, onConcept),
        },
        svg("title", {}, concept),
        svg("rect", { class: "box", x: -BOX.width / 2, y: -BOX.height / 2, ...BOX, rx: 7 }),
        svg("text", { y: 4.5 }, shortened(concept, 17)),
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
