// Any file as text, checked as it is typed.

import { ask, inTurn, onceInTurn } from "../api.js";
import { fill, h, note, paged, refusal, searchBox } from "../dom.js";
import { change, go, link, listen, store, tell } from "../store.js";

const FILES_A_PAGE = 200;
/** Typing after a pause this long is undone apart. */
const BURST_MS = 1000;

/** @param {HTMLElement} pane @param {string} name @param {Params} params @param {AbortSignal} signal */
async function editor(pane, name, { line, column }, signal) {
  /** @type {{file: string, text: string, revision: string}} */
  const draft = await inTurn(async () => {
    const reply = await ask("text", { file: name });
    store.revisions[reply.file] = reply.revision;
    return reply;
  });
  const { file } = draft;
  const area = h("textarea", { class: "code", wrap: "off", spellcheck: "false", "aria-label": file });
  const gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  const lineHeight = () => parseFloat(getComputedStyle(area).lineHeight);
  area.value = draft.text;

  /** Only the numbers in view are drawn, since a file may have very many lines. */
  function number() {
    const first = Math.floor(area.scrollTop / lineHeight());
    const count = Math.min(Math.ceil(area.clientHeight / lineHeight()) + 1, area.value.split("\n").length - first);
    const numbers = Array.from({ length: count }, (_, index) => {
      const found = store.diagnostics.filter((one) => one.file === file && one.line === first + index + 1);
      const severity = found.find((one) => one.severity === "error")?.severity ?? found[0]?.severity;
      return h("div", { class: severity, title: found.map(({ message }) => message).join("\n") }, first + index + 1);
    });
    fill(gutter, h("div", { style: `translate:0 ${first * lineHeight() - area.scrollTop}px` }, numbers));
  }

  let [burst, typedAt] = [0, 0];
  area.addEventListener("input", ({ timeStamp }) => {
    [burst, typedAt] = [timeStamp - typedAt > BURST_MS ? timeStamp : burst, timeStamp];
    onceInTurn(area, () => change("set_text", draft, { text: area.value, burst: String(burst) })).catch(tell);
  });
  let lastKey = "";
  area.addEventListener("keydown", (event) => {
    const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
    // Escape and then Tab leaves the editor, for those who use no mouse.
    const isTab = event.key === "Tab" && !event.shiftKey && lastKey !== "Escape";
    const isTable = /\.(tsv|txt|csv)$/i.test(file);
    const tab = isTable || line.startsWith("\t") ? "\t" : "    ";
    const typed = isTab ? tab : event.key === "Enter" && `\n${isTable ? "" : line.match(/^[ \t]*/)}`;
    lastKey = event.key;
    if (!typed || event.isComposing) return;
    event.preventDefault();
    document.execCommand("insertText", false, typed);
  });
  area.addEventListener("scroll", number);
  listen("diagnostics", number, signal);

  fill(pane, h("div", { class: "editor edits", "data-file": file }, gutter, area));
  const lines = draft.text.split("\n").slice(0, Number(line ?? 1) - 1);
  const caret = lines.reduce((sum, { length }) => sum + length + 1, Number(column ?? 1) - 1);
  area.setSelectionRange(caret, caret);
  area.focus({ preventScroll: true });
  area.scrollTop = lines.length * lineHeight() - area.clientHeight / 3;
  number();
}

/** @type {View} */
export async function files(root, params, signal) {
  const shown = params.file ?? store.main;
  const [list, pane] = [h("div", { class: "listing" }), h("div", { class: "pane" })];
  let filter = "";
  const draw = () => {
    const names = [...new Set([...store.work.files, ...store.folder.files])].filter((name) =>
      name.toLowerCase().includes(filter),
    );
    const item = (/** @type {string} */ file) =>
      h(
        "a",
        { href: link("files", { file }), "aria-current": file === shown && "page" },
        file,
        store.status.unsaved.includes(file) && h("b", { title: "Not saved" }, " •"),
      );
    fill(
      list,
      paged(names, FILES_A_PAGE, (some) => some.map(item), Math.floor(names.indexOf(shown) / FILES_A_PAGE)),
    );
  };
  const name = h("input", { placeholder: "New file", "aria-label": "New file", required: true });
  const create = (/** @type {Event} */ event) => {
    event.preventDefault();
    ask("create", { file: name.value }).then(() => go("files", { file: name.value }), tell);
  };
  root.className = "split of-files";
  fill(
    root,
    h(
      "aside",
      {},
      searchBox("Find a file", (text) => {
        filter = text.toLowerCase();
        draw();
      }),
      list,
      h("form", { class: "row", onsubmit: create }, name, h("button", {}, "Add")),
    ),
    pane,
  );
  draw();
  listen("status", draw, signal);
  if (shown) await editor(pane, shown, params, signal).catch((error) => fill(pane, refusal(error)));
  else fill(pane, note("Choose a file."));
}
