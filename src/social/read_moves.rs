//! Reading social moves, with their influence rules and effects.

use hashbrown::HashMap;

use super::{Effect, EffectId, Move, MoveId, WorldReader};
use crate::content::{Node, Parts, Record};
use crate::ids::{Id, Names};
use crate::rules::{Draft, Kinds, Rule, Scope, Weight, lint_rules};

const MOVE_FIELDS: [&str; 11] = [
    "id",
    "name",
    "responder",
    "other",
    "roles",
    "intent",
    "when",
    "initiator_rules",
    "responder_rules",
    "accepted",
    "rejected",
];
const EFFECT_FIELDS: [&str; 8] = ["id", "roles", "when", "priority", "rules", "changes", "lines", "summary"];

pub(super) struct Moves {
    pub move_names: Names<MoveId>,
    pub moves: Vec<Move>,
    pub by_intent: Vec<MoveId>,
    pub effect_names: Names<EffectId>,
    pub effects: Vec<Effect>,
}

impl WorldReader<'_> {
    pub(super) fn read_moves(&mut self, parts: &Parts) -> Moves {
        let (moves, by_intent, effects) = Default::default();
        let mut all =
            Moves { move_names: Names::new("move"), moves, by_intent, effect_names: Names::new("effect"), effects };
        for record in parts.list("moves").into_iter().filter_map(|node| node.record("Move", &MOVE_FIELDS)) {
            if let Some(id) = record.require("id").and_then(|id| id.declare(&mut all.move_names)) {
                let social_move = self.read_move(&record, id, &mut all);
                all.moves.push(social_move);
            }
        }
        let mut firsts = HashMap::new();
        let first_alike: Vec<usize> =
            all.moves.iter().enumerate().map(|(index, one)| *firsts.entry(&one.intents).or_insert(index)).collect();
        drop(firsts);
        all.by_intent = all.move_names.ids().collect();
        all.by_intent.sort_by_key(|id| first_alike[id.index()]);
        all
    }

    fn read_move(&mut self, record: &Record, id: MoveId, all: &mut Moves) -> Move {
        let name = all.move_names.name(id).to_owned();
        let kinds = |field, usual| record.get(field).and_then(Kinds::read).unwrap_or(usual);
        let (responder, other) = (kinds("responder", Kinds::CHARACTER), kinds("other", Kinds::NONE));
        let roles = [("initiator", Kinds::CHARACTER), ("responder", responder), ("other", other)];
        let given = Scope::of(&roles.into_iter().filter(|&(_, kinds)| kinds != Kinds::NONE).collect::<Vec<_>>());
        let mut draft = self.draft(record, &given);
        let intents = draft.intents(record.get("intent"), &self.vocabulary, false);
        self.lint(&draft, record);
        let (scope, always) = (draft.scope.clone(), 1 + usize::from(responder != Kinds::NONE));
        let when = draft.finish(record.node, &mut self.vocabulary);
        let [initiator_rules, responder_rules] =
            ["initiator_rules", "responder_rules"].map(|field| self.read_rules(record.list(field), &scope, always));
        let (first_effect, mut has_defaults) = (all.effects.len(), true);
        for (field, accepts) in [("accepted", true), ("rejected", false)] {
            let first = all.effects.len();
            for (index, effect) in
                record.list(field).into_iter().filter_map(|node| node.record("Effect", &EFFECT_FIELDS)).enumerate()
            {
                let effect_name =
                    format!("{name}.{}", effect.text("id").unwrap_or_else(|| format!("{field}{}", index + 1)));
                if all.effect_names.get(&effect_name).is_some() {
                    effect.node.error(format_args!("duplicate effect id {effect_name:?}"));
                    continue;
                }
                all.effect_names.intern(&effect_name);
                all.effects.push(self.read_effect(&effect, &effect_name, &scope, id, accepts));
            }
            let has_default = all.effects[first..]
                .iter()
                .any(|effect| effect.when.is_empty() && effect.when.scope().names().len() == scope.names().len());
            if !has_default && self.lints {
                let advice = "so it is not offered when no other applies; add one with no \"when\"";
                record
                    .get("id")
                    .unwrap_or(record.node)
                    .warn(format_args!("this move has no default effect for when it is {field}, {advice}"));
            }
            has_defaults &= has_default && all.effects[first..].iter().all(|effect| effect.rules.is_empty());
        }
        let title = self
            .script
            .add_title(&format!("move.{name}"), &record.text("name").unwrap_or_else(|| name.replace('_', " ")));
        let effects = (first_effect..all.effects.len()).map(EffectId::new).collect();
        Move { title, responder, intents, when, initiator_rules, responder_rules, effects, has_defaults }
    }

    fn read_effect(&mut self, record: &Record, name: &str, scope: &Scope, of: MoveId, accepts: bool) -> Effect {
        let mut draft = self.draft(record, scope);
        let changes = draft.changes(record.get("changes"), &self.vocabulary);
        let rules = self.read_rules(record.list("rules"), &draft.scope, usize::MAX);
        let dialogue = self.script.read_dialogue(name, record.get("lines"), &draft.scope, &self.vocabulary);
        let summary = record.get("summary").and_then(|text| {
            self.script.read_summary(&format!("{name}.summary"), text, &draft.scope, &self.vocabulary)
        });
        self.script.count_uses(dialogue.lines().chain(summary), &mut draft.scope);
        self.lint(&draft, record);
        let when = draft.finish(record.node, &mut self.vocabulary);
        let priority = record.get("priority").and_then(Weight::read).unwrap_or_default();
        Effect { of, accepts, specificity: when.specificity(), when, priority, rules, changes, dialogue, summary }
    }

    /// Each is `("condition", weight)`, or a struct with a name as well.
    fn read_rules(&mut self, nodes: Vec<Node>, scope: &Scope, always: usize) -> Vec<Rule> {
        let mut read = |node: Node| {
            let mut draft = Draft::new(scope);
            let (when, weight, name) = if node.is_pair() {
                node.pair().map(|(when, weight)| (Some(when), weight, None))?
            } else {
                let record = node.record("Rule", &["name", "roles", "when", "weight"])?;
                draft.declare(record.get("roles"));
                (record.get("when"), record.require("weight")?, record.text("name").map(String::into_boxed_str))
            };
            draft.require(when, &self.vocabulary);
            if self.lints {
                draft.lint(node, &self.vocabulary);
            }
            Some(Rule {
                when: draft.finish_casting(always, node, &mut self.vocabulary),
                weight: Weight::read(weight)?,
                name,
            })
        };
        let (mut rules, nodes): (Vec<Rule>, Vec<Node>) =
            nodes.into_iter().filter_map(|node| Some((read(node)?, node))).unzip();
        if self.lints {
            lint_rules(rules.iter().zip(nodes));
        }
        Rule::arrange(&mut rules);
        rules
    }
}
