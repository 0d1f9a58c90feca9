// What an action does to plot points.

import { button, h, select } from "../dom.js";
import { itemsOf, raw } from "../trees.js";
import { wholeSlot } from "./inputs.js";
import { offered, suggestions } from "./vocabulary.js";

const VERBS = [
  ["Hint", "Hints at"],
  ["Cause", "Causes"],
  ["Deny", "Hides"],
  ["Reenable", "Brings back"],
];
const USUAL_STRENGTH = "3";

/** @param {string} name @param {string} point @param {string} strength @returns {Tree} */
const effect = (name, point, strength) => ({
  name,
  items: [{ text: point }, ...(name === "Hint" ? [raw(strength)] : [])],
});

export const freshEffect = () => effect("Hint", offered("plot_points")[0] ?? "", USUAL_STRENGTH);

/**
 * One effect is written as `effect`, and more as the list `effects`.
 * @param {Form} form
 * @param {Slot} slot
 */
export function effectsField(form, slot) {
  const isList = slot.path().at(-1) === "effects";
  const items = itemsOf(slot.tree);
  /** @param {Tree} item @param {number} index */
  const row = (item, index) => {
    const own = wholeSlot(isList ? [...slot.path(), index] : slot.path(), item);
    const oninput = () => {
      times.hidden = verb.value !== "Hint";
      form.type(own, () =>
        own.change((items[index] = effect(verb.value, point.value, strength.value || USUAL_STRENGTH))),
      );
    };
    const verb = select(VERBS, item.name, oninput, { "aria-label": "Effect" });
    const point = h("input", {
      "aria-label": "Plot point",
      value: item.items?.[0]?.text,
      list: suggestions("plot_points", []),
      oninput,
    });
    const strength = h("input", {
      "aria-label": "Strength",
      type: "number",
      step: "any",
      value: item.items?.[1]?.raw ?? USUAL_STRENGTH,
      oninput,
    });
    const times = h("span", { hidden: item.name !== "Hint" }, "with its odds × ", strength);
    const remove = button("×", () => form.restructure(() => [{ do: "remove", path: own.path() }]), {
      class: "quiet",
      "aria-label": "Remove effect",
    });
    return h("div", { class: "row effect" }, verb, point, times, items.length > 1 && remove, form.notes(own));
  };
  /** @returns {Edit[]} */
  const added = () => {
    if (isList) return [{ do: "add", path: slot.path(), value: freshEffect() }];
    const list = [...items, freshEffect()];
    return [
      { do: "set", path: [...slot.path().slice(0, -1), "effects"], value: { list } },
      { do: "remove", path: slot.path() },
    ];
  };
  return [items.map(row), button("Add effect", () => form.restructure(added))];
}
