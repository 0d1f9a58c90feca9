// Dialogue: lines with their speakers, and the slots for mix-ins.

import { button, h, oneClickButton, select } from "../dom.js";
import { fieldOf } from "../trees.js";
import { wholeSlot } from "./inputs.js";
import { offered, suggestions } from "./vocabulary.js";

/** @param {string} mood @returns {Tree} */
const slotIn = (mood) => ({ name: "Slot", items: [{ text: mood }] });

/**
 * A `Line(...)` keeps its id.
 * @param {string} speaker
 * @param {string} text
 * @param {Tree} [old]
 * @returns {Tree}
 */
function line(speaker, text, old) {
  if (!old?.fields) return speaker ? { items: [{ text: speaker }, { text }] } : { text };
  const fields = new Map(old.fields).set("speaker", { text: speaker }).set("text", { text });
  return { name: old.name, fields: [...fields].filter(([key]) => key !== "speaker" || speaker) };
}

/** @param {Form} form @param {Slot} slot @param {Tree} old */
function controls(form, slot, old) {
  if (old.name === "Slot") {
    const mood = old.items?.[0]?.text ?? "";
    const moods = select(
      [...new Set([...offered("moods"), mood])],
      mood,
      () => form.type(slot, () => slot.change(slotIn(moods.value))),
      { "aria-label": "Mood" },
    );
    return h("span", { class: "slot" }, "A plot point may be mixed in here, in the mood ", moods);
  }
  const [who, words] = old.items ?? (old.fields ? [fieldOf(old, "speaker"), fieldOf(old, "text")] : [undefined, old]);
  /** @type {() => void} */
  const oninput = () => form.type(slot, () => slot.change(line(speaker.value.trim(), text.value, old)));
  const speaker = h("input", {
    "aria-label": "Speaker",
    placeholder: "narration",
    value: who?.text,
    list: suggestions("speakers", form.roles),
    oninput,
  });
  const text = h(
    "textarea",
    { "aria-label": "Line", rows: 1, placeholder: "Words, with markup such as {responder} or {Well|Oh}", oninput },
    words?.text,
  );
  return [speaker, text];
}

/** @param {Form} form @param {Slot} slot */
export function linesField(form, slot) {
  const items = slot.tree?.list ?? [];
  const at = (/** @type {number} */ index) => [...slot.path(), index];
  /** @param {Tree} value */
  const add = (value) => form.restructure(() => [{ do: "add", path: slot.path(), value }], [...at(items.length)]);
  /** @param {Tree} item @param {number} index */
  const row = (item, index) => {
    const own = wholeSlot(at(index), item);
    return h(
      "div",
      { class: "beat" },
      controls(form, own, item),
      button("↑", () => form.restructure(() => [{ do: "swap", path: at(index - 1) }]), {
        class: "quiet",
        disabled: index === 0,
        "aria-label": "Move up",
      }),
      oneClickButton("×", () => form.restructure(() => [{ do: "remove", path: at(index) }]), {
        class: "quiet",
        "aria-label": "Remove line",
      }),
      form.notes(own),
    );
  };
  const speaker = ["speaker", "initiator", "giver"].find((role) => form.roles.includes(role)) ?? "";
  return [
    items.map(row),
    h(
      "div",
      { class: "row" },
      button("Add line", () => add(line(speaker, ""))),
      form.roles.includes("initiator") && button("Add slot", () => add(slotIn(offered("moods")[0]))),
    ),
  ];
}
