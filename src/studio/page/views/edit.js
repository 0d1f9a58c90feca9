// The entries of one list, the form of the one that is chosen, and its preview.

import { fill, h, note, paged, refusal, searchBox } from "../dom.js";
import { entryForm } from "../forms/form.js";
import { listsOf } from "../forms/shapes.js";
import { entries, formLink, link, listen, store } from "../store.js";
import { entryToShow, heading, newEntry, remember } from "./entries.js";
import { preview } from "./preview.js";

const ENTRIES_A_PAGE = 200;

/** @param {{file: string, path: Path}} place */
const keyOf = ({ file, path }) => `${file} ${path.slice(0, 2)}`;

/** @param {Entry[]} all @param {Entry | undefined} chosen */
function links(all, chosen) {
  const errorsLast = store.diagnostics.toSorted((a, b) => b.severity.localeCompare(a.severity));
  const faults = new Map(errorsLast.map((fault) => [keyOf(fault), fault.severity]));
  const place = all.findIndex((entry) => chosen && keyOf(entry) === keyOf(chosen));
  const item = (/** @type {Entry} */ entry) =>
    h(
      "a",
      { href: formLink(entry), class: faults.get(keyOf(entry)), "aria-current": entry === all[place] && "page" },
      entry.id,
    );
  return paged(all, ENTRIES_A_PAGE, (some) => some.map(item), Math.floor(place / ENTRIES_A_PAGE));
}

/**
 * The lists that go with this one.
 * @param {string} list
 */
function tabs(list) {
  const lists = listsOf(store.work.kind);
  const family = lists.find((one) => one.siblings && [one.list, ...one.siblings].includes(list));
  const own = lists.filter((one) => one === family || family?.siblings?.includes(one.list));
  const tab = (/** @type {(typeof lists)[0]} */ one) =>
    h(
      "a",
      { href: link("edit", { list: one.list }), "aria-current": one.list === list && "page" },
      one.tab ?? one.label,
    );
  return h("div", { class: "tabs" }, own.map(tab));
}

/** @type {View} */
export async function edit(root, params, signal) {
  const lists = listsOf(store.work.kind);
  const { list, shape } = lists.find((one) => one.list === params.list) ?? lists[0];
  /** @type {Path} */
  const wanted = JSON.parse(params.path ?? "[]");
  const entry = entryToShow(list, params.file, wanted[1]);
  const draft = entry && { ...entry, revision: store.work.revisions[entry.file] };
  /** Its id may have been edited since. */
  const latest = () => entries(list).find((one) => entry && keyOf(one) === keyOf(entry));
  const [listing, top, body, side] = [
    h("div", { class: "listing" }),
    h("div"),
    h("div", { "data-file": entry?.file }),
    h("div", { class: "side" }),
  ];

  const search = searchBox("Find by id", () => draw());
  function draw() {
    const [own, filter] = [latest(), search.value.toLowerCase()];
    fill(
      listing,
      links(
        entries(list).filter(({ id }) => id.toLowerCase().includes(filter)),
        own,
      ),
    );
    if (!own) return;
    // After a change from elsewhere, another entry may stand in its place.
    if (store.work.revisions[own.file] === draft?.revision) remember(own);
    // Only when the id has changed, so that its buttons are not replaced under the pointer.
    if (top.dataset.id !== own.id) fill(top, heading(own, shape)).dataset.id = own.id;
  }
  root.className = "split";
  fill(
    root,
    h("aside", {}, tabs(list), search, listing, newEntry(list, shape, entry)),
    h("div", { class: "pane" }, top, body),
    side,
  );
  draw();
  listing.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  listen("outline", draw, signal);
  if (!draft)
    return void fill(
      body,
      note(
        entries(list).length ? `That ${shape.noun} is no longer in its file.` : `There is no ${shape.noun} to show.`,
      ),
    );

  await entryForm(body, draft, shape, [...draft.path, ...wanted.slice(2)], signal).catch((error) =>
    fill(body, refusal(error)),
  );
  fill(
    side,
    preview(list, () => latest()?.id ?? "", signal),
  );
}
