// The names that a form offers.

import { h } from "../dom.js";
import { entries, listen, objectsOf, store } from "../store.js";

/** @param {{id: string}[]} things */
const ids = (things) => things.map(({ id }) => id);

/** @param {string} from @param {string[]} roles @returns {string[]} */
export function offered(from, roles = []) {
  const { glossary, outlines } = store.work;
  const predicates = glossary?.predicates ?? [];
  switch (from) {
    case "plot_points":
    case "rooms":
      return ids(entries(from));
    case "characters":
      return ids(objectsOf("Character"));
    case "parties":
      return ["anyone", ...offered("characters")];
    case "speakers":
      return [...roles, ...offered("characters")];
    case "mentions":
      return [...ids(glossary?.objects ?? []), ...offered("rooms")];
    case "traits":
      return ids(predicates.filter(({ is_trait }) => is_trait));
    case "groups":
      return ids(predicates.filter(({ category }) => category === "group"));
    case "moods":
    case "pronouns":
      return glossary?.[from] ?? [];
    default:
      return Object.values(outlines).flatMap(({ names }) =>
        names.filter(([field]) => field === from).map(([, name]) => name),
      );
  }
}

/**
 * Fields share their lists, since one may have thousands of names.
 * @type {Map<string, HTMLDataListElement>}
 */
const lists = new Map();

/** @param {HTMLDataListElement} list @param {string} key */
const restock = (list, key) => {
  const [from, roles] = JSON.parse(key);
  list.replaceChildren(...[...new Set(offered(from, roles))].map((value) => h("option", { value })));
};
listen("outline", () => lists.forEach(restock));

/**
 * The id of a `datalist`.
 * @param {string | undefined} from
 * @param {string[]} roles
 */
export function suggestions(from, roles) {
  if (!from) return undefined;
  const key = JSON.stringify([from, from === "speakers" ? roles : []]);
  const list = lists.get(key) ?? document.body.appendChild(h("datalist", { id: `offered${lists.size}` }));
  if (!lists.has(key)) restock(list, key);
  lists.set(key, list);
  return list.id;
}
