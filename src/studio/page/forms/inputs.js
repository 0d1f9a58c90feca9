// The fields that hold one plain value.

import { h, select } from "../dom.js";
import { raw, written } from "../trees.js";
import { namesField } from "./names.js";
import { suggestions } from "./vocabulary.js";

const KINDS = ["Character", "Item", "Knowledge", "Topic", "Any", "Nobody"];
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** @typedef {import("../typing.js").TextField} TextField */

/**
 * Calls `listener` when the author leaves the field, or saves from within it.
 * @param {TextField} input @param {() => unknown} listener
 */
const whenSettled = (input, listener) =>
  ["change", "settle"].forEach((event) => input.addEventListener(event, listener));

/**
 * Says why what a field shows is not in the file, or with nothing that it is. While one is marked, nothing is saved.
 * @param {TextField} input @param {string} why
 */
export function mark(input, why) {
  input.setCustomValidity(why);
  const control = input.closest(".effect, .control");
  control?.querySelector(":scope > .unsent")?.remove();
  if (why) control?.append(h("p", { class: "unsent error" }, `Not in the file: ${why}`));
}

/**
 * A browser's own number field would read `2,5` as 25.
 * @param {string} label @param {string | undefined} value
 */
export const numberInput = (label, value) =>
  h("input", { class: "number", "aria-label": label, inputmode: "decimal", value });

/**
 * The field's number, or else nothing, and it is marked.
 * @param {TextField} input
 */
export function numberIn(input) {
  const text = input.value.trim();
  mark(input, NUMBER.test(text) ? "" : "this must be a number, such as -2 or 0.5");
  return input.validity.valid ? raw(text) : undefined;
}

/**
 * Sends a text as it is typed. An emptied field leaves the file only when the author leaves it, so that one that is
 * typed anew keeps its place among the comments.
 * @param {Form} form @param {Slot} slot @param {Field} field @param {TextField} input
 * @param {(value: Tree | null) => void} [then]
 */
export function bind(form, slot, { isNeeded }, input, then) {
  let isLeft = false;
  const edits = () => slot.change(input.value === "" && isLeft && !isNeeded ? null : { text: input.value });
  input.addEventListener("input", () => {
    isLeft = false;
    form.type(slot, edits, then);
  });
  whenSettled(input, () => {
    isLeft = true;
    if (input.value === "" && slot.has()) form.type(slot, edits, then);
  });
  return input;
}

/**
 * While it holds no number, the file has the one that it held when it was last left.
 * @param {Form} form
 * @param {Slot} slot
 * @param {Field} field
 */
function numberField(form, slot, { label, hint, isNeeded }) {
  const input = numberInput(label, slot.tree?.raw);
  let settled = slot.tree;
  const isLeftOut = () => !isNeeded && input.value.trim() === "";
  input.addEventListener("input", () => {
    if (isLeftOut()) mark(input, "");
    form.type(slot, () => slot.change((isLeftOut() ? undefined : numberIn(input)) ?? settled ?? null));
  });
  whenSettled(input, () => {
    settled = isLeftOut() ? undefined : (numberIn(input) ?? settled);
    if (isLeftOut()) form.act(slot, () => slot.change(null));
  });
  return [input, hint && h("small", {}, hint)];
}

/**
 * It is sent only when it is left, since half of a value may be a whole one too.
 * @param {Form} form
 * @param {Slot} slot
 * @param {Field} field
 */
function ronField(form, slot, { label, hint }) {
  let sent = slot.tree ? written(slot.tree) : "";
  const input = h(
    "textarea",
    { class: "code", rows: 1, "aria-label": label, placeholder: hint, spellcheck: "false" },
    sent,
  );
  whenSettled(input, () => {
    if (input.value === sent) return;
    sent = input.value;
    mark(input, "");
    const value = sent.trim() ? raw(sent) : null;
    // Apart, since the value may be refused.
    form.act(slot, slot.open);
    form.act(
      slot,
      () => slot.change(value),
      (why) => mark(input, why),
    );
  });
  return input;
}

/**
 * Whether a value has the shape that its field shows.
 * @param {Tree} tree
 * @param {Field["type"]} type
 */
function suits({ text, list, raw = "" }, type) {
  if (type === "number") return NUMBER.test(raw);
  if (type === "flag") return raw === "true" || raw === "false";
  if (type === "kind") return KINDS.includes(raw);
  return (type === "names" ? list : text) !== undefined;
}

/** @param {Form} form @param {Slot} slot @param {Field} field @returns {Child} */
export function inputFor(form, slot, field) {
  const [{ tree }, { type, label, hint }] = [slot, field];
  if (type === "raw" || (tree && !suits(tree, type))) return ronField(form, slot, field);
  if (type === "names") return namesField(form, slot, field);
  if (type === "number") return numberField(form, slot, field);
  if (type === "kind") {
    const choose = (/** @type {string} */ kind) => form.act(slot, () => slot.change(kind ? raw(kind) : null));
    return select([["", hint ? `${hint} (the default)` : "The default"], ...KINDS], tree?.raw ?? "", choose, {
      "aria-label": label,
    });
  }
  if (type === "flag") {
    const box = h("input", { type: "checkbox", "aria-label": label, checked: tree?.raw === "true" });
    box.addEventListener("input", () =>
      form.act(slot, () => slot.change(box.checked || tree ? raw(String(box.checked)) : null)),
    );
    return box;
  }
  const common = { "aria-label": label, placeholder: hint, spellcheck: String(type === "prose") };
  // A one-line input would drop the line breaks.
  const isLong = type === "prose" || tree?.text?.includes("\n");
  const input = isLong
    ? h("textarea", { ...common, rows: 2 }, tree?.text)
    : h("input", { ...common, value: tree?.text, list: suggestions(field.from, form.roles) });
  return bind(form, slot, field, input);
}

/**
 * The slot of a value that is always replaced whole.
 * @param {Path} path
 * @param {Tree} tree
 * @returns {Slot}
 */
export const wholeSlot = (path, tree) => ({
  tree,
  path: () => path,
  has: () => true,
  open: () => [],
  change: (value) => (value ? [{ do: "set", path, value }] : []),
});
