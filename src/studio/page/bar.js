// The bar with the work's name, undo and save; and what must be said above every view.

import { ask, inTurn } from "./api.js";
import { button, counted, fill, h, select } from "./dom.js";
import { absorb, announce, go, link, store, tell } from "./store.js";
import { actions } from "./sync.js";

/** @param {HTMLElement} bar */
export function drawBar(bar) {
  const { main, status, folder, work } = store;
  const title = work.outlines[main]?.title || main || "Studio";
  const works = [...new Set([main, ...folder.works.map((one) => one.main)])].map((name) => [
    name,
    name || "Choose a work",
  ]);
  document.title = `${status.unsaved.length ? "• " : ""}${title} · Storyhelm`;
  // The buttons stay the same elements, so that a click is not lost to a change of status between press and release.
  if (!bar.firstChild) {
    fill(
      bar,
      h("div", { class: "title" }),
      h("span", { id: "saved", role: "status" }),
      button("Undo", actions.undo, { title: "Ctrl+Z" }),
      button("Redo", actions.redo, { title: "Ctrl+Shift+Z" }),
      button("Save", actions.save, { title: "Ctrl+S", class: "primary" }),
    );
  }
  const [undo, redo, save] = bar.querySelectorAll("button");
  [undo.disabled, redo.disabled, save.disabled] = [!status.can_undo, !status.can_redo, !status.unsaved.length];
  fill(
    bar.children[0],
    h("h1", {}, title),
    folder.works.length > 0 && select(works, main, (main) => go("", { main }), { "aria-label": "Work" }),
  );
  fill(
    bar.children[1],
    status.unsaved.length
      ? h("a", { href: link("changes") }, `${counted(status.unsaved.length, "file")} not saved`)
      : "All saved",
  );
}

/**
 * Goes back to a file as it is on disk.
 * @param {string} file
 * @param {boolean} keepCopy
 */
export const giveUp = (file, keepCopy) =>
  inTurn(async () => {
    /** @type {{copy: string | null, status: Status}} */
    const reply = await ask("give_up", { file, keep_copy: keepCopy });
    absorb(reply);
    announce("message", reply.copy ? `Your version is now in ${reply.copy}.` : "");
    announce("stale");
  }).catch(tell);

let latest = "";

/** @param {HTMLElement} banners @param {string} message It stays until it is dismissed, or another comes. */
export function drawBanners(banners, message = latest) {
  latest = message;
  const { files, outlines } = store.work;
  const broken = (/** @type {string} */ file) =>
    h(
      "div",
      { class: "banner broken" },
      h("span", {}, `${file} is not valid RON, so what it holds is missing from the forms and lists.`),
      h("a", { href: link("files", { file }) }, "Edit it as text"),
    );
  const conflict = (/** @type {string} */ file) =>
    h(
      "div",
      { class: "banner conflict" },
      h(
        "span",
        {},
        `${file} was changed outside the studio, where you have edited it too. It will not be overwritten.`,
      ),
      button("Keep mine as a copy", () => giveUp(file, true)),
      button(
        "Discard mine",
        () => confirm(`Discard every unsaved edit to ${file}? This cannot be undone.`) && giveUp(file, false),
      ),
    );
  fill(
    banners,
    store.status.conflicts.map(conflict),
    files.filter((file) => /\.ron$/i.test(file) && !outlines[file]).map(broken),
    latest !== "" &&
      h(
        "div",
        { class: "banner" },
        h("span", {}, latest),
        button("Dismiss", () => drawBanners(banners, "")),
      ),
  );
}
