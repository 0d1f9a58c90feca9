// The social situation that an author has set up, which every test of a work shares.

import { ask } from "../api.js";
import { button, chip, fill, h, labelled, select } from "../dom.js";
import { builder } from "../forms/builder.js";
import { hasErrors, keptByWork, objectsOf, store } from "../store.js";

export const situation = keptByWork(() => ({
  changes: /** @type {string[]} */ ([]),
  cast: /** @type {Record<string, string>} */ ({}),
  seed: 0,
}));

/** The chosen cast, without anyone who has since been renamed, and with the first characters in any part left open. */
export function cast() {
  const known = (/** @type {string} */ id) => store.work.glossary?.objects.some((object) => object.id === id);
  const [first, second] = objectsOf("Character");
  return {
    initiator: first?.id,
    responder: second?.id,
    ...Object.fromEntries(Object.entries(situation().cast).filter(([, id]) => known(id))),
  };
}

/**
 * @template T
 * @param {object} question @param {{saved?: boolean, cast?: object}} [unusual] @returns {Promise<T>}
 */
export function rehearse(question, { saved = false, cast: own = cast() } = {}) {
  if (hasErrors()) return Promise.reject(new Error("This can be tried once the errors below are put right."));
  const { changes, seed } = situation();
  return ask("rehearse", { work: { main: store.main, saved }, changes, seed, cast: own, ask: question });
}

/**
 * @param {string} role
 * @param {string} label
 * @param {{id: string, name: string}[]} objects
 * @param {() => unknown} onChange
 * @param {string} [open]
 */
export function castPicker(role, label, objects, onChange, open) {
  const options = [...(open ? [["", open]] : []), ...objects.map(({ id, name }) => [id, name])];
  const chosen = /** @type {Record<string, string | undefined>} */ (cast())[role] ?? "";
  return labelled(
    label,
    select(
      options,
      chosen,
      (id) => {
        situation().cast[role] = id;
        onChange();
      },
      { "aria-label": label },
    ),
  );
}

/** Draws new speakers, and new lots for the markup's choices. */
export function shuffle() {
  const characters = objectsOf("Character").map(({ id }) => id);
  const [initiator, responder] = [0, 1].flatMap(() =>
    characters.splice(Math.floor(Math.random() * characters.length), 1),
  );
  Object.assign(situation(), { cast: { initiator, responder }, seed: situation().seed + 1 });
}

/**
 * The facts that differ from the start of play, and a way to add one.
 * @param {() => unknown} onChange
 */
export function factsEditor(onChange) {
  const [chips, building] = [h("div", { class: "chips" }), h("div")];
  const { changes } = situation();
  const changed = () => {
    draw();
    onChange();
  };
  const add = (/** @type {string} */ part) => {
    changes.push(part);
    fill(building);
    changed();
  };
  /** @returns {HTMLElement} */
  const draw = () =>
    fill(
      chips,
      h("small", {}, changes.length ? "The start of play, but:" : "The start of play."),
      changes.map((text, index) =>
        chip(h("code", {}, text), () => {
          changes.splice(index, 1);
          changed();
        }),
      ),
      button("Set a fact…", () => fill(building, !building.firstChild && builder("changes", [], add))),
    );
  return h("div", { class: "facts" }, draw(), building);
}
