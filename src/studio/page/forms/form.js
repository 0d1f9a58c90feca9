// One entry as a form, whose every change goes to the file's draft.

import { inTurn, onceInTurn } from "../api.js";
import { fill, h, messageOf } from "../dom.js";
import { announce, change, listen, store, valuesAt } from "../store.js";
import { startsWith } from "../trees.js";
import { bookmark, holdingKeys } from "../typing.js";
import { recordFields } from "./record.js";

/**
 * @param {HTMLElement} holder
 * @param {{file: string, path: Path, revision: string | null}} draft Its revision follows the edits.
 * @param {Shape} shape
 * @param {Path} wanted A place within it to bring into view. @param {AbortSignal} signal
 */
export async function entryForm(holder, draft, shape, wanted, signal) {
  const { file, path } = draft;
  /** @type {Map<string, number>} */
  const pages = new Map();
  /** Turns every list on the way to `place` to its page, and gives an item of each page that is shown. */
  function turnTo(/** @type {Path} */ place = []) {
    place.forEach((step, depth) => typeof step === "number" && pages.set(JSON.stringify(place.slice(0, depth)), step));
    return [...pages].map(([list, index]) => [...JSON.parse(list), index]);
  }
  const { values, revision } = await inTurn(() => valuesAt(file, [path], turnTo(wanted)));
  draft.revision = revision;
  const element = h("form", { class: "entry edits", onsubmit: (/** @type {Event} */ event) => event.preventDefault() });
  /** @type {[Pick<Slot, "path">, HTMLElement][]} */
  let places = [];
  /** Counts the drawings, since a field of an earlier one may no longer stand at its path. */
  let drawing = 0;
  let bursts = 0;
  /** @type {WeakMap<Slot, string>} */
  const burstOf = new WeakMap();

  /** Gives a function that finds the notes of the innermost field that holds a place. */
  function notesFinder() {
    const byPath = new Map(places.map(([slot, notes]) => [slot.path().join("\n"), notes]));
    /** @param {Path} place @returns {HTMLElement | undefined} */
    const find = (place) => byPath.get(place.join("\n")) ?? (place.length ? find(place.slice(0, -1)) : undefined);
    return find;
  }
  const notesAt = (/** @type {Path} */ place) => notesFinder()(place);

  let shown = "";
  function showDiagnostics() {
    const own = store.diagnostics.filter((one) => one.file === file && startsWith(one.path, path));
    // Most keys change none of them, and a long form is slow to lay out.
    const all = `${drawing} ${own.map((one) => one.path + one.message)}`;
    if (shown === all) return;
    shown = all;
    const find = notesFinder();
    places.forEach(([, notes]) => notes.firstChild && fill(notes));
    for (const { severity, message, path: place } of own) {
      const notes = find(place);
      // An item on another page of a long list has no place of its own, and many such would bury the form.
      if (notes && notes.childElementCount < 3) notes.append(h("p", { class: severity }, message));
    }
  }

  /** @param {Pick<Slot, "path">} slot @param {unknown} error @param {(why: string) => void} [onRefusal] */
  function refuse(slot, error, onRefusal) {
    if (messageOf(error).includes("since this page read it")) {
      announce("message", messageOf(error));
      announce("stale");
    }
    shown = "";
    if (onRefusal) onRefusal(messageOf(error));
    else notesAt(slot.path())?.replaceChildren(h("p", { class: "error" }, messageOf(error)));
  }

  /** @param {Tree | null} tree @param {Path} [focus] */
  function draw(tree, focus) {
    if (!tree) throw new Error("This entry is no longer in its file.");
    const own = ++drawing;
    const restore = bookmark(false);
    places = [];
    /** @type {Form} */
    const form = {
      roles: [],
      pages,
      place: (path) => ({ file, path }),
      notes(slot) {
        const notes = h("div", { class: "notes" });
        places.push([slot, notes]);
        return notes;
      },
      type(slot, edits, then) {
        const burst = burstOf.get(slot) ?? `${revision} ${bursts++}`;
        burstOf.set(slot, burst);
        onceInTurn(slot, async () => {
          const made = own === drawing ? edits() : [];
          const reply = made.length ? await change("edit", draft, { edits: made, show: slot.path(), burst }) : null;
          if (reply) then?.(reply.value);
        }).catch((error) => refuse(slot, error));
      },
      act(slot, edits, onRefusal) {
        const send = () => change("edit", draft, { edits: edits(), show: slot.path() });
        inTurn(async () => own === drawing && send()).catch((error) => refuse(slot, error, onRefusal));
      },
      restructure(edits, focus) {
        const send = async () => {
          if (own !== drawing) return;
          draw((await change("edit", draft, { edits: edits(), show: path, near: turnTo(focus) })).value, focus);
        };
        holdingKeys(() => inTurn(send)).catch((error) => refuse({ path: () => path }, error));
      },
    };
    fill(element, form.notes({ path: () => path }), recordFields(form, path, tree, shape));
    showDiagnostics();
    if (focus) enter(focus);
    else restore();
  }

  /**
   * Puts the caret at the end of the text at `place`, or of the first within it.
   * @param {Path} place
   */
  function enter(place) {
    const around = notesAt(place)?.parentElement;
    const field = around?.querySelector(around.matches(".beat") ? "textarea" : "input:not([type]), textarea");
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    field.setSelectionRange(field.value.length, field.value.length);
    field.focus();
  }

  draw(values[0]);
  fill(holder, element);
  if (wanted.length > path.length) enter(wanted);
  listen("diagnostics", showDiagnostics, signal);
}
