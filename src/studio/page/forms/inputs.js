// The fields that hold one plain value, or a list of names.

import { chip, h, select } from "../dom.js";
import { raw, written } from "../trees.js";
import { offered, suggestions } from "./vocabulary.js";

const KINDS = ["Character", "Item", "Knowledge", "Topic", "Any", "Nobody"];

/**
 * Sends what is typed. An emptied field leaves the file only when the author leaves it, so that one that is typed anew
 * keeps its place among the comments.
 * @param {Form} form @param {Slot} slot @param {Field} field @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {(value: Tree | null) => void} [then]
 */
export function bind(form, slot, { type, isNeeded }, input, then) {
  const isText = type !== "number" && type !== "raw";
  let isLeft = false;
  const edits = () => {
    if (input.value === "" && isLeft && !isNeeded && input.validity.valid) return slot.change(null);
    if (!isText && input.value.trim() === "") return [];
    return slot.change(isText ? { text: input.value } : raw(input.value));
  };
  input.addEventListener("input", () => {
    isLeft = false;
    form.type(slot, edits, then);
  });
  input.addEventListener("change", () => {
    isLeft = true;
    input.value === "" && form.type(slot, edits, then);
  });
  return input;
}

/** @param {Form} form @param {Slot} slot @param {Field} field @returns {Child} */
export function inputFor(form, slot, field) {
  const { tree } = slot;
  const common = { "aria-label": field.label, placeholder: field.hint, spellcheck: String(field.type === "prose") };
  const fits = {
    number: tree?.raw !== undefined && !isNaN(Number(tree.raw)),
    flag: true,
    kind: KINDS.includes(tree?.raw ?? ""),
    names: tree?.list,
    raw: false,
  };
  const isAsWritten =
    field.type === "raw" ||
    (tree && !(field.type in fits ? fits[/** @type {keyof typeof fits} */ (field.type)] : tree.text !== undefined));
  if (isAsWritten) {
    return bind(
      form,
      slot,
      { ...field, type: "raw" },
      h("textarea", { ...common, class: "code", rows: 1 }, tree && written(tree)),
    );
  }
  switch (field.type) {
    case "names":
      return names(form, slot, field);
    case "kind":
      return select(
        [["", field.hint ? `${field.hint} (the default)` : "The default"], ...KINDS],
        tree?.raw ?? "",
        (kind) => form.type(slot, () => slot.change(kind ? raw(kind) : null)),
        { "aria-label": field.label },
      );
    case "flag": {
      const box = h("input", { type: "checkbox", "aria-label": field.label, checked: tree?.raw === "true" });
      box.addEventListener("input", () =>
        form.type(slot, () => slot.change(box.checked || tree ? raw(String(box.checked)) : null)),
      );
      return box;
    }
    case "number":
      return [
        bind(
          form,
          slot,
          field,
          h("input", { "aria-label": field.label, type: "number", step: "any", value: tree && Number(tree.raw) }),
        ),
        field.hint && h("small", {}, field.hint),
      ];
    case "prose":
      return bind(form, slot, field, h("textarea", { ...common, rows: 2 }, tree?.text));
    default:
      // A one-line input would drop the line breaks.
      return bind(
        form,
        slot,
        field,
        tree?.text?.includes("\n")
          ? h("textarea", common, tree.text)
          : h("input", { ...common, value: tree?.text, list: suggestions(field.from, form.roles) }),
      );
  }
}

/** @param {Form} form @param {Slot} slot @param {Field} field */
function names(form, slot, { label, from, hint }) {
  const items = slot.tree?.list ?? [];
  const input = h("input", {
    "aria-label": label,
    placeholder: (!items.length && hint) || "add…",
    list: suggestions(from, form.roles),
    spellcheck: "false",
  });
  const add = (/** @type {Path | undefined} */ focus) => {
    const text = input.value.trim();
    input.value = "";
    if (text) form.restructure(() => [...slot.open(), { do: "add", path: slot.path(), value: { text } }], focus);
  };
  input.addEventListener("change", () => add(document.activeElement === input ? slot.path() : undefined));
  input.addEventListener("keydown", (event) => event.key === "Enter" && add(slot.path()));
  // A name that is picked from the list, and not typed, is meant at once.
  input.addEventListener("input", (event) => {
    const isPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (isPicked && from && offered(from).includes(input.value)) add(slot.path());
  });
  const remove = (/** @type {number} */ index) =>
    form.restructure(() => [{ do: "remove", path: [...slot.path(), index] }]);
  return h(
    "div",
    { class: "chips" },
    items.map((item, index) => chip(item.text ?? written(item), () => remove(index))),
    input,
  );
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
  open: () => [],
  change: (value) => (value ? [{ do: "set", path, value }] : []),
});
