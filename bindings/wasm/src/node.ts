import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { sep } from "node:path";

import { initSync } from "../generated/storyhelm_wasm.js";
import { Session, type Options } from "./index.js";

export * from "./index.js";

initSync({ module: readFileSync(new URL("../generated/storyhelm_wasm_bg.wasm", import.meta.url)) });

function read(path: string): Promise<Uint8Array | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? undefined : Promise.reject(error),
  );
}

/** Serves the content at a path on disk. */
export async function open(path: string, options?: Options): Promise<Session> {
  // The module knows only forward slashes.
  return Session.from(read, path.replaceAll(sep, "/"), options);
}
