// Shows the view that the address names, and keeps it in step with the files.

import { ask, inTurn, nextView, onceInTurn } from "./api.js";
import { drawBanners, drawBar } from "./bar.js";
import { fill, h, refusal } from "./dom.js";
import { drawMenu, viewCalled } from "./menu.js";
import { drawProblems } from "./problems.js";
import { absorb, announce, listen, loadWork, store, tell } from "./store.js";

const POLL_MS = 700;
/** The outline is read again once typing has paused for this long. */
const PAUSE_MS = 400;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));


/** @type {{stamps: Record<string, string | null>, listing: string}} */
let seen = { stamps: {}, listing: "" };
let isOutlineStale = false;

function address() {
  const [name, query] = location.hash.slice(1).split("?");
  return { name, params: /** @type {Params} */ (Object.fromEntries(new URLSearchParams(query))) };
}

/** @param {boolean} isAgain Whether the same view is drawn again, from files that have changed. */
async function show(isAgain) {
  const signal = nextView();
  const { name, params } = address();
  const [root, scrolled] = [h("div"), isAgain ? part("view").scrollTop : 0];
  try {
    const main = params.main ?? (!name && store.folder.works.length === 1 ? store.folder.works[0].main : "");
    await inTurn(async () => {
      if (isAgain || isOutlineStale || main !== store.main) {
        [store.main, isOutlineStale] = [main, false];
        await loadWork();
      }
    });
    if (signal.aborted) return;
    const [shownName, view] = viewCalled(name);
    fill(part("view"), root).dataset.view = shownName;
    drawMenu(part("menu"), shownName, params);
    drawBar(part("bar"), actions);
    onceInTurn(poll, poll).catch(tell);
    await view(root, params, signal);
    part("view").scrollTop ||= scrolled;
  } catch (error) {
    if (!signal.aborted) fill(part("view"), refusal(error));
  }
}

/** @param {string[]} written The files that the page itself has just saved. */
async function poll(written = []) {
  const watch = [...store.work.files, address().params.file].filter(Boolean);
  /** @type {typeof seen & {merged: string[], progress: number | null, status: Status}} */
  const now = await ask("status", { watch });
  const isChanged = (/** @type {string} */ file) => Object.hasOwn(seen.stamps, file) && seen.stamps[file] !== now.stamps[file];
  const [changed, isListNew] = [Object.keys(now.stamps).filter((file) => isChanged(file) && !written.includes(file)), now.listing !== seen.listing];
  seen = now;
  absorb(now);
  document.body.style.setProperty("--progress", now.progress === null ? '""' : `" ${Math.round(100 * now.progress)}%"`);
  if (isListNew) {
    store.folder = await ask("folder");
    await loadWork();
    announce("status");
  }
  tellOfMerges(now.merged);
  if (changed.length || now.merged.length) announce("stale");
}

/** @param {string[]} files */
const tellOfMerges = (files) =>
  files.length && announce("message", `${files.join(", ")} changed outside the studio. Your edits were merged with that change.`);

/** @param {() => Promise<unknown>} task */
const reported = (task) => inTurn(task).catch(tell);

/** @param {"undo" | "redo"} op */
const travel = (op) =>
  reported(async () => {
    /** @type {{file: string | null, status: Status}} */
    const reply = await ask(op);
    absorb(reply);
    if (reply.file && !store.work.files.includes(reply.file)) announce("message", `That changed ${reply.file}.`);
    announce("stale");
  });

const actions = {
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  save() {
    // A field that has been emptied is taken out of the file when it is left.
    document.activeElement?.dispatchEvent(new Event("change"));
    return reported(async () => {
      await poll();
      const { unsaved } = store.status;
      /** @type {{merged: string[]}} */
      const { merged } = await ask("save").finally(() => poll(unsaved));
      if (tellOfMerges(merged)) announce("stale");
    });
  },
};

let pause = 0;
listen("edited", () => {
  isOutlineStale = true;
  clearTimeout(pause);
  pause = setTimeout(() => loadWork({ isInTurn: false }).catch(tell), PAUSE_MS);
});
listen("stale", () => show(true));
listen("status", () => (drawBar(part("bar"), actions), drawBanners(part("banners"))));
listen("message", (message) => drawBanners(part("banners"), message));
listen("diagnostics", () => drawProblems(part("problems")));
addEventListener("hashchange", () => show(false));
addEventListener("beforeunload", (event) => store.status.unsaved.length && event.preventDefault());
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  // A search box or a question keeps the browser's own undo.
  const isOwn = event.target instanceof Element && event.target.matches("input, textarea") && !event.target.closest(".edits");
  const action = key === "s" ? actions.save : isOwn ? null : key === "y" || (key === "z" && event.shiftKey) ? actions.redo : key === "z" && actions.undo;
  if (action) {
    event.preventDefault();
    void action();
  }
});

await reported(poll);
await show(false);
setInterval(() => onceInTurn(poll, () => poll().catch(tell)), POLL_MS);
