import assert from "node:assert/strict";
import test from "node:test";
import { bundled, open } from "./studio.js";

const picnic = { "picnic.ron": bundled("picnic.ron") };

test("a new social move is put together from the vocabulary, and previewed with any speakers", async (t) => {
  const { page, storyhelm, visit, menu, shows, field, press, save, read } = await open(t, picnic);
  await visit();
  await menu("Moves");
  await press("Copy", field("The wish to make it"));
  await page.getByLabel("New move").fill("tease");
  await press("Add");
  await shows(".heading", "tease");

  await press("Pick…", field("Intent"));
  await page.getByLabel("Fact").selectOption("embarrassed");
  await page.getByLabel("Of", { exact: true }).selectOption("responder");
  await press("Add", field("Intent"));
  await shows(".sentence.intents", "the responder is embarrassed");

  await press("Paste rule", field("The wish to make it"));
  await shows(".entry .sentence.condition", "the initiator is outgoing");
  await press("Add rule", field("The will to accept it"));
  const rule = field("The will to accept it").locator(".item");
  await field("When", rule).locator("textarea").pressSequentially("sh");
  await page.keyboard.press("Enter");
  await page.keyboard.type("res");
  await page.keyboard.press("Enter");
  await page.keyboard.type(")");
  await field("Weight", rule).locator("input").fill("-3");

  for (const [outcome, speaker, words] of [
    ["If accepted", "initiator", "Nice hat, {responder}."],
    ["If rejected", "responder", "Leave {initiator.their} hat out of it."],
  ]) {
    await press("Add line", field(outcome));
    await field(outcome).getByLabel("Speaker").fill(speaker);
    await field(outcome).getByLabel("Line", { exact: true }).fill(words);
  }
  await shows(".take.chosen", "Nice hat, Bram.");
  await shows(".preview .reasons", "Ada is outgoing");
  await page.locator(".preview").getByLabel("responder").selectOption("cleo");
  await shows(".take.chosen", "Leave her hat out of it.");
  await shows(".preview", "−3, so it is rejected");

  await save();
  assert.match(storyhelm("check", "picnic.ron"), /0 errors, 0 warnings/);
  assert.match(
    read("picnic.ron"),
    /initiator_rules: \[\("outgoing\(initiator\)", 1\)\],\s+responder_rules: \[\("shy\(responder\)", -3\)\]/,
  );
});

test("a rule that is pasted from a microtheory brings the microtheory's condition", async (t) => {
  const { page, visit, menu, shows, field, press } = await open(t, picnic);
  await visit("#edit?main=picnic.ron&list=microtheories");
  await press("Copy", page.locator(".item").nth(1));
  await menu("Moves");
  await press("Paste rule", field("The will to accept it"));
  await shows(".entry .sentence.condition", "the initiator is feeling good, and one is angry at another");
});

test("an entry that is an id alone is written out when it gets a field", async (t) => {
  const { page, visit, shows, field, save, read } = await open(t, picnic);
  await visit("#edit?main=picnic.ron&list=labels");
  await field("Id").locator("input").fill("unkind");
  await field("Mutual").locator("input").check();
  await field("Id").locator("input").fill("mean");
  await field("Groups").locator("input").fill("bad");
  await page.keyboard.press("Enter");
  await shows(".chip", "bad");
  await save();
  assert.equal(
    read("picnic.ron"),
    picnic["picnic.ron"].replace('["mean"]', '[(id: "mean", mutual: true, groups: ["bad"])]'),
  );
});

test("a situation changes the scores, and a trait leads to all that uses it", async (t) => {
  const { page, visit, menu, shows, press } = await open(t, picnic);
  await visit("#scores?main=picnic.ron");
  await shows("[data-move=compliment] summary", "+3");
  await press("Set a fact…");
  await page.getByLabel("Fact").selectOption("outgoing");
  await page.getByLabel("Operation").selectOption("ceases");
  await press("Add");
  await shows("[data-move=compliment] summary", "+2");

  await menu("Rules and uses");
  await page.getByRole("link", { name: "shy", exact: true }).click();
  await shows(".note", "3 uses");
  await page.locator(".rule-row", { hasText: "the initiator is shy" }).click();
  await page.waitForFunction(() => document.activeElement.value === "shy(initiator)");
});

test("a weight in a microtheory moves how often moves are accepted", async (t) => {
  const { visit, shows, field } = await open(t, picnic);
  await visit("#edit?main=picnic.ron&list=microtheories");
  // Cleo already refuses Ada; now Ada refuses both of the others.
  await field("Weight").locator("input").fill("-5");
  await shows(".preview tr", /compliment.*83% → 50%/);
});

test("a game's quest and plot point are edited and heard, and a mix-in lands in its slot", async (t) => {
  const { page, visit, menu, shows, field, press } = await open(t);
  await visit();
  await page.getByRole("button", { name: /^manor/ }).click();
  await shows("#bar h1", "Proof of Life");
  await page.locator("#menu a[href*='list=quests']").click();
  await page.getByLabel("New quest").fill("cheer_up");
  await press("Add");
  await shows(".heading", "cheer_up");
  await field("Giver").locator("input").fill("pim");
  await field("Comes about when").locator("textarea").fill("cheerful(odile)");
  await press("Add line", field("Goals"));
  await field("Goals").getByLabel("Line", { exact: true }).fill("Make {odile} smile.");
  await shows(".preview .speech", /Pim\s*Make Odile smile\./i);
  await shows(".preview", "as asked · default scene");

  await menu("Plot points");
  await field("Tellings").getByLabel("Line", { exact: true }).nth(1).fill("She is asleep, {player}.");
  await shows(".preview .speech", "She is asleep, Robin.");
  await menu("Dialogue");
  await page.getByLabel("Mix in").selectOption("asleep");
  await shows(".mix-in .speech", "She is asleep, Robin.");
  await shows("#saved", "2 files not saved");
});

test("a long list of rules is edited a page at a time", async (t) => {
  const rules = Array.from(
    { length: 201 },
    (_, level) => `(when: "buddy(initiator, responder) > ${level / 2}", wants: "cheerful(responder)", weight: 1),\n`,
  );
  const world = picnic["picnic.ron"].replace("rules: [\n", `rules: [\n${rules.join("")}`);
  const { page, visit, shows, press, save, read } = await open(t, { "picnic.ron": world });
  await visit(`#edit?main=picnic.ron&list=microtheories&file=picnic.ron&path=["microtheories",0,"rules",201]`);
  await shows(".entry .pager", "201–203 of 203");
  for (const left of ["201–202 of 202", "201–201 of 201", "181–200 of 200"]) {
    await press("Remove", page.locator(".item").last());
    await shows(".entry .pager", left);
  }
  await press("Earlier", page.locator(".entry"));
  await shows(".entry .item .sentence", /is above 80$/);
  await page.getByLabel("Weight", { exact: true }).locator("input").first().fill("7");
  await save();
  assert.match(read("picnic.ron"), /> 80", wants: "cheerful\(responder\)", weight: 7\)/);
});
