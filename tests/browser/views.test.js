// Every view of every kind of work draws, and shows an author's text as text.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { open, repository } from "./studio.js";

const MARKUP = "<img src=x onerror=alert(1)><u>";

/** Opens each view in the menu in turn, and gives their texts. */
async function everyView({ page, visit, idle }, main) {
  await visit(`#?main=${encodeURIComponent(main)}`);
  await page.locator("#bar option:checked", { hasText: main }).waitFor({ state: "attached" });
  await page.locator("#menu h3", { hasText: "Test" }).waitFor();
  const texts = {};
  for (const href of await page
    .locator("#menu a:not(.brand)")
    .evaluateAll((links) => links.map((link) => link.getAttribute("href")))) {
    await page.locator(`#menu a:not(.brand)[href="${href}"]`).click();
    await page.locator(`#menu [aria-current][href="${href}"]`).waitFor();
    await page.locator("#view :is(section, .entry, .editor, .pane .note)").first().waitFor();
    await idle();
    assert.deepEqual(await page.locator(".refusal").allInnerTexts(), [], href);
    assert.equal(await page.locator(":is(#view, #bar, #problems) :is(img, u)").count(), 0, href);
    texts[href.slice(1).split("?")[0]] = await page.locator("#view").textContent();
  }
  return texts;
}

/** The bundled content, with markup put after each of these words. */
async function withMarkup(t, words) {
  const studio = await open(t);
  fs.cpSync(path.join(repository, "domains"), studio.folder, { recursive: true });
  for (const [file, ...own] of words) {
    studio.write(
      file,
      own.reduce((text, word) => text.replaceAll(word, word + MARKUP), studio.read(file)),
    );
  }
  return studio;
}

const WORKS = [
  [
    "starter/story.ron",
    [
      ["starter/story.ron", "Clock", "find_key", "magpie", "shed", "kettle_sings"],
      ["starter/map.ron", "shed"],
    ],
    ["graph", "simulation", "playthrough"],
  ],
  ["picnic.ron", [["picnic.ron", "The picnic", "Ada", "compliment", "You look"]], ["networks", "scores", "dialogue"]],
  [
    "manor.ron",
    [
      ["manor/cast.ron", 'name: "Odile'],
      ["manor/plot.ron", "dropped off"],
      ["manor/quests.ron", "right_side", "trusted"],
    ],
    ["plot", "quests", "weights", "playthrough", "simulation"],
  ],
  ["noir/mediation.ron", [["noir/mediation.ron", "Big Boy"]], ["tree", "simulation"]],
  [
    "conversation.ron",
    [
      ["conversation.tsv", "Furnace"],
      ["conversation.topics.tsv", "Furnace"],
    ],
    ["depths"],
  ],
  ["village.ron", [["village.ron", '\n    name: "']], []],
  ["mystery.ron", [["mystery.ron", '\n    name: "']], []],
];

for (const [main, words, views] of WORKS) {
  test(`every view of ${main}`, async (t) => {
    const studio = await withMarkup(t, words);
    const texts = await everyView(studio, main);
    assert.ok(studio.read(words[0][0]).includes(MARKUP));
    views.forEach((view) => assert.ok(texts[view].includes("<img src=x"), view));
  });
}

test("the mediation tree grows where it is clicked, and the mediator gives its alibi", async (t) => {
  const { page, visit, shows, menu, press } = await withMarkup(t, []);
  await visit("#tree?main=ferry/mediation.ron");
  const plans = await page.locator("[data-node]").count();
  await page.locator("[data-node='1']").click();
  await page.locator(`[data-node='${plans}']`).waitFor();

  await page.getByLabel("Work", { exact: true }).selectOption("noir/mediation.ron");
  await shows("#bar h1", "Thursday");
  await menu("Playthrough");
  await press("(take-object thursday grenade warehouse)");
  await shows(".log", "Alibi:");
});

test("a game is played with the reasons for each answer", async (t) => {
  const { page, visit, shows } = await withMarkup(t, []);
  await visit("#playthrough?main=manor.ron");
  await shows("section", "Waiting to be revealed");
  await page.locator(".choices button").first().click();
  await shows(".log li", /Robin: \w+ (accepted|rejected), as /);
});
