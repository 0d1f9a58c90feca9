// The form for each kind of entry. A field that a file has and its form lacks is still shown, as RON.

import { raw } from "../trees.js";

/** @param {Field["type"]} type @returns {(key: string, label: string, more?: Partial<Field>) => Field} */
const of =
  (type) =>
  (key, label, more = {}) => ({ key, label, type, ...more });
const [text, prose, number, flag, name, names, kind, rule, list, record, lines, ron] = /** @type {const} */ ([
  "text",
  "prose",
  "number",
  "flag",
  "name",
  "names",
  "kind",
  "rule",
  "list",
  "record",
  "lines",
  "raw",
]).map(of);

const isRare = true;
const ID = text("id", "Id", { isNeeded: true });
const NAME = text("name", "Name");
const ROLES = names("roles", "Own roles", { isRare });
const WEIGHT = number("weight", "Weight", { isNeeded: true });
const SUMMARY = text("summary", "Recalled as", { isRare });
const LINES = lines("lines", "Dialogue");
const MENTIONS = names("mentions", "Mentions", { from: "mentions" });
const CHANGES = rule("changes", "Changes", { phrase: "changes" });
/** @param {string} label @param {Partial<Field>} [more] */
const when = (label, more) => rule("when", label, { phrase: "condition", ...more });
/** @param {string} key @param {string} label @param {Partial<Field>} [more] */
const points = (key, label, more) => names(key, label, { from: "plot_points", ...more });
const PLOTTING = [
  points("motivated_by", "Should come after"),
  points("sets_up", "Should come before"),
  flag("ending", "Ends the story"),
  flag("optional", "May be missed"),
];

/** @type {Shape} */
const STORY_POINT = {
  noun: "plot point",
  fields: [
    ID,
    name("room", "Room", { from: "rooms" }),
    name("thought", "Thread", { from: "thought" }),
    prose("text", "What happens"),
    points("requires", "Needs all of"),
    points("requires_any", "Needs one of", { isRare }),
    when("Only when"),
    points("excludes", "Rules out", { isRare }),
    points("unlocked_by", "Hidden until", { isRare }),
    ...PLOTTING,
    number("tension", "Tension", { isRare, hint: "0 to 1" }),
    name("location", "Location", { isRare, from: "location" }),
  ],
};

/** @type {Shape} */
const ACTION = {
  noun: "action",
  fields: [
    ID,
    of("effects")("effect", "Effects"),
    number("manipulation", "Manipulation", { isNeeded: true, hint: "0 to 1: how much the player would notice" }),
    prose("text", "The player sees"),
    when("Only when"),
    number("cooldown", "Rests for", { isRare, hint: "turns" }),
    name("cooldown_group", "Rests with", { isRare, from: "cooldown_group" }),
  ],
  fresh: () => [["manipulation", raw(0.1)]],
};

/** @type {Shape} */
const RULE = {
  noun: "rule",
  short: ["when", "weight"],
  fields: [when("When", { isNeeded: true }), WEIGHT, { ...NAME, isRare }, ROLES],
  fresh: () => [
    ["when", { text: "" }],
    ["weight", raw(1)],
  ],
};

/** @type {Shape} */
const EFFECT = {
  noun: "effect",
  fields: [
    text("id", "Id", { isRare }),
    when("Only when"),
    CHANGES,
    LINES,
    SUMMARY,
    number("priority", "Priority", { isRare }),
    list("rules", "Adds to its priority", { isRare, shape: RULE }),
    ROLES,
  ],
};

/** @type {Shape} */
const MOVE = {
  noun: "move",
  roles: ["initiator", "responder", "other"],
  fields: [
    ID,
    NAME,
    kind("responder", "Made to", { hint: "Character" }),
    kind("other", "Third party", { hint: "Nobody" }),
    rule("intent", "Intent", { phrase: "intents" }),
    when("Only when"),
    ROLES,
    list("initiator_rules", "The wish to make it", { shape: RULE }),
    list("responder_rules", "The will to accept it", { shape: RULE }),
    list("accepted", "If accepted", { shape: EFFECT }),
    list("rejected", "If rejected", { shape: EFFECT }),
  ],
  fresh: () => [
    ["accepted", { list: [{ fields: [] }] }],
    ["rejected", { list: [{ fields: [] }] }],
  ],
};

