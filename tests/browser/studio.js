// Starts `storyhelm studio` on a new folder, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
const binary = path.resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/storyhelm");

let browser;
before(async () => {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});
after(() => browser.close());

export const bundled = (name) => fs.readFileSync(path.join(repository, "domains", name), "utf8");

/** `files` maps names to texts. Any error on the page, or request to another host, fails the test. */
export async function open(test, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "studio-"));
  const storyhelm = (...words) => execFileSync(binary, words, { cwd: folder, encoding: "utf8" });
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
  const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  Object.entries(files).forEach(([name, text]) => write(name, text));

  const server = spawn(binary, ["studio", folder], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(readline.createInterface(server.stdout), "line");
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    server.kill();
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });

  const idle = () =>
    page.waitForFunction(
      () => document.querySelector("#view").dataset.view && !document.querySelector("[aria-busy=true]"),
    );
  return {
    page,
    folder,
    storyhelm,
    write,
    read,
    idle,
    visit: (hash = "") => page.goto(address + hash).then(idle),
    async menu(name) {
      await page.locator("#menu").getByRole("link", { name, exact: true }).click();
      await page.locator("#menu [aria-current]", { hasText: name }).waitFor();
      await idle();
    },
    /** Waits until `text` is shown within `selector`. */
    shows: (selector, text) => page.locator(selector, { hasText: text }).first().waitFor(),
    field: (label, within = page.locator(".entry")) => within.getByRole("group", { name: label, exact: true }).first(),
    press: (name, within = page) => within.getByRole("button", { name, exact: true }).first().click(),
    async save() {
      await page.locator("#saved", { hasText: "not saved" }).waitFor();
      await page.keyboard.press("Control+s");
      await page.locator("#saved", { hasText: "All saved" }).waitFor();
    },
  };
}
