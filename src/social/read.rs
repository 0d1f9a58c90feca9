//! Reading a social world.

use std::path::Path;
use std::sync::Arc;

use super::desires::{Desires, Shape};
use super::read_moves::Moves;
use super::{History, Settings, Trigger, TriggerId, World};
use crate::content::{Diagnostics, Disk, Node, Parts, Record, Sources};
use crate::ids::Names;
use crate::rules::{
    Cast, Draft, Facts, Kinds, ObjectId, ObjectList, Rule, Scope, VOCABULARY_FIELDS, Vocabulary, Weight, lint_rules,
};
use crate::text::{OBJECT_FIELDS, SCRIPT_FIELDS, Script};

/// The fields of a `Social(...)` file.
pub(crate) const WORLD_FIELDS: [&[&str]; 4] = [
    &[
        "name",
        "characters",
        "items",
        "knowledge",
        "culture",
        "facts",
        "backstory",
        "microtheories",
        "moves",
        "triggers",
    ],
    &["menu", "cooldown", "effect_cooldown", "least_score", "only_wanted", "manual_turns", "trait_points"],
    &VOCABULARY_FIELDS,
    &SCRIPT_FIELDS,
];
/// Unlike a weighted rule, a trigger has work to do for every cast that fits.
const MAX_TRIGGER_CASTS: f64 = 1e7;
const MAX_TURNS_AGO: i32 = 1_000_000_000;

impl World {
    /// Reads a world from the file system.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::load(path.as_ref(), &Disk).map(|(world, _)| world)
    }

    /// Reads a world, with its warnings.
    pub fn load(path: &Path, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        Self::read(path, sources, false)
    }

    /// Like [`Self::load`], but it also looks for rules that cannot do what their author meant.
    pub fn check(path: &Path, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        Self::read(path, sources, true)
    }

    fn read(path: &Path, sources: &dyn Sources, lints: bool) -> Result<(Self, Diagnostics), Diagnostics> {
        Parts::read(path, sources, "Social", &WORLD_FIELDS.concat(), |parts| {
            WorldReader::start(parts, &[], lints)?.finish(parts)
        })
    }
}

/// A world whose vocabulary and script are still open, so that a game master can add its own rules and lines.
pub(crate) struct WorldReader<'a> {
    pub vocabulary: Vocabulary,
    pub script: Script,
    /// One for each object.
    objects: Vec<Record<'a>>,
    /// The first object that is not from the world's own lists.
    first_added: usize,
    pub lints: bool,
}

impl<'a> WorldReader<'a> {
    pub fn start(parts: &Parts<'a>, more_objects: &[ObjectList], lints: bool) -> Option<Self> {
        let kinds = [
            ("characters", Kinds::CHARACTER),
            ("items", Kinds::ITEM),
            ("knowledge", Kinds::KNOWLEDGE),
            ("culture", Kinds::TOPIC),
        ];
        let lists = kinds.map(|(field, kind)| ObjectList { field, kind, fields: &OBJECT_FIELDS });
        let (vocabulary, objects) = Vocabulary::read(parts, &[&lists, more_objects].concat())?;
        if vocabulary.objects_of(Kinds::CHARACTER).next().is_none() {
            parts.root().error("a world needs at least one character");
            return None;
        }
        for (name, record) in vocabulary.objects().names().zip(&objects) {
            if ["initiator", "responder", "other"].contains(&name) {
                record.node.error(format_args!("{name:?} is the name of a role, and cannot be an object's id"));
            }
        }
        let first_added = vocabulary.objects_before(lists.len());
        Some(Self { script: Script::read(parts, &vocabulary, &objects), vocabulary, objects, first_added, lints })
    }

    /// The objects from the lists that were added to the world's own.
    pub fn take_added(&mut self) -> Vec<(ObjectId, Record<'a>)> {
        self.vocabulary.objects().ids().skip(self.first_added).zip(self.objects.split_off(self.first_added)).collect()
    }

    pub fn finish(mut self, parts: &Parts) -> Option<World> {
        let desires = self.read_microtheories(parts);
        let Moves { move_names, moves, by_intent, effect_names, effects } = self.read_moves(parts);
        let mut trigger_names = Names::new("trigger");
        let triggers =
            parts.list("triggers").into_iter().filter_map(|node| self.read_trigger(node, &mut trigger_names)).collect();
        let (name, settings) = (parts.get("name").and_then(Node::text).unwrap_or_default(), read_settings(parts));
        let Self { vocabulary, mut script, .. } = self;
        let (start, backstory) = read_start(parts, vocabulary, &mut script)?;
        let script = Arc::new(script);
        Some(World {
            name,
            settings,
            script,
            desires,
            move_names,
            moves,
            by_intent,
            effect_names,
            effects,
            trigger_names,
            triggers,
            start,
            backstory,
        })
    }

    /// The record's `roles` and `when`, on top of `scope`.
    pub fn draft(&self, record: &Record, scope: &Scope) -> Draft {
        let mut draft = Draft::new(scope);
        draft.declare(record.get("roles"));
        draft.require(record.get("when"), &self.vocabulary);
        draft
    }

    pub fn lint(&self, draft: &Draft, record: &Record) {
        if self.lints {
            draft.lint(record.get("when").unwrap_or(record.node), &self.vocabulary);
        }
    }

