// Every rule as a sentence, how evenly the vocabulary is used, and everything that uses one word.

import { ask } from "../api.js";
import { counted, drawer, fill, h, note, paged, pager, searchBox, section, table } from "../dom.js";
import { hasForm } from "../forms/shapes.js";
import { reading, weight } from "../sentences.js";
import { entries, formLink, link, store } from "../store.js";

const WORDS_A_PAGE = 200;
const WAYS = /** @type {const} */ (["weights", "conditions", "changes", "mentions"]);

/**
 * @typedef {{file: string, path: Path, entry: string | null, weight: string | null, parts: {field: string, phrase:
 *   Phrase | null, text: string, reads: string | null}[]}} Row
 */
/** @typedef {Record<string, Record<(typeof WAYS)[number], number>>} Counts */

/** @param {Row} row @param {Row} [before] */
function ruleRow({ file, path, entry, weight: added, parts }, before) {
  const href = hasForm(store.work.kind, path) ? formLink({ file, path }) : link("files", { file });
  const isNew = before?.file !== file || String(before.path.slice(0, 2)) !== String(path.slice(0, 2));
  const within = path
    .slice(2)
    .filter((step) => typeof step === "string")
    .join(" › ")
    .replaceAll("_", " ");
  const order = (/** @type {Row["parts"][0]} */ { phrase }) =>
    ["condition", "intents", "changes", null].indexOf(phrase);
  return [
    isNew &&
      h(
        "h3",
        {},
        entry ?? path[0] ?? "The start",
        h("small", {}, ` ${entry ? String(path[0]).replaceAll("_", " ") : file}`),
      ),
    h(
      "a",
      { class: "rule-row", href },
      h("small", {}, within),
      h("span", {}, added !== null && weight(Number(added))),
      h(
        "div",
        {},
        parts
          .toSorted((a, b) => order(a) - order(b))
          .map((part) =>
            part.phrase
              ? reading(part.phrase, part)
              : h(
                  "p",
                  { class: "sentence" },
                  h("b", { class: "tag" }, part.field.replaceAll("_", " ")),
                  h("span", {}, part.text),
                ),
          ),
      ),
    ),
  ];
}

/** @param {Counts} counts @param {string} [term] */
function vocabulary(counts, term) {
  const { glossary } = store.work;
  const words = glossary
    ? [...glossary.predicates, ...glossary.objects.map(({ id, kind }) => ({ id, category: kind.toLowerCase() }))]
    : ["plot_points", "rooms"].flatMap((list) =>
        entries(list).map(({ id }) => ({ id, category: list === "rooms" ? "room" : "" })),
      );
  const holder = h("div", { class: "listing" });
  const row = (/** @type {{id: string, category: string}} */ { id, category }) => {
    const own = Object.hasOwn(counts, id) ? counts[id] : null;
    return h(
      "tr",
      { class: own ? "" : "unused", "aria-current": id === term && "page" },
      h("th", {}, h("a", { href: link("rules", { term: id }) }, id), h("small", {}, ` ${category}`)),
      WAYS.map((way) => h("td", {}, own?.[way] || "")),
    );
  };
  const draw = (filter = "") => {
    const found = words.filter(({ id, category }) => `${id} ${category}`.toLowerCase().includes(filter.toLowerCase()));
    return fill(
      holder,
      paged(
        found,
        WORDS_A_PAGE,
        (some) => table(["", "±", "If", "Then", "Else"], some.map(row)),
        Math.floor(found.findIndex(({ id }) => id === term) / WORDS_A_PAGE),
      ),
    );
  };
  return [
    h("small", {}, "Uses of each word: in weights (±), in conditions, in changes or intents, and elsewhere."),
    searchBox("Find a word", draw),
    draw(),
  ];
}

/** @type {View} */
export async function rules(root, { term }) {
  const [words, found] = [h("aside", { class: "words" }), h("div")];
  const query = { files: store.work.files, term, filter: "", page: 0 };
  store.term = term ?? store.term;
  const draw = drawer(found, async () => {
    /** @type {{rows: Row[], total: number, rows_a_page: number, counts: Counts, synonyms: string[] | null}} */
    const { rows, total, rows_a_page, counts, synonyms } = await ask("uses", { main: store.main, query });
    if (!words.firstChild)
      fill(words, vocabulary(counts, term)).querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
    const others = synonyms?.slice(1) ?? [];
    return [
      note(
        counted(total, term ? "use" : "rule"),
        others.length > 0 && `, counting those through ${others.join(", ")}`,
        ". Click one to edit it. ",
        term && h("a", { href: link("rules") }, "Show every rule"),
      ),
      pager(total, rows_a_page, query.page, (page) => {
        query.page = page;
        draw();
      }),
      rows.map((row, index) => ruleRow(row, rows[index - 1])),
    ];
  });
  root.className = "split";
  const filter = searchBox("Filter by any words", (filter) => {
    Object.assign(query, { filter, page: 0 });
    draw();
  });
  fill(
    root,
    words,
    h(
      "div",
      { class: "pane" },
      section([term ? `Everything that uses ${term}` : "Rules", h("span", { class: "aside" }, filter)], found),
    ),
  );
  await draw();
}
