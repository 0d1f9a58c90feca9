// The entries of one list, the form of the one that is chosen, and its preview.

import { inTurn } from "../api.js";
import { button, fill, h, note, paged, refusal, searchBox, select } from "../dom.js";
import { freshEffect } from "../forms/effects.js";
import { entryForm } from "../forms/form.js";
import { listsOf } from "../forms/shapes.js";
import { offered } from "../forms/vocabulary.js";
import { announce, change, entries, formLink, link, listen, loadWork, store, tell, valuesAt } from "../store.js";
import { packed } from "../trees.js";
import { preview } from "./preview.js";

const ENTRIES_A_PAGE = 200;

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
    const address = formLink({ file, path });
    if (address === location.hash) announce("stale");
    else location.hash = address;
  }).catch(tell);

/** @param {string} list @param {Shape} shape @param {Entry} [beside] */
function newEntry(list, shape, beside) {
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
function heading({ file, path, id }, shape) {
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
    button("Delete", () => reshape(file, [{ do: "remove", path }], [list, Math.max(0, index - 1)])),
  );
}

/** @type {View} */
export async function edit(root, params, signal) {
  const lists = listsOf(store.work.kind);
  const { list, shape } = lists.find((one) => one.list === params.list) ?? lists[0];
  const family = lists.find((one) => one.siblings && [one.list, ...one.siblings].includes(list));
  const tabs = lists.filter((one) => one === family || family?.siblings?.includes(one.list));
  /** @type {Path} */
  const wanted = JSON.parse(params.path ?? "[]");
  const chosen = () =>
    entries(list).find(({ file, path }) => file === params.file && path[1] === wanted[1]) ?? entries(list).at(0);
  const [listing, top, body, side] = [h("div", { class: "listing" }), h("div"), h("div"), h("div", { class: "side" })];

  let filter = "";
  const draw = () => {
    const [all, own] = [entries(list).filter(({ id }) => id.toLowerCase().includes(filter)), chosen()];
    const faults = new Map(
      store.diagnostics
        .toSorted((a, b) => b.severity.localeCompare(a.severity))
        .map(({ file, path, severity }) => [`${file} ${path.slice(0, 2)}`, severity]),
    );
    const place = all.findIndex(({ file, path }) => file === own?.file && path[1] === own.path[1]);
    const item = (/** @type {Entry} */ entry) =>
      h(
        "a",
        {
          href: formLink(entry),
          class: faults.get(`${entry.file} ${entry.path}`),
          "aria-current": entry === all[place] && "page",
        },
        entry.id,
      );
    fill(
      listing,
      paged(all, ENTRIES_A_PAGE, (some) => some.map(item), Math.floor(place / ENTRIES_A_PAGE)),
    );
    // Only when the id has changed, so that its buttons are not replaced under the pointer.
    if (own && top.dataset.id !== own.id) fill(top, heading(own, shape)).dataset.id = own.id;
  };
  const entry = chosen();
  root.className = "split";
  fill(
    root,
    h(
      "aside",
      {},
      h(
        "div",
        { class: "tabs" },
        tabs.map((tab) =>
          h(
            "a",
            { href: link("edit", { list: tab.list }), "aria-current": tab.list === list && "page" },
            tab.tab ?? tab.label,
          ),
        ),
      ),
      searchBox("Find by id", (text) => {
        filter = text.toLowerCase();
        draw();
      }),
      listing,
      newEntry(list, shape, entry),
    ),
    h("div", { class: "pane" }, top, body),
    side,
  );
  draw();
  listing.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  listen("outline", draw, signal);

  if (!entry) {
    const isBroken = !store.work.outlines[store.main];
    fill(
      body,
      isBroken
        ? note("This file is not valid RON, so it can be ", h("a", { href: link("files") }, "edited only as text"), ".")
        : note(`There is no ${shape.noun} yet.`),
    );
    return;
  }
  fill(body, await entryForm(entry, shape, wanted, signal).catch(refusal));
  fill(
    side,
    preview(list, () => chosen()?.id ?? "", signal),
  );
}
