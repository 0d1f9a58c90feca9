// What is typed goes where the author meant it, whatever is drawn again meanwhile.

import assert from "node:assert/strict";
import test from "node:test";
import { bundled, open } from "./studio.js";

const STORY = bundled("starter/story.ron");
const starter = { "story.ron": STORY, "map.ron": bundled("starter/map.ron") };
const picnic = { "picnic.ron": bundled("picnic.ron") };
const MAGPIE = '#edit?main=story.ron&list=plot_points&file=story.ron&path=["plot_points",2,"text"]';

test("a form follows its entry and its caret through a change outside, and through undo", async (t) => {
  const { page, visit, shows, save, read, write } = await open(t, starter);
  await visit(MAGPIE);
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type(" One");
  await save();
  write("story.ron", read("story.ron").replace("plot_points: [", 'plot_points: [(id: "first", room: "hall"),'));
  await shows(".listing", "first");
  await page.keyboard.type(" wrong");
  await page.keyboard.press("Control+z");
  await page.keyboard.type(" two");
  await page.waitForFunction(() => document.activeElement.value?.endsWith("One two"));
  await save();
  assert.match(read("story.ron"), /in its beak\. One two",/);

  write("story.ron", STORY.replace("Story(", "Story(("));
  await shows(".banner", "story.ron is not valid RON");
  await shows(".pane", "There is no plot point to show");
});

test("names are taken one after another, and the click that leaves the field counts too", async (t) => {
  const { page, visit, field, save, read } = await open(t, starter);
  await visit(MAGPIE);
  await field("Needs all of").locator("input").click();
  await page.keyboard.type("stopped_clock\nread_letter");
  await field("May be missed").locator("input").click();
  await save();
  assert.match(read("story.ron"), /requires: \["stopped_clock", "read_letter"\],/);
  assert.equal(read("story.ron").match(/optional: true/g).length, 2);
});

test("keys that follow a click on Add go into what is added", async (t) => {
  const { page, visit, field, press, shows, save, read } = await open(t, picnic);
  await visit("#edit?main=picnic.ron&list=moves");
  await press("Add rule", field("The wish to make it"));
  await page.keyboard.type("not cheerful(initiator)");
  await shows(".sentence", "the initiator is not cheerful");
  await press("Add line", field("If rejected"));
  await page.keyboard.type("Well then.");
  await shows(".preview", "Well then.");
  await save();
  assert.match(read("picnic.ron"), /\("not cheerful\(initiator\)", 1\)[^]*\("initiator", "Well then\."\)/);
});

test("a field that holds no number says so, and nothing is saved meanwhile", async (t) => {
  const { page, visit, field, shows, save, read } = await open(t, starter);
  await visit("#edit?main=story.ron&list=actions");
  await page.getByLabel("Strength").fill("7");
  await field("Manipulation").locator("input").selectText();
  await page.keyboard.type("0,5");
  await shows(".unsent", "must be a number");
  await page.keyboard.press("Control+s");
  await shows(".banner", "Nothing was saved");
  assert.equal(read("story.ron"), STORY);
  await field("Manipulation").locator("input").fill("0.5");
  await save();
  assert.equal(
    read("story.ron"),
    STORY.replace('"stopped_clock", 5.0), manipulation: 0.1', '"stopped_clock", 7), manipulation: 0.5'),
  );
});

test("a double click deletes one entry", async (t) => {
  const { page, visit, shows, save, read } = await open(t, starter);
  await visit("#edit?main=story.ron&list=actions");
  await page.getByRole("button", { name: "Delete" }).dblclick({ delay: 120 });
  await shows(".heading", "kettle_sings");
  await save();
  assert.equal(read("story.ron").match(/effect: /g).length, 4);
});

test("the text editor takes tabs, and keeps its caret when the file changes below it", async (t) => {
  const { page, visit, shows, save, read, write } = await open(t, { "ideas.tsv": "\nb\tIs\tc\n" });
  await visit("#files?file=ideas.tsv");
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type("a\tIs");
  await save();
  write("ideas.tsv", `${read("ideas.tsv")}c\tIs\td\n`);
  await page.waitForFunction(() => document.activeElement.value?.includes("d"));
  await page.keyboard.type("\tb");
  await shows("#saved", "not saved");
  await save();
  assert.equal(read("ideas.tsv"), "a\tIs\tb\nb\tIs\tc\nc\tIs\td\n");
});
