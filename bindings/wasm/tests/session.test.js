// Run from the repository's root, against the installed package.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { open, Session, StoryhelmError } from "storyhelm";

const STORY = readFileSync("tests/stories/corridor.ron", "utf8");
const files = (story) => ({ "story.ron": story, "corridor.map.ron": readFileSync("tests/stories/corridor.map.ron") });
const corridor = (options) => Session.from(files(STORY), "story.ron", options);

test("the methods play as the requests do", async () => {
  const direct = await open("tests/stories/medium29.ron", { effort: 0.02, budget_work: 30 });
  const spoken = direct.copy();
  for (let ended = false; !ended; ) {
    assert.equal(direct.mayAct, true);
    for (let frame = 0; frame < 3; frame++) direct.think({ work: 10 });
    assert.equal(direct.commit(), spoken.call("decide").action);
    const [point] = Object.keys(direct.predict());
    const { room } = direct.describe().plot_points.find(({ id }) => id === point);
    direct.moved(room);
    spoken.call("moved", { room });
    ended = direct.happened(point);
    assert.equal(ended, spoken.call("happened", { plot_point: point }).ended);
  }
  assert.deepEqual(direct.score(), spoken.score());
});

test("the other methods reach their requests", async () => {
  const session = await corridor();
  session.reset(5);
  session.unavailable(["paper_rustles"]);
  session.placed("read_note", "vault");
  const save = session.save();
  assert.deepEqual([save.seed, save.unavailable, save.events.length], ["5", ["paper_rustles"], 1]);
  const action = session.decide();
  assert.equal(session.explain().find((move) => move.chosen).action, action);
  assert.equal(session.failed(), action);
  assert.deepEqual(session.load(save), []);
});

test("a time budget has a clock", async () => {
  const session = await open("tests/stories/large120.ron", { strategy: "expectimax:9", budget_us: 2000 });
  assert.equal(session.think({ us: 500 }), false);
  session.decide();
  assert.equal(session.mayAct, false);
});

test("bad calls throw, and the session plays on", async () => {
  const session = await corridor();
  assert.throws(() => session.happened("read_not"), { name: "StoryhelmError", message: /did you mean "read_note"/ });
  for (const call of [() => session.moved(3), () => session.think({}), () => session.think({ us: -1 }), () => session.request()]) {
    assert.throws(call, TypeError);
  }
  assert.equal(session.requestText("\ud800").startsWith('{"ok":false'), true);
  assert.equal(session.decide(), "jam_vault");
  await assert.rejects(corridor({ sed: 1 }), /unknown field `sed`/);
  await assert.rejects(corridor({ prepare_in_background: true }), /cannot prepare in the background/);
  await assert.rejects(open("gone.ron"), (error) => error instanceof StoryhelmError && error.diagnostics[0].line === 1);
  const mediated = await open("domains/noir/mediation.ron");
  assert.throws(() => mediated.decide(), /drama manager's story/);
  session.close();
  assert.throws(() => session.decide());
});

test("a reload keeps the playthrough, and a faulty one the old content", async () => {
  const edited = STORY.replace("plot_points: [", 'plot_points: [(id: "nap", room: "study", optional: true),').replace("jam_vault", "bar_vault");
  const ways = [(session) => session.reload(files(edited)), (session) => session.call("reload", { files: { "story.ron": edited } })];
  for (const reload of ways) {
    const session = await corridor();
    assert.equal(session.decide(), "jam_vault");
    session.happened("read_note");
    await assert.rejects(session.reload(files("Story(")), ({ diagnostics }) => diagnostics[0].file === "story.ron");
    assert.deepEqual(await session.reload(), []);
    await reload(session);
    assert.deepEqual(session.save().events.at(-1), { happened: "read_note" });
    session.reset();
    assert.equal(session.decide(), "bar_vault");
    session.happened("read_note");
    assert.deepEqual(session.save().events.at(-1), { happened: "read_note" });
  }
});

test("a function is asked for each file once, the policy among them", async () => {
  const [held, asked] = [{ ...files(STORY), "story.policy": "stale" }, []];
  const session = await Session.from(async (path) => (asked.push(path), held[path]), "story.ron");
  assert.deepEqual(asked.sort(), Object.keys(held).sort());
  assert.match(session.warnings[0], /refused story.policy/);
});
