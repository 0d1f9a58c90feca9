import assert from "node:assert/strict";
import test from "node:test";
import { bundled, open } from "./studio.js";

const starter = { "story.ron": bundled("starter/story.ron"), "map.ron": bundled("starter/map.ron") };
const CLEAN = "no errors or warnings";

test("from `storyhelm new` to an edited, checked and simulated story", async (t) => {
  const { page, storyhelm, visit, menu, shows, field, press, save, read } = await open(t);
  storyhelm("new", ".");
  const before = read("story.ron");
  await visit();
  await shows("#graph [data-point=find_key]", "%");

  await menu("Plot points");
  await page.getByLabel("New plot point").fill("muddy_prints");
  await press("Add");
  await shows(".heading", "muddy_prints");
  const room = field("Room").locator("input");
  assert.deepEqual(await room.evaluate((input) => [...input.list.options].map(({ value }) => value)), [
    "study",
    "hall",
    "kitchen",
    "garden",
    "shed",
  ]);
  await room.fill("gardn");
  await field("Room").getByText('did you mean "garden"').waitFor();
  await shows("#problems", "1 error");
  await room.fill("garden");
  await field("What happens").locator("textarea").pressSequentially('Three-toed "prints" in the mud.');
  await field("Should come before").locator("input").fill("see_magpie");
  await page.keyboard.press("Enter");
  await shows(".chip", "see_magpie");
  await shows("#problems", CLEAN);

  await menu("Actions");
  await page.getByLabel("New action").fill("rain_stops");
  await press("Add");
  await shows(".heading", "rain_stops");
  await page.getByLabel("Plot point", { exact: true }).fill("muddy_prints");
  await press("Pick…");
  await page.locator(".builder").getByLabel("Plot point").selectOption("read_letter");
  await press("Add", page.locator(".builder"));
  await shows(".sentence.condition", "read_letter has happened");
  assert.equal(read("story.ron"), before);
  await save();

  const added = read("story.ron")
    .split("\n")
    .filter((line) => !before.includes(line));
  assert.deepEqual(added, [
    String.raw`        (id: "muddy_prints", room: "garden", text: "Three-toed \"prints\" in the mud.", sets_up: ["see_magpie"]),`,
    '        (id: "rain_stops", effect: Hint("muddy_prints", 3), manipulation: 0.1, when: "read_letter"),',
  ]);
  assert.equal(
    added.reduce((text, line) => text.replace(`${line}\n`, ""), read("story.ron")),
    before,
  );
  assert.match(storyhelm("check", "story.ron"), /0 errors, 0 warnings/);

  await menu("Simulation");
  const { strategies } = JSON.parse(storyhelm("compare", "story.ron", "--strategies", "default", "--json"));
  await shows(".lead", `Under default it scores ${strategies[1].mean.toFixed(3)}`);
  await shows("#moves", "rain_stops");
  await page.locator("#graph [data-point=muddy_prints]").click();
  await shows(".heading", "muddy_prints");
});

test("a field that is typed anew keeps its place, and one that is left empty goes", async (t) => {
  const { page, visit, field, save, read, shows } = await open(t, starter);
  await visit("#edit?main=story.ron&list=plot_points");
  await field("Thread").locator("input").clear();
  await shows("#saved", "not saved");
  await page.keyboard.type("time");
  await field("What happens").locator("textarea").clear();
  await save();
  assert.equal(
    read("story.ron"),
    starter["story.ron"]
      .replace('thought: "clock"', 'thought: "time"')
      .replace(/ *text: "Grandmother's clock has.*\n/, ""),
  );
});

test("a weight moves the distribution, and undo takes it back", async (t) => {
  const { page, visit, shows, press } = await open(t, starter);
  await visit("#weights?main=story.ron");
  await shows("#means", "default, now");
  await page.getByRole("slider", { name: "manipulation" }).fill("5");
  await shows("#means", "default, saved");
  const [, saved, now] = (await page.locator("#means").innerText()).match(/default, saved (\S+); default, now (\S+)/);
  assert.notEqual(saved, now);
  assert.equal(await page.locator(".histograms .mean").count(), 4);
  await press("Undo");
  await shows("#saved", "All saved");
  await shows("#means", `default, now ${saved}`);
});

test("a playthrough is stepped through with the manager's reasons, and stepped back", async (t) => {
  const { page, visit, shows, press, idle } = await open(t, starter);
  await visit("#playthrough?main=story.ron");
  await shows("section", /The manager: kettle_sings.*It expects 0\.\d+ more than from/);
  for (let steps = 1; !(await page.getByText("The story is over").count()); steps++) {
    await press("Draw by lot");
    await page
      .locator(".log > li")
      .nth(steps - 1)
      .waitFor();
    await idle();
  }
  await shows(".log > li:last-child", "wind_clock");
  await press("Step back");
  await shows("section", "What the player finds next");
});

test("text is checked as it is typed, and a change outside is merged or kept, never overwritten", async (t) => {
  const { page, visit, shows, press, read, write, save } = await open(t, starter);
  const [story, editor] = [starter["story.ron"], page.locator(".editor textarea")];
  await visit("#files?main=story.ron");
  await editor.fill(story.replace('room: "shed"', 'room: "shed'));
  await shows("#problems", "not valid RON");
  await page.locator("#problems li a").first().click();
  await page.locator(".gutter .error").waitFor();

  await editor.fill(story.replace("Grandmother's Clock", "Mine"));
  await shows("#problems", CLEAN);
  write("story.ron", story.replace("two spoons", "three forks"));
  await shows(".banner", "merged");
  await save();
  const merged = story.replace("Grandmother's Clock", "Mine").replace("two spoons", "three forks");
  assert.deepEqual([read("story.ron"), await editor.inputValue()], [merged, merged]);

  await editor.fill(merged.replace('"Mine"', '"Mine again"'));
  await shows("#saved", "not saved");
  write("story.ron", story);
  await shows(".banner.conflict", "will not be overwritten");
  await press("Save");
  await shows(".banner", "was not overwritten");
  await press("Keep mine as a copy");
  await shows("#bar h1", "Grandmother's Clock");
  assert.equal(read("story.ron"), story);
  assert.match(read("story.mine1.ron"), /"Mine again"/);
});

test("a second tab follows the edits of the first", async (t) => {
  const { page, visit, field } = await open(t, starter);
  await visit("#edit?main=story.ron&list=actions");
  const other = await page.context().browser().newPage();
  await other.goto(page.url());
  await other.locator(".heading", { hasText: "last_chime" }).waitFor();
  await field("Id").locator("input").fill("final_chime");
  await other.locator(".heading", { hasText: "final_chime" }).waitFor();
  await other.close();
});

test("a dead end is reported once typing pauses", async (t) => {
  const { page, visit, field, shows } = await open(t, starter);
  await visit('#edit?main=story.ron&list=plot_points&file=story.ron&path=["plot_points",3]');
  await field("Only when").locator("textarea").fill("not read_letter");
  await shows("#problems", 'dead end: no ending is left if "read_letter" happens');
  await page.keyboard.press("Control+z");
  await shows("#problems", CLEAN);
});