/** @type {Shape} */
const DESIRE = {
  noun: "rule",
  fields: [
    when("When"),
    rule("wants", "Wish", { phrase: "intents", isNeeded: true }),
    WEIGHT,
    { ...NAME, isRare },
    name("who", "Who wants it", { isRare, from: "speakers" }),
    ROLES,
  ],
  fresh: () => [
    ["wants", { text: "" }],
    ["weight", raw(1)],
  ],
};

/** @type {Shape} */
const MICROTHEORY = {
  noun: "microtheory",
  roles: MOVE.roles,
  fields: [ID, when("Is about"), ROLES, list("rules", "Rules", { shape: DESIRE })],
};

/** @type {Shape} */
const TRIGGER = {
  noun: "trigger",
  roles: ["x", "y", "z"],
  fields: [ID, when("Whenever"), { ...CHANGES, isNeeded: true }, { ...SUMMARY, isRare: false }, ROLES],
  fresh: () => [["changes", { text: "" }]],
};

/** @type {Shape} */
const TELLING = {
  noun: "telling",
  roles: ["speaker"],
  fields: [
    names("by", "Told by", { from: "characters", hint: "anyone" }),
    names("moods", "In the moods", { from: "moods", isNeeded: true }),
    LINES,
  ],
  fresh: () => [["moods", { list: [] }]],
};

/** @type {Shape} */
const GAME_POINT = {
  noun: "plot point",
  roles: ["player"],
  short: ["id"],
  fields: [
    ID,
    text("name", "In the journal"),
    names("storylines", "Storylines", { from: "storylines" }),
    points("requires", "Needs all of"),
    when("Only when"),
    MENTIONS,
    CHANGES,
    ...PLOTTING,
    names("traits", "Traits", { isRare, from: "traits" }),
    ROLES,
    list("told", "Tellings", { shape: TELLING }),
  ],
};

/** @type {Shape} */
const SCENE = { noun: "scene", fields: [CHANGES, LINES, SUMMARY] };
/** @type {Shape} */
const GOAL = {
  noun: "goal",
  fields: [{ ...ID, hint: "that of the completion that meets it" }, NAME, when("Asked when"), LINES, ROLES],
  fresh: () => [["id", { text: "done" }]],
};
/** @type {Shape} */
const COMPLETION = {
  noun: "completion",
  fields: [
    ID,
    NAME,
    when("Comes about when", { isNeeded: true }),
    ROLES,
    list("scenes", "Scenes", {
      shape: { ...SCENE, fields: [text("goal", "Only for the goal", { isRare }), ...SCENE.fields] },
    }),
  ],
  fresh: () => [
    ["id", { text: "done" }],
    ["when", { text: "" }],
  ],
};

/** @type {Shape} */
const QUEST = {
  noun: "quest",
  roles: ["player", "giver", "finisher"],
  fields: [
    ID,
    NAME,
    name("giver", "Giver", { from: "parties", hint: "anyone" }),
    name("finisher", "Finisher", { from: "parties", hint: "the giver" }),
    rule("intent", "Intent", { phrase: "intents" }),
    when("Given when"),
    MENTIONS,
    ROLES,
    list("goals", "Goals", { shape: GOAL, isNeeded: true }),
    list("completions", "Completions", { shape: COMPLETION, isNeeded: true }),
    record("as_asked", "Default scene, as asked", { isRare, shape: SCENE }),
    record("otherwise", "Default scene, otherwise", { isRare, shape: SCENE }),
  ],
  fresh: () => [
    ["goals", { list: [{ fields: GOAL.fresh?.() }] }],
    ["completions", { list: [{ fields: COMPLETION.fresh?.() }] }],
  ],
};

/** @type {Shape} */
const ENDING = { noun: "ending", roles: ["player"], fields: [ID, when("Told when"), LINES, ROLES] };

