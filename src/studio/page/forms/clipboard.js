// Copy and paste of rules, effects, goals and the like, between any two forms.

import { inTurn } from "../api.js";
import { button } from "../dom.js";
import { valuesAt } from "../store.js";
import { fieldOf, packed, unpacked } from "../trees.js";

/** @type {{noun: string, fields: [string, Tree][]} | undefined} */
let held;

/** @param {HTMLButtonElement} paste */
const offer = (paste) => (paste.hidden = paste.dataset.paste !== held?.noun);

/** @param {{file: string, path: Path}} place @param {Shape} shape */
export const copy = ({ file, path }, shape) =>
  inTurn(async () => {
    const owner = path.slice(0, -2);
    const around = ["when", "intent", "roles"].map((key) => [...owner, key]);
    const [item, gate, intent, roles] = (await valuesAt(file, [path, ...around])).values;
    const fields = new Map(unpacked(item ?? {}, shape));
    // A rule takes along what it had from the place where it stood, so that it means the same in the next.
    if (shape.noun === "rule" && fields.has("wants") && gate?.text) {
      const conditions = [gate.text, fields.get("when")?.text].flatMap((text) => text || []);
      const guarded = (/** @type {string} */ text) =>
        conditions.length > 1 && /\bor\b/i.test(text) ? `(${text})` : text;
      fields.set("when", { text: conditions.map(guarded).join(" and ") });
      if (roles?.list) fields.set("roles", { list: [...roles.list, ...(fields.get("roles")?.list ?? [])] });
    } else if (shape.noun === "rule" && intent) {
      fields.set("wants", intent);
    }
    held = { noun: shape.noun, fields: [...fields] };
    document.querySelectorAll("button").forEach((paste) => paste.dataset.paste && offer(paste));
  });

/**
 * It is shown while something that fits is held.
 * @param {Shape} shape
 * @param {(value: Tree) => unknown} add
 */
export function pasteButton(shape, add) {
  const paste = button(
    `Paste ${shape.noun}`,
    () => {
      const fields = held?.fields.filter(([key]) => shape.fields.some((field) => field.key === key)) ?? [];
      const lacking = shape.fresh?.().filter(([key]) => !fieldOf({ fields }, key)) ?? [];
      add(packed([...fields, ...lacking], shape));
    },
    { "data-paste": shape.noun },
  );
  offer(paste);
  return paste;
}
