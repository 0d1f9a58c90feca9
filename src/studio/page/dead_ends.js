// The search for a story's dead ends, which is too slow for every key, and so follows when typing pauses.

import { ask } from "./api.js";
import { absorb, store } from "./store.js";

let isSearching = false;

const state = () => JSON.stringify([store.main, store.work.files.map((file) => store.revisions[file])]);

/** One search runs at a time, and its result is dropped if the story has changed meanwhile. */
export async function seekDeadEnds() {
  if (isSearching || store.work.kind !== "story") return;
  const before = state();
  isSearching = true;
  /** @type {{diagnostics: Diagnostic[]}} */
  const reply = await ask("check", { main: store.main }).finally(() => (isSearching = false));
  if (state() === before) absorb(reply);
  else await seekDeadEnds();
}
