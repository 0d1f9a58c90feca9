// A list of names. It changes in place, so that the next key or click is not lost to a redrawn form.

import { chip, fill, h } from "../dom.js";
import { written } from "../trees.js";
import { offered, suggestions } from "./vocabulary.js";

/** @param {Form} form @param {Slot} slot @param {Field} field */
export function namesField(form, slot, { label, from, hint }) {
  const names = slot.tree?.list?.map((item) => item.text ?? written(item)) ?? [];
  const chips = h("span", { class: "names" });
  const input = h("input", { "aria-label": label, list: suggestions(from, form.roles), spellcheck: "false" });

  /** @param {number} index */
  function remove(index) {
    names.splice(index, 1);
    form.act(slot, () => [{ do: "remove", path: [...slot.path(), index] }]);
    draw();
  }
  function add() {
    const text = input.value.trim();
    input.value = "";
    if (!text) return;
    names.push(text);
    form.act(slot, () => [...slot.open(), { do: "add", path: slot.path(), value: { text } }]);
    draw();
  }
  function draw() {
    fill(
      chips,
      names.map((name, index) => chip(name, () => remove(index))),
    );
    input.placeholder = (!names.length && hint) || "add…";
  }

  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && add());
  input.addEventListener("settle", add);
  // Not when the field is only being drawn again, or the author has gone to another window.
  input.addEventListener("blur", () =>
    setTimeout(() => input.isConnected && document.activeElement !== input && add()),
  );
  // A name that is picked from the list, and not typed, is meant at once.
  input.addEventListener("input", (event) => {
    const isPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (isPicked && from && offered(from).includes(input.value)) add();
  });
  draw();
  return h("div", { class: "chips" }, chips, input);
}
