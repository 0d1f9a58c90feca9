// What the views share: the folder, the work in hand and how it stands.

import { ask } from "./api.js";
import { messageOf } from "./dom.js";

/** @type {Work} */
const NO_WORK = { kind: "", files: [], outlines: {}, revisions: {}, glossary: null };

export const store = {
  /** @type {Folder} */
  folder: { root: "", files: [], is_whole: true, works: [], examples: [] },
  /** The main file of the work in hand, or nothing. */
  main: "",
  work: NO_WORK,
  /** @type {Diagnostic[]} */
  diagnostics: [],
  /** @type {Status} */
  status: { unsaved: [], conflicts: [], can_undo: false, can_redo: false },
  /**
   * Of each file that is shown, as the page last knew it.
   * @type {Record<string, string | null>}
   */
  revisions: {},
  /** The id whose uses were last looked at, which rule builders start from. */
  term: "",
};

/** @typedef {"status" | "diagnostics" | "edited" | "saved" | "outline" | "stale" | "message"} Topic */
const events = new EventTarget();

/** @param {Topic} topic @param {unknown} [detail] */
export const announce = (topic, detail) => events.dispatchEvent(new CustomEvent(topic, { detail }));

/**
 * Shows a refusal above the view.
 * @param {unknown} error
 */
export const tell = (error) => announce("message", messageOf(error));

/** @param {Topic} topic @param {(detail: never) => unknown} listener @param {AbortSignal} [signal] */
export const listen = (topic, listener, signal) =>
  events.addEventListener(topic, (event) => listener(/** @type {CustomEvent<never>} */ (event).detail), { signal });

/**
 * Takes in whatever a reply says of how things stand.
 * @param {{status?: Status, diagnostics?: Diagnostic[] | null}} reply
 */
export function absorb({ status, diagnostics }) {
  if (status && JSON.stringify(status) !== JSON.stringify(store.status)) {
    store.status = status;
    announce("status");
  }
  if (diagnostics) {
    store.diagnostics = diagnostics;
    announce("diagnostics");
  }
}

export const hasErrors = () => store.diagnostics.some(({ severity }) => severity === "error");

let loads = 0;

/** Out of turn it holds up no typing, but its diagnostics may be older than those in hand. */
export async function loadWork({ isInTurn = true } = {}) {
  const [{ main }, own] = [store, ++loads];
  /** @type {Work & {diagnostics: Diagnostic[]}} */
  const work = main ? await ask("work", { main }) : { ...NO_WORK, diagnostics: [] };
  if (!isInTurn && own !== loads) return;
  store.work = work;
  if (isInTurn) {
    Object.assign(store.revisions, work.revisions);
    absorb(work);
  }
  announce("outline");
}

/**
 * Changes a draft, and gives the reply. It must be called in turn.
 * @param {"edit" | "set_text"} op @param {{file: string, revision: string | null}} draft Its revision is moved on.
 * @param {object} fields
 */
export async function change(op, draft, fields) {
  /** @type {{revision: string, value: Tree | null, status: Status, diagnostics: Diagnostic[] | null}} */
  const reply = await ask(op, { main: store.main || null, file: draft.file, revision: draft.revision, ...fields });
  store.revisions[draft.file] = draft.revision = reply.revision;
  absorb(reply);
  announce("edited");
  return reply;
}

/**
 * @param {string} file
 * @param {Path[]} paths
 * @param {Path[]} [near] With this, only the rules near these items are read.
 * @returns {Promise<{values: (Tree | null)[], revision: string}>}
 */
export const valuesAt = (file, paths, near) => ask("values", { main: store.main, file, paths, near });

/**
 * The items of one of the work's lists, from all of its files.
 * @param {string} list
 * @returns {Entry[]}
 */
export const entries = (list) =>
  Object.entries(store.work.outlines).flatMap(([file, { lists }]) =>
    (lists[list] ?? []).map(
      (id, index) => /** @type {Entry} */ ({ file, path: [list, index], id: id ?? `number ${index + 1}` }),
    ),
  );

/** @param {string[]} kinds */
export const objectsOf = (...kinds) => store.work.glossary?.objects.filter(({ kind }) => kinds.includes(kind)) ?? [];

/**
 * An object as people read it.
 * @param {string} id
 */
export const nameOf = (id) => store.work.glossary?.objects.find((object) => object.id === id)?.name ?? id;

/**
 * The address of a view of the work in hand.
 * @param {string} view
 * @param {Params} params
 */
export function link(view, params = {}) {
  const given = Object.entries({ main: store.main, ...params }).filter(([, value]) => value);
  return `#${view}?${new URLSearchParams(/** @type {string[][]} */ (given))}`;
}

/** @param {string} view @param {Params} [params] */
export const go = (view, params) => void (location.hash = link(view, params));

/**
 * The address of the form for a place in a file.
 * @param {{file: string, path: Path}} place
 */
export const formLink = ({ file, path }) => link("edit", { list: String(path[0]), file, path: JSON.stringify(path) });

/**
 * Gives a function that keeps one value for each work, for as long as the page is open.
 * @template T
 * @param {() => T} first @returns {() => T}
 */
export function keptByWork(first) {
  const kept = new Map();
  return () => kept.get(store.main) ?? kept.set(store.main, first()).get(store.main);
}
