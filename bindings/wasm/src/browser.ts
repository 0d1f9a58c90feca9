import start from "../generated/storyhelm_wasm.js";
import { Session, type Options } from "./index.js";

export * from "./index.js";

await start();

async function download(url: string): Promise<Uint8Array | undefined> {
  // A reload must not be answered from the cache.
  const response = await fetch(url, { cache: "no-cache" });
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  // Object stores answer 403 for a file that they lack.
  if (response.status === 404 || response.status === 403) return undefined;
  throw new Error(`cannot fetch ${url}: status ${response.status}`);
}

/** Serves the content at a URL. */
export function open(path: string, options?: Options): Promise<Session> {
  return Session.from(download, path, options);
}
