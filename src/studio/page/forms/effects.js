// What an action does to plot points.

import { button, h, oneClickButton, select } from "../dom.js";
import { itemsOf, raw } from "../trees.js";
import { mark, numberIn, numberInput, wholeSlot } from "./inputs.js";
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

/** @param {Tree[]} others An action acts on a plot point only once. */
export function freshEffect(others = []) {
  const isFree = (/** @type {string} */ id) => others.every(({ items }) => items?.[0]?.text !== id);
  return effect("Hint", offered("plot_points").find(isFree) ?? "", USUAL_STRENGTH);
}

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
    let settled = item.items?.[1]?.raw ?? USUAL_STRENGTH;
    const oninput = () => {
      times.hidden = verb.value !== "Hint";
      const odds = numberIn(strength)?.raw ?? settled;
      if (times.hidden) mark(strength, "");
      items[index] = effect(verb.value, point.value, odds);
      form.type(own, () => own.change(items[index]));
    };

    const verb = select(VERBS, item.name, oninput, { "aria-label": "Effect" });
    const point = h("input", {
      "aria-label": "Plot point",
      value: item.items?.[0]?.text,
      list: suggestions("plot_points", []),
      oninput,
    });
    const strength = numberInput("Strength", settled);
    strength.addEventListener("input", oninput);
    strength.addEventListener("change", () => (settled = numberIn(strength)?.raw ?? settled));
    const times = h("span", { hidden: item.name !== "Hint" }, "with its odds × ", strength);
    const remove = oneClickButton("×", () => form.restructure(() => [{ do: "remove", path: own.path() }]), {
      class: "quiet",
      "aria-label": "Remove effect",
    });
    return h("div", { class: "row effect" }, verb, point, times, items.length > 1 && remove, form.notes(own));
  };
  /** @returns {Edit[]} */
  const added = () => {
    if (isList) return [{ do: "add", path: slot.path(), value: freshEffect(items) }];
    if (!slot.tree) return slot.change(freshEffect());
    const path = [...slot.path().slice(0, -1), "effects"];
    return [
      { do: "enlist", path: slot.path(), key: "effects" },
      { do: "add", path, value: freshEffect(items) },
    ];
  };
  return [items.map(row), button("Add effect", () => form.restructure(added))];
}
