// Structs and lists of them.

import { button, fill, h, oneClickButton, pager, select } from "../dom.js";
import { fieldOf, packed, unpacked } from "../trees.js";
import { copy, pasteButton } from "./clipboard.js";
import { effectsField } from "./effects.js";
import { inputFor } from "./inputs.js";
import { linesField } from "./lines.js";
import { ruleField } from "./rule.js";

const ITEMS_A_PAGE = 20;

/**
 * The slot of each field. A record in short form is written out in full when it is given a field that needs that.
 * @param {Path} path @param {Tree} tree @param {Shape} shape
 */
function slotsOf(path, tree, shape) {
  const values = new Map(unpacked(tree, shape));
  let short = tree.fields ? [] : (shape.short ?? []);
  /** @param {string} key @returns {Slot} */
  const slot = (key) => ({
    tree: values.get(key),
    has: () => values.has(key),
    path: () => (!short.includes(key) ? [...path, key] : short.length > 1 ? [...path, short.indexOf(key)] : path),
    open() {
      if (!short.length || short.includes(key)) return [];
      const keys = short;
      short = [];
      return [{ do: "label", path, keys }];
    },
    change(value) {
      if (!value && !values.delete(key)) return [];
      const first = this.open();
      if (value) values.set(key, value);
      return [...first, value ? { do: "set", path: this.path(), value } : { do: "remove", path: this.path() }];
    },
  });
  return { slot, values };
}

/** @param {Form} outer @param {Path} path @param {Tree} tree @param {Shape} shape @returns {HTMLElement} */
export function recordFields(outer, path, tree, shape) {
  const { slot, values } = slotsOf(path, tree, shape);
  const declared = fieldOf(tree, "roles")?.list?.flatMap(({ text }) => text ?? []) ?? [];
  const form = { ...outer, roles: [...outer.roles, ...(shape.roles ?? []), ...declared] };
  const known = shape.fields.flatMap(({ key, type }) => (type === "effects" ? [key, "effects"] : key));
  /** @type {Field[]} */
  const fields = [
    ...shape.fields,
    ...[...values.keys()]
      .filter((key) => !known.includes(key))
      .map((key) => /** @type {Field} */ ({ key, label: key, type: "raw" })),
  ];

  /** @param {Field} field */
  function row(field) {
    const own = slot(field.type === "effects" && values.has("effects") ? "effects" : field.key);
    const makers = { list: listField, record: nestedRecord, rule: ruleField, lines: linesField, effects: effectsField };
    const make = field.type in makers ? makers[/** @type {keyof typeof makers} */ (field.type)] : inputFor;
    return h(
      "div",
      {
        class: `field is-${field.type} ${field.phrase ?? ""}`,
        role: "group",
        "aria-label": field.label,
        "data-key": field.key,
      },
      h("span", { class: "label" }, field.label),
      h("div", { class: "control" }, make(form, own, field), form.notes(own)),
    );
  }

  let hidden = fields.filter(({ key, isRare }) => isRare && !values.has(key));
  const more = h("div", { class: "more" });
  const offerMore = () =>
    fill(
      more,
      hidden.length > 0 &&
        select(
          [["", "More fields…"], ...hidden.map(({ key, label }) => [key, label])],
          "",
          (key) => {
            more.before(...hidden.filter((field) => field.key === key).map(row));
            hidden = hidden.filter((field) => field.key !== key);
            offerMore();
          },
          { "aria-label": "More fields" },
        ),
    );
  return h(
    "div",
    { class: `record of-${shape.noun.replaceAll(" ", "-")}` },
    fields.filter((field) => !hidden.includes(field)).map(row),
    offerMore(),
  );
}

/** @param {Form} form @param {Slot} slot @param {Field} field */
function nestedRecord(form, slot, { shape }) {
  const remove = button("Remove", () => form.restructure(() => [{ do: "remove", path: slot.path() }]), {
    class: "quiet",
  });
  return (
    shape &&
    h(
      "div",
      { class: "item" },
      recordFields(form, slot.path(), slot.tree ?? { fields: [] }, shape),
      h("div", { class: "tools" }, remove),
    )
  );
}

/** @param {Form} form @param {Slot} slot @param {Field} field */
function listField(form, slot, { shape }) {
  if (!shape) return null;
  const [items, key] = [slot.tree?.list ?? [], JSON.stringify(slot.path())];
  /** @param {Tree} value */
  const add = (value) =>
    form.restructure(() => [...slot.open(), { do: "add", path: slot.path(), value }], [...slot.path(), items.length]);
  /** @param {Tree} item @param {number} index */
  const card = (item, index) => {
    const path = [...slot.path(), index];
    return h(
      "div",
      { class: "item" },
      form.notes({ path: () => path }),
      recordFields(form, path, item, shape),
      h(
        "div",
        { class: "tools" },
        button("Copy", () => copy(form.place(path), shape), { class: "quiet", title: `Copy this ${shape.noun}` }),
        oneClickButton("Remove", () => form.restructure(() => [{ do: "remove", path }]), {
          class: "quiet",
          title: `Remove this ${shape.noun}`,
        }),
      ),
    );
  };
  const page = Math.floor(Math.min(form.pages.get(key) ?? 0, Math.max(items.length - 1, 0)) / ITEMS_A_PAGE);
  const shown = items.slice(page * ITEMS_A_PAGE, (page + 1) * ITEMS_A_PAGE);
  // What has been typed is known only to the server, so a turned page is drawn from there.
  const turn = (/** @type {number} */ to) => {
    form.pages.set(key, to * ITEMS_A_PAGE);
    form.restructure(() => []);
  };
  return [
    pager(items.length, ITEMS_A_PAGE, page, turn),
    shown.map((item, index) => card(item, page * ITEMS_A_PAGE + index)),
    h(
      "div",
      { class: "row" },
      button(`Add ${shape.noun}`, () => add(packed(shape.fresh?.() ?? [], shape))),
      pasteButton(shape, add),
    ),
  ];
}
