// What `storyhelm check` finds in the work in hand.

import { counted, fill, h } from "./dom.js";
import { hasForm } from "./forms/shapes.js";
import { formLink, link, store } from "./store.js";

/** The list may change at every key, so it is kept short. */
const MOST_SHOWN = 60;
let isOpen = true;
let shown = "";

/** @param {HTMLElement} panel */
export function drawProblems(panel) {
  const [errors, warnings] = ["error", "warning"].map((severity) =>
    store.diagnostics.filter((one) => one.severity === severity),
  );
  const all = [...errors, ...warnings];
  const content = JSON.stringify([store.main, errors.length, warnings.length, all.slice(0, MOST_SHOWN)]);
  if (content === shown) return;
  shown = content;
  const row = (/** @type {Diagnostic} */ { severity, file, line, column, message, path }) =>
    h(
      "li",
      { class: severity },
      h("a", { href: link("files", { file, line: String(line), column: String(column) }) }, `${file}:${line}`),
      hasForm(store.work.kind, path) ? h("a", { href: formLink({ file, path }) }, message) : h("span", {}, message),
    );
  /** @type {HTMLDetailsElement} */
  const details = h(
    "details",
    { open: isOpen, ontoggle: () => (isOpen = details.open) },
    h(
      "summary",
      { class: errors.length ? "error" : warnings.length ? "warning" : "clean" },
      all.length
        ? `${counted(errors.length, "error")}, ${counted(warnings.length, "warning")}`
        : "Checked: no errors or warnings",
    ),
    h(
      "ul",
      {},
      all.slice(0, MOST_SHOWN).map(row),
      all.length > MOST_SHOWN && h("li", {}, `and ${all.length - MOST_SHOWN} more`),
    ),
  );
  fill(panel, store.main !== "" && details);
}