/** @param {string} noun @returns {Shape} */
const object = (noun) => ({
  noun,
  short: ["id"],
  fields: [
    ID,
    NAME,
    names("traits", "Traits", { from: "traits" }),
    name("pronouns", "Pronouns", { from: "pronouns" }),
    ron("words", "Own words", { isRare }),
  ],
});

/** @param {string} noun @param {Field[]} fields @returns {Shape} */
const predicate = (noun, ...fields) => ({
  noun,
  short: ["id"],
  fields: [ID, NAME, kind("of", "Said of", { hint: "Character" }), ...fields],
});
const DIRECTED = [kind("to", "Directed at"), flag("mutual", "Mutual")];
const LASTS = number("lasts", "Lasts", { hint: "turns" });
const GROUPS = names("groups", "Groups", { from: "groups" });
const NUMERIC = [ron("range", "Range", { hint: "(0, 100)" }), number("default", "Starts at"), LASTS];

/**
 * @typedef {{list: string, label: string, shape: Shape, kinds: string[], siblings?: string[], isMinor?: boolean, tab?:
 *   string}} Listed
 */
const [SOCIAL, isMinor] = [["social", "game"], true];

/**
 * A list that is minor is reached from the one that has it among its siblings.
 * @type {Listed[]}
 */
const LISTS = [
  { list: "plot_points", label: "Plot points", shape: STORY_POINT, kinds: ["story"] },
  { list: "actions", label: "Actions", shape: ACTION, kinds: ["story"] },
  { list: "plot_points", label: "Plot points", shape: GAME_POINT, kinds: ["game"], siblings: ["endings"] },
  { list: "endings", label: "Endings", shape: ENDING, kinds: ["game"], isMinor },
  { list: "quests", label: "Quests", shape: QUEST, kinds: ["game"] },
  { list: "moves", label: "Moves", shape: MOVE, kinds: SOCIAL },
  { list: "microtheories", label: "Microtheories", shape: MICROTHEORY, kinds: SOCIAL, siblings: ["triggers"] },
  { list: "triggers", label: "Triggers", shape: TRIGGER, kinds: SOCIAL, isMinor },
  {
    list: "characters",
    label: "Cast and things",
    tab: "Characters",
    shape: object("character"),
    kinds: SOCIAL,
    siblings: ["items", "knowledge", "culture"],
  },
  { list: "items", label: "Items", shape: object("item"), kinds: SOCIAL, isMinor },
  { list: "knowledge", label: "Knowledge", shape: object("piece of knowledge"), kinds: SOCIAL, isMinor },
  { list: "culture", label: "Culture", shape: object("topic"), kinds: SOCIAL, isMinor },
  {
    list: "traits",
    label: "Vocabulary",
    tab: "Traits",
    kinds: SOCIAL,
    siblings: ["statuses", "networks", "attributes", "labels"],
    shape: predicate("trait", number("cost", "Cost"), names("excludes", "Excludes", { from: "traits" }), GROUPS),
  },
  {
    list: "statuses",
    label: "Statuses",
    shape: predicate("status", ...DIRECTED, flag("exclusive", "Exclusive"), LASTS, GROUPS),
    kinds: SOCIAL,
    isMinor,
  },
  { list: "networks", label: "Networks", shape: predicate("network", ...DIRECTED, ...NUMERIC), kinds: SOCIAL, isMinor },
  { list: "attributes", label: "Attributes", shape: predicate("attribute", ...NUMERIC), kinds: SOCIAL, isMinor },
  { list: "labels", label: "Labels", shape: predicate("label", ...DIRECTED, GROUPS), kinds: SOCIAL, isMinor },
];

/** @param {string} kind */
export const listsOf = (kind) => LISTS.filter(({ kinds }) => kinds.includes(kind));

/**
 * Whether a place in a file is within an entry that has a form.
 * @param {string} kind
 * @param {Path} path
 */
export const hasForm = (kind, path) => path.length > 1 && listsOf(kind).some(({ list }) => list === path[0]);
