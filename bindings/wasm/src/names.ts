import type { Core } from "../generated/storyhelm_wasm.js";
import { checkedText, refusing } from "./error.js";

export const PLOT_POINTS = 0;
export const ROOMS = 2;
const ACTIONS = 1;

/** Remembers the story's numbers, since a string costs more to pass to the module than most calls take. */
export class Names {
  readonly #numbers = [PLOT_POINTS, ACTIONS, ROOMS].map(() => new Map<string, number>());
  readonly #actions: string[] = [];

  constructor(private readonly core: Core) {}

  number(list: number, name: string): number {
    return this.#numbers[list].get(name) ?? this.#lookUp(list, name);
  }

  #lookUp(list: number, name: string): number {
    const number = refusing(() => this.core.number(list, checkedText(name, "an id")));
    this.#numbers[list].set(name, number);
    return number;
  }

  action(number: number): string | null {
    return number < 0 ? null : (this.#actions[number] ??= this.core.name(ACTIONS, number));
  }
}
