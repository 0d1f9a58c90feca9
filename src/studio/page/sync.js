// Keeps the page in step with the files: saving, undo, and changes that come from elsewhere.

import { ask, inTurn, onceInTurn } from "./api.js";
import { absorb, announce, loadWork, store, tell } from "./store.js";

const POLL_MS = 700;

let listing = "";

/** @param {string[]} files */
function tellOfMerges(files) {
  if (!files.length) return;
  announce("message", `${files.join(", ")} changed outside the studio. Your edits were merged with that change.`);
}

async function poll() {
  const known = store.revisions;
  /**
   * @type {{revisions: Record<string, string | null>, listing: string, merged: string[], progress: number | null,
   *   status: Status}}
   */
  const now = await ask("status", { watch: Object.keys(known) });
  const hasChanged = Object.keys(known).some((file) => known[file] !== now.revisions[file]);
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
  if (hasChanged) announce("stale");
}

/** @param {"undo" | "redo"} op */
async function travel(op) {
  /** @type {{file: string | null}} */
  const { file } = await ask(op);
  if (file && !Object.hasOwn(store.revisions, file)) announce("message", `That changed ${file}.`);
  await poll();
}

async function save() {
  /** @type {{merged: string[]}} */
  const { merged } = await ask("save").finally(poll);
  tellOfMerges(merged);
  announce("saved");
}

export const actions = {
  undo: () => inTurn(() => travel("undo")).catch(tell),
  redo: () => inTurn(() => travel("redo")).catch(tell),
  save() {
    // A field that has been emptied is taken out of the file when it is left.
    document.querySelector(".entry :is(input, textarea):focus")?.dispatchEvent(new Event("change"));
    return inTurn(save).catch(tell);
  },
};

/** @param {KeyboardEvent} event */
function shortcut({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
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
