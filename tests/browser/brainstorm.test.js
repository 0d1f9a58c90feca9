import assert from "node:assert/strict";
import test from "node:test";
import { open } from "./studio.js";

test("a path is brainstormed, and steered by clicks on the graph", async (t) => {
  const { page, storyhelm, visit, menu, shows, press } = await open(t);
  const listed = () =>
    page
      .locator(".ideas li")
      .evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll("b")].map((b) => b.textContent)));
  async function agreesWith(...options) {
    const paths = JSON.parse(storyhelm("brainstorm", "underground", "light", "--json", ...options)).paths.map(
      ({ concepts }) => concepts,
    );
    assert.ok(paths.length > 0);
    await page.waitForFunction(
      (wanted) => [...document.querySelectorAll(".ideas b")].map((b) => b.textContent).join() === wanted,
      paths.join(),
    );
    assert.deepEqual(await listed(), paths);
  }
  await visit();
  await menu("Brainstormer");
  await page.getByLabel("From", { exact: true }).fill("underground");
  await page.keyboard.press("Enter");
  await shows(".concept", "coal");
  await page.getByLabel("To", { exact: true }).fill("light");
  await page.keyboard.press("Enter");
  await agreesWith();

  const graph = page.locator(".concepts");
  await press("dark", graph);
  await press("Exclude");
  await agreesWith("--exclude", "dark");
  await press("lantern", graph);
  await press("Require");
  await agreesWith("--exclude", "dark", "--require", "lantern");
  await press("UsedFor", graph);
  await press("Everything that it joins");
  await page.waitForFunction(() =>
    [...document.querySelectorAll(".ideas li")].every(
      (row) => row.querySelectorAll("b").length === 2 && row.textContent.includes("UsedFor"),
    ),
  );
});

test("a designer's own file is a graph", async (t) => {
  const { page, visit, shows } = await open(t, { "court.csv": "queen,Loves,knight\nknight,Owes,banker\n" });
  await visit("#brainstorm");
  await page.getByLabel("Graph", { exact: true }).selectOption("court.csv");
  await page.getByLabel("From", { exact: true }).fill("banker");
  await page.getByLabel("To", { exact: true }).fill("quen");
  await page.keyboard.press("Enter");
  await shows(".refusal", 'did you mean "queen"');
  await page.getByLabel("To", { exact: true }).fill("queen");
  await page.keyboard.press("Enter");
  await shows(".ideas li", "banker ←Owes– knight ←Loves– queen");
});