    fn read_microtheories(&mut self, parts: &Parts) -> Desires {
        let (mut desires, mut nodes, mut names) =
            (Desires::default(), Vec::<Vec<Node>>::new(), Names::<TriggerId>::new("microtheory"));
        for theory in parts
            .list("microtheories")
            .into_iter()
            .filter_map(|node| node.record("Microtheory", &["id", "roles", "when", "rules"]))
        {
            theory.require("id").and_then(|id| id.declare(&mut names));
            let (gate, id) = (
                self.draft(&theory, &Scope::default()),
                theory.get("id").filter(|id| id.is_text()).and_then(Node::text),
            );
            for node in theory.list("rules") {
                for (shape, rule) in self.read_desire(node, &gate, id.as_deref()).into_iter().flatten() {
                    let place = desires.add(shape, rule);
                    nodes.resize(desires.shapes.len(), Vec::new());
                    nodes[place].push(node);
                }
            }
        }
        if self.lints {
            desires.shapes.iter().zip(nodes).for_each(|((_, rules), nodes)| lint_rules(rules.iter().zip(nodes)));
        }
        desires.shapes.iter_mut().for_each(|(_, rules)| Rule::arrange(rules));
        desires
    }

    /// One rule for each change that is wanted.
    fn read_desire(&mut self, node: Node, gate: &Draft, theory: Option<&str>) -> Option<Vec<(Shape, Rule)>> {
        let record = node.record("Rule", &["name", "who", "roles", "when", "wants", "weight"])?;
        let (mut draft, vocabulary) = (gate.clone(), &self.vocabulary);
        draft.declare(record.get("roles"));
        draft.require(record.get("when"), vocabulary);
        let who = record.get("who").map_or(Some("initiator".to_owned()), Node::text);
        let holder = who.and_then(|who| draft.character(&who, record.get("who").unwrap_or(node), vocabulary));
        let intents = draft.intents(record.require("wants"), vocabulary, true);
        let (weight, holder) = (record.require("weight").and_then(Weight::read)?, holder?);
        self.lint(&draft, &record);
        let name = record.text("name").or(theory.map(str::to_owned)).map(String::into_boxed_str);
        let desire = |intent| {
            let (shape, parties) = Shape::of(intent, holder, |term| term, &self.vocabulary);
            let predicate = self.vocabulary.predicate(shape.predicate);
            let kinds = |role| {
                if role == 0 {
                    Kinds::CHARACTER
                } else if role == shape.first {
                    predicate.of
                } else {
                    predicate.to.unwrap_or(Kinds::NONE)
                }
            };
            let leading: Vec<_> = parties.iter().enumerate().map(|(role, &term)| (term, kinds(role))).collect();
            let when = draft.led_by(&leading, node, &self.vocabulary)?.finish(node, &mut self.vocabulary);
            Some((shape, Rule { when, weight, name: name.clone() }))
        };
        intents.iter().map(desire).collect()
    }

    fn read_trigger(&mut self, node: Node, names: &mut Names<TriggerId>) -> Option<Trigger> {
        let record = node.record("Trigger", &["id", "roles", "when", "changes", "summary"])?;
        let mut draft = self.draft(&record, &Scope::default());
        let changes = draft.changes(record.require("changes"), &self.vocabulary);
        draft.limit_casts(MAX_TRIGGER_CASTS, node, &self.vocabulary);
        self.lint(&draft, &record);
        let id = record.require("id")?.declare(names)?;
        let summary = record.get("summary").and_then(|text| {
            self.script.read_summary(&format!("trigger.{}", names.name(id)), text, &draft.scope, &self.vocabulary)
        });
        Some(Trigger { when: draft.finish(node, &mut self.vocabulary), changes, summary })
    }
}

fn read_settings(parts: &Parts) -> Settings {
    let whole = |field, least, usual| parts.get(field).and_then(|node| node.whole(least..=1_000_000)).unwrap_or(usual);
    let flag = |field| parts.get(field).and_then(Node::flag).unwrap_or(false);
    Settings {
        menu: whole("menu", 1, 4) as usize,
        cooldown: whole("cooldown", 0, 3) as usize,
        effect_cooldown: whole("effect_cooldown", 0, 10) as u64,
        least_score: parts.get("least_score").and_then(Weight::read),
        only_wanted: flag("only_wanted"),
        manual_turns: flag("manual_turns"),
        trait_points: whole("trait_points", 0, 0),
    }
}

/// Plays the backstory up to turn 0, and then sets the `facts`.
fn read_start(parts: &Parts, vocabulary: Vocabulary, script: &mut Script) -> Option<(Facts, History)> {
    let records = parts
        .list("backstory")
        .into_iter()
        .filter_map(|node| node.record("Event", &["id", "ago", "changes", "summary"]));
    let records: Vec<_> = records.collect();
    let mut order: Vec<_> = records
        .iter()
        .enumerate()
        .filter_map(|(index, record)| Some((-i64::from(record.require("ago")?.whole(0..=MAX_TURNS_AGO)?), index)))
        .collect();
    order.sort_unstable();
    let vocabulary = vocabulary.close()?;
    let (mut facts, mut history) =
        (Facts::new(vocabulary.clone(), order.first().map_or(0, |&(turn, _)| turn)), History::default());
    for (turn, index) in order {
        let (record, nobody) = (&records[index], Scope::default());
        // Passing no turns would still look over every fact that can wear off.
        if turn > facts.turn() {
            facts.advance((turn - facts.turn()) as u32);
        }
        let id = format!("backstory.{}", record.text("id").unwrap_or_else(|| (index + 1).to_string()));
        history.begin(
            turn,
            None,
            Cast::default(),
            record.get("summary").and_then(|text| script.read_summary(&id, text, &nobody, &vocabulary)),
        );
        let changes = Draft::new(&nobody).changes(record.get("changes"), &vocabulary);
        facts.apply(&changes, &Cast::default(), &mut |changed| history.note(changed, &vocabulary));
    }
    facts.advance(-facts.turn() as u32);
    facts.apply_listed(&parts.list("facts"));
    Some((facts, history))
}
