import { Files } from "../generated/storyhelm_wasm.js";
import { refusing } from "./error.js";
import type { Content, Source } from "./types.js";

/** The module cannot wait for a file, so all that the content names is fetched first. */
export async function gather(path: string, options: string, source: Source): Promise<Files> {
  const files = new Files();
  const add = (name: string, content: Content | undefined): void => {
    if (typeof content === "string") files.add(name, new TextEncoder().encode(content));
    else if (content instanceof Uint8Array) files.add(name, content);
    else if (content !== undefined) throw new TypeError(`${name} must be a string or a Uint8Array`);
  };
  if (typeof source !== "function") {
    Object.entries(source).forEach(([name, content]) => add(name, content));
    return files;
  }
  const asked = new Set<string>();
  for (;;) {
    const wanted = refusing(() => files.wanted(path, options)).filter((name) => !asked.has(name));
    if (wanted.length === 0) return files;
    wanted.forEach((name) => asked.add(name));
    await Promise.all(wanted.map(async (name) => add(name, await source(name))));
  }
}
