// A condition, changes or intents: typed or put together from the vocabulary, and read back as a sentence.

import { button, fill, h } from "../dom.js";
import { sentence } from "../sentences.js";
import { store } from "../store.js";
import { builder, pointSpelt } from "./builder.js";
import { bind } from "./inputs.js";
import { offered } from "./vocabulary.js";

const MOST_COMPLETIONS = 8;

/** @param {string} start @param {string[]} roles @param {boolean} isArgument */
function completions(start, roles, isArgument) {
  const { glossary } = store.work;
  const words = !glossary
    ? offered("plot_points").map(pointSpelt)
    : isArgument
      ? [...roles, "anyone", ...glossary.objects.map(({ spelt }) => spelt)]
      : glossary.predicates.map(({ spelt }) => `${spelt}(`);
  return words
    .filter((word) => word !== start && word.toLowerCase().startsWith(start.toLowerCase()))
    .slice(0, MOST_COMPLETIONS);
}

/** @param {Form} form @param {Slot} slot @param {Field} field */
export function ruleField(form, slot, field) {
  const phrase = field.phrase ?? "condition";
  const placeholder = { condition: "always", changes: "nothing", intents: "nothing" }[phrase];
  const input = h(
    "textarea",
    { class: "code", rows: 1, "aria-label": field.label, spellcheck: "false", placeholder },
    slot.tree?.text,
  );
  const [read, offers, building] = [h("div"), h("div", { class: "completions" }), h("div")];
  const show = (/** @type {Tree | null | undefined} */ tree) =>
    fill(read, Boolean(tree?.text && tree.reads) && sentence(phrase, tree?.reads));
  show(slot.tree);
  bind(form, slot, field, input, show);

  /** @param {string} text @param {number} from @param {number} to */
  const put = (text, from, to) => {
    input.focus();
    input.setRangeText(text, from, to, "end");
    input.dispatchEvent(new Event("input"));
  };
  input.addEventListener("input", () => {
    const [before, end] = [input.value.slice(0, input.selectionStart), input.selectionStart];
    const start = before.match(/[\p{L}\p{N}_]+$/u)?.[0] ?? "";
    const words = start ? completions(start, form.roles, /[\p{L}\p{N}_`]\([^()]*$/u.test(before)) : [];
    // On pressing, and not on the click, so that the text keeps the focus.
    const offer = (/** @type {string} */ word) =>
      h(
        "button",
        {
          type: "button",
          tabindex: -1,
          onmousedown: (/** @type {Event} */ event) => {
            event.preventDefault();
            put(word, end - start.length, end);
          },
        },
        word,
      );
    fill(offers, words.map(offer));
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    offers.firstChild?.dispatchEvent(new MouseEvent("mousedown"));
  });
  input.addEventListener("blur", () => fill(offers));

  const append = (/** @type {string} */ part) => {
    const old = input.value.trim();
    const joined =
      phrase !== "condition" ? `${old}, ${part}` : /\bor\b/i.test(old) ? `(${old}) and ${part}` : `${old} and ${part}`;
    put(old ? joined : part, 0, input.value.length);
    fill(building);
    fill(offers);
  };
  const pick = button("Pick…", () => fill(building, !building.firstChild && builder(phrase, form.roles, append)), {
    title: "Add a part from the vocabulary",
  });
  return [h("div", { class: "rule" }, input, pick, offers), building, read];
}
