// Which entry of a list is shown, and the ways to add, duplicate and delete one.

import { inTurn } from "../api.js";
import { button, h, oneClickButton, select } from "../dom.js";
import { freshEffect } from "../forms/effects.js";
import { offered } from "../forms/vocabulary.js";
import { announce, change, entries, formLink, link, loadWork, store, tell, valuesAt } from "../store.js";
import { packed } from "../trees.js";

/** @type {{address: string, entry: Entry, count: number} | undefined} */
let shown;
addEventListener("hashchange", () => (shown = undefined));

/** @param {string} list @param {string} file */
const inFile = (list, file) => entries(list).filter((entry) => entry.file === file);

/**
 * Notes the entry whose form is shown, under its latest id.
 * @param {Entry} entry
 */
export function remember(entry) {
  shown = { address: location.hash, entry, count: inFile(entry.path[0], entry.file).length };
}

/**
 * The entry that the address names. If the files have changed under its form, it is followed by its id, and is
 * never taken for another.
 * @param {string} list @param {string | undefined} file @param {string | number} index
 */
export function entryToShow(list, file, index) {
  if (shown?.address !== location.hash) return inFile(list, file ?? "")[Number(index)] ?? entries(list).at(0);
  const { entry, count } = shown;
  const own = inFile(list, entry.file);
  const [inPlace, named] = [own.at(entry.path[1]), own.find(({ id }) => id === entry.id)];
  return inPlace?.id === entry.id ? inPlace : (named ?? (own.length === count ? inPlace : undefined));
}

/**
 * Changes the list itself, and then shows the entry at `path`.
 * @param {string} file
 * @param {Edit[]} edits
 * @param {Path} path
 */
const reshape = (file, edits, path) =>
  inTurn(async () => {
    await change("edit", { file, revision: store.revisions[file] }, { edits, show: path, near: [] });
    await loadWork();
    shown = undefined;
    const address = formLink({ file, path });
    if (address === location.hash) announce("stale");
    else location.hash = address;
  }).catch(tell);

/** @param {string} list @param {Shape} shape @param {Entry} [beside] */
export function newEntry(list, shape, beside) {
  const holders = Object.keys(store.work.outlines).filter((file) => store.work.outlines[file].lists[list]);
  const id = h("input", { placeholder: `New ${shape.noun}`, "aria-label": `New ${shape.noun}`, required: true });
  const files = select(holders.length ? holders : [store.main], beside?.file, () => {}, {
    "aria-label": "File",
    hidden: holders.length < 2,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const [room] = offered("rooms");
    /** @type {[string, Tree][]} */
    const needed =
      list === "actions"
        ? [["effect", freshEffect()]]
        : store.work.kind === "story" && room
          ? [["room", { text: room }]]
          : [];
    const value = packed([["id", { text: id.value.trim() }], ...needed, ...(shape.fresh?.() ?? [])], shape);
    void reshape(
      files.value,
      [{ do: "add", path: [list], value }],
      [list, store.work.outlines[files.value]?.lists[list]?.length ?? 0],
    );
  };
  return h("form", { class: "row", onsubmit }, files, id, h("button", {}, "Add"));
}

/** @param {Entry} entry @param {Shape} shape */
export function heading({ file, path, id }, shape) {
  const [list, index] = path;
  const duplicate = async () => {
    const [[tree], ids] = [
      (await inTurn(() => valuesAt(file, [path], []))).values,
      entries(list).map((other) => other.id),
    ];
    let number = 2;
    while (ids.includes(`${id}_${number}`)) number++;
    const copy = [list, index + 1];
    await reshape(
      file,
      [
        { do: "duplicate", path },
        { do: "set", path: tree?.fields ? [...copy, "id"] : copy, value: { text: `${id}_${number}` } },
      ],
      copy,
    );
  };
  return h(
    "div",
    { class: "heading" },
    h("h2", {}, id, h("small", {}, ` ${shape.noun} in `, h("a", { href: link("files", { file }) }, file))),
    h("a", { class: "button", href: link("rules", { term: id }) }, "Uses"),
    button("Duplicate", duplicate),
    oneClickButton("Delete", () => reshape(file, [{ do: "remove", path }], [list, Math.max(0, index - 1)])),
  );
}
