// Elements are made here from values, never from markup, so an author's text stays text.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function made(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, children);
}

/**
 * @template {Element} E
 * @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const all = document.createDocumentFragment();
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child !== false && child != null) all.append(typeof child === "number" ? String(child) : child);
  };
  add(children);
  element.replaceChildren(all);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => made(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The body of a page or drawing from the reports' templates, which have escaped the author's text.
 * @param {string} markup
 */
export const fromReport = (markup) => new DOMParser().parseFromString(markup, "text/html").body;

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} attributes */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/**
 * For removing: the second half of a double click would land on the next thing's button.
 * @type {typeof button}
 */
export const oneClickButton = (label, onclick, attributes) =>
  h(
    "button",
    { type: "button", onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && onclick(), ...attributes },
    label,
  );

/** @param {Child[]} children */
export const note = (...children) => h("p", { class: "note" }, children);

/** @param {Child} title @param {Child[]} children */
export const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

/** @param {Child} label @param {Child} control */
export const labelled = (label, control) => {
  // A click on a label would press the first button in it.
  const tag = control instanceof Element && control.querySelector("button") ? "span" : "label";
  return h(tag, { class: "labelled" }, h("span", {}, label), control);
};

/**
 * @param {(string | string[])[]} options Each a value, or a value and its label.
 * @param {string | undefined} chosen @param {(value: string) => unknown} onChoice @param {Attributes} attributes
 */
export function select(options, chosen, onChoice, attributes = {}) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  const element = h(
    "select",
    attributes,
    pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
  element.addEventListener("change", () => onChoice(element.value));
  return element;
}

/** @param {string} placeholder @param {(text: string) => unknown} onText @param {string} [value] */
export function searchBox(placeholder, onText, value) {
  const input = h("input", { type: "search", placeholder, "aria-label": placeholder, value });
  input.addEventListener("input", () => onText(input.value));
  return input;
}

/** @param {Child} label @param {() => unknown} onRemove */
export const chip = (label, onRemove) =>
  h("span", { class: "chip" }, label, oneClickButton("×", onRemove, { "aria-label": "Remove", title: "Remove" }));

/** @param {string[]} headings @param {Child[]} rows */
export const table = (headings, rows) =>
  h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", {}, heading)),
      ),
    ),
    h("tbody", {}, rows),
  );

/**
 * A table cell with a bar, in one of the reports' colours.
 * @param {number} share
 * @param {string} label
 * @param {number} colour
 */
export const meter = (share, label, colour) =>
  h("td", { class: `meter c${colour}${share ? "" : " zero"}`, style: `--share:${Math.min(share, 1)}` }, label);

/** @param {number} total @param {number} size @param {number} page @param {(page: number) => unknown} onPage */
export const pager = (total, size, page, onPage) =>
  total > size &&
  h(
    "div",
    { class: "pager" },
    button("‹", () => onPage(page - 1), { disabled: page === 0, "aria-label": "Earlier" }),
    `${page * size + 1}–${Math.min(total, (page + 1) * size)} of ${total}`,
    button("›", () => onPage(page + 1), { disabled: (page + 1) * size >= total, "aria-label": "Later" }),
  );

/**
 * Draws a long list a page at a time.
 * @template T
 * @param {T[]} items @param {number} size @param {(items: T[], first: number) => Child} draw
 * @param {number} page
 */
export function paged(items, size, draw, page = 0) {
  const holder = h("div", { class: "paged" });
  /** @param {number} page */
  const show = (page) =>
    fill(holder, pager(items.length, size, page, show), draw(items.slice(page * size, (page + 1) * size), page * size));
  return show(Math.max(0, Math.min(page, Math.ceil(items.length / size) - 1)));
}

/** @param {number} share */
export const percent = (share) =>
  share > 0 && share < 0.005 ? "<1%" : share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : number ? `+${number}` : "0");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text @param {number} most */
export const shortened = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const refusal = (error) => h("p", { class: "refusal" }, messageOf(error));

/**
 * Gives a function that fills `holder` by `draw`, one call at a time. Calls that come meanwhile make one more.
 * @param {HTMLElement} holder @param {() => Promise<Child>} draw
 */
export function drawer(holder, draw) {
  let isBusy = false;
  let isDue = false;
  return async () => {
    isDue = true;
    if (isBusy) return;
    holder.ariaBusy = String((isBusy = true));
    // A view that has been left asks nothing more.
    do {
      isDue = false;
      fill(holder, await draw().catch(refusal));
    } while (isDue && holder.isConnected);
    holder.ariaBusy = String((isBusy = false));
  };
}

/**
 * The value of the nearest `data-` attribute of this name, from where an event happened.
 * @param {Event} event
 * @param {string} name
 */
export const clicked = (event, name) =>
  event.target instanceof Element ? event.target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) : undefined;
