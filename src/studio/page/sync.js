// Keeps the page in step with the files: saving, undo, and changes that come from elsewhere.

import { ask, inTurn, onceInTurn } from "./api.js";
import { absorb, announce, loadWork, store, tell } from "./store.js";
import { fieldInUse, holdingKeys, isShortcut } from "./typing.js";

const POLL_MS = 700;

let listing = "";

/** @param {string[]} files */
function tellOfMerges(files) {
  if (!files.length) return;
  announce("message", `${files.join(", ")} changed outside the studio. Your edits were merged with that change.`);
}

async function poll({ isUndo = false } = {}) {
  const known = store.revisions;
  /**
   * @type {{revisions: Record<string, string | null>, listing: string, merged: string[], progress: number | null,
   *   status: Status}}
   */
  const now = await ask("status", { watch: Object.keys(known) });
  const files = Object.keys(known).filter((file) => known[file] !== now.revisions[file]);
  store.revisions = now.revisions;
  absorb(now);
  document.body.style.setProperty("--progress", now.progress === null ? '""' : `" ${Math.round(100 * now.progress)}%"`);
  if (now.listing !== listing) {
    ({ listing } = now);
    store.folder = await ask("folder");
    // A file that the work names may have come or gone.
    await loadWork();
    announce("status");
  }
  tellOfMerges(now.merged);
  if (files.length) announce("stale", { files, isUndo });
}

/** @param {"undo" | "redo"} op */
async function travel(op) {
  /** @type {{file: string | null}} */
  const { file } = await ask(op);
  if (file && !Object.hasOwn(store.revisions, file)) announce("message", `That changed ${file}.`);
  await poll({ isUndo: true });
}

async function save() {
  if (document.querySelector(".entry :invalid"))
    throw new Error("Nothing was saved, since a field of this form is not valid yet.");
  /** @type {{merged: string[]}} */
  const { merged } = await ask("save").finally(poll);
  tellOfMerges(merged);
  announce("saved");
}

export const actions = {
  undo: () => holdingKeys(() => inTurn(() => travel("undo"))).catch(tell),
  redo: () => holdingKeys(() => inTurn(() => travel("redo"))).catch(tell),
  save() {
    // Some of what is typed reaches the file only when its field is left.
    fieldInUse()?.dispatchEvent(new Event("settle"));
    return inTurn(save).catch(tell);
  },
};

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (!isShortcut(event)) return undefined;
  const { key, shiftKey, target } = event;
  // A search box keeps the browser's own undo.
  const isOwn = target instanceof Element && target.matches("input, textarea") && !target.closest(".edits");
  const history = { z: shiftKey ? actions.redo : actions.undo, y: actions.redo };
  return { s: actions.save, ...(isOwn ? {} : history) }[key.toLowerCase()];
}

export async function startSync() {
  const pollSoon = () => onceInTurn(poll, poll).catch(tell);
  await pollSoon();
  setInterval(pollSoon, POLL_MS);
  addEventListener("beforeunload", (event) => store.status.unsaved.length && event.preventDefault());
  addEventListener("keydown", (event) => {
    const action = shortcut(event);
    if (action) event.preventDefault();
    action?.();
  });
}
