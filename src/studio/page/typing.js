// Lets an author go on typing while the fields are drawn again.

const TEXT_FIELDS = ".edits :is(textarea, input:not([type]))";
/** How much of the text before the caret is looked for, when the text has changed on both sides of it. */
const CONTEXT = 40;

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextField */

const textFields = () => /** @type {TextField[]} */ ([...document.querySelectorAll(TEXT_FIELDS)]);
export const fieldInUse = () => textFields().find((field) => field === document.activeElement);

/** @type {KeyboardEvent[]} */
const held = [];
let holds = 0;

/** @param {KeyboardEvent} event */
export const isShortcut = ({ ctrlKey, metaKey, altKey }) => (ctrlKey || metaKey) && !altKey;

/** @param {KeyboardEvent} event */
function hold(event) {
  const isTyping = [...event.key].length === 1 || event.key === "Enter" || event.key === "Backspace";
  // Save and undo must not overtake the keys before them.
  if (!holds || !(isShortcut(event) ? /^[syz]$/i.test(event.key) : isTyping)) return;
  event.preventDefault();
  event.stopPropagation();
  held.push(event);
}
addEventListener("keydown", hold, true);

/** @param {KeyboardEvent} event */
function replay(event) {
  const [field, { key }] = [fieldInUse(), event];
  if (!(field ?? document.body).dispatchEvent(new KeyboardEvent("keydown", event)) || !field) return;
  // Nothing else both edits at the caret and tells the field's listeners.
  if (key === "Backspace") document.execCommand("delete");
  else document.execCommand("insertText", false, key === "Enter" ? "\n" : key);
}

/**
 * Keeps the keys that are typed during `task` for the field that has the focus after it.
 * @param {() => Promise<unknown>} task
 */
export async function holdingKeys(task) {
  holds++;
  try {
    await task();
  } finally {
    // One at a time, since a key may start another hold.
    holds--;
    while (!holds && held.length) held.splice(0, 1).forEach(replay);
  }
}

/**
 * Where a caret belongs in a text that has changed.
 * @param {number} caret
 * @param {string} old
 * @param {string} text
 */
function moved(caret, old, text) {
  const [before, after] = [old.slice(0, caret), old.slice(caret)];
  if (text.startsWith(before)) return caret;
  if (text.endsWith(after)) return text.length - after.length;
  const context = before.slice(-CONTEXT);
  const start = caret - context.length;
  const found = [text.lastIndexOf(context, start), text.indexOf(context, start)].filter((at) => at >= 0);
  const [nearest] = found.sort((a, b) => Math.abs(a - start) - Math.abs(b - start));
  return nearest === undefined ? Math.min(caret, text.length) : nearest + context.length;
}

/**
 * Gives a function that puts the focus and the caret back, if it can be sure which field they were in.
 * @param {boolean} isUndo Whether the field itself is expected to change.
 */
export function bookmark(isUndo) {
  const old = fieldInUse();
  if (!old) return () => {};
  const alike = () => textFields().filter(({ ariaLabel }) => ariaLabel === old.ariaLabel);
  const [{ value, selectionStart, scrollTop }, count, place] = [old, alike().length, alike().indexOf(old)];
  // A name that is half typed is not in the file yet.
  const isPending = old.matches(".chips input");
  return () => {
    const fields = alike();
    const same = fields.filter((field) => field.value === value);
    const isInPlace = fields.length === count && (isUndo || isPending || count === 1 || same.includes(fields[place]));
    const field = isInPlace ? fields[place] : same.length === 1 && same[0];
    if (!field) return;
    if (isPending) field.value = value;
    const caret = moved(selectionStart ?? 0, value, field.value);
    field.setSelectionRange(caret, caret);
    field.focus({ preventScroll: true });
    field.scrollTop = scrollTop;
  };
}
