import type { Diagnostic, Refusal } from "./types.js";

/** A refusal. Nothing has changed. If files are at fault, `diagnostics` says where. */
export class StoryhelmError extends Error {
  override readonly name = "StoryhelmError";
  readonly diagnostics: Diagnostic[];

  constructor({ error, diagnostics }: Omit<Refusal, "ok">) {
    super(error);
    this.diagnostics = diagnostics ?? [];
  }
}

/** The module throws its refusals as JSON text. */
export function refusing<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new StoryhelmError(JSON.parse(thrown) as Refusal) : thrown;
  }
}

/** The module would take anything else for a pointer, and trap. */
export function checkedText(value: string, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string`);
  return value;
}
