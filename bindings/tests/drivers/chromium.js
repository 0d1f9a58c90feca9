import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const firstIn = (folders, name) => folders.map((folder) => join(folder, name)).find(existsSync);

/** Gives `use` a page in headless Chromium, at a server on loopback that holds the folders' files. */
export async function withPage(folders, path, use) {
  const server = createServer((request, response) => {
    const file = firstIn(folders, new URL(request.url, "http://127.0.0.1").pathname);
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(file ?? "")] ?? "text/plain" });
    response.end(file && readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const executablePath = firstIn(process.env.PATH.split(delimiter), "chromium");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(error));
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    await use(page);
  } finally {
    await browser.close();
    server.close();
  }
}
