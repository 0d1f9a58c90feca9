//! The `actions` of a story file.

use hashbrown::{HashMap, HashSet};
use ron::value::RawValue;
use serde::Deserialize;

use super::{Action, ActionId, Condition, Cooldown, Effect, HintId, PointId};
use crate::content::{Node, Record};
use crate::ids::{Id, Names};

const FIELDS: &[&str] = &["id", "effect", "effects", "manipulation", "when", "cooldown", "cooldown_group", "text"];

#[derive(Deserialize)]
enum WrittenEffect<'a> {
    Hint(#[serde(borrow)] &'a RawValue, &'a RawValue),
    Cause(&'a RawValue),
    Deny(&'a RawValue),
    Reenable(&'a RawValue),
}

struct Reader<'a> {
    points: &'a Names<PointId>,
    hint_count: usize,
    /// By the name of the group, or else of the lone action.
    cooldown_groups: HashMap<Result<String, usize>, usize>,
}

pub(super) fn read_actions(nodes: Vec<Node>, points: &Names<PointId>) -> (Names<ActionId>, Vec<Action>) {
    let mut reader = Reader { points, hint_count: 0, cooldown_groups: HashMap::new() };
    let (mut names, mut actions) = (Names::new("action"), Vec::new());
    for record in nodes.into_iter().filter_map(|node| node.record("Action", FIELDS)) {
        let action = Action {
            effects: reader.effects(&record),
            manipulation: record.require("manipulation").and_then(Node::fraction).unwrap_or(0.0),
            when: record.get("when").map_or(Condition::ALWAYS, |when| Condition::read(when, points)),
            cooldown: reader.cooldown(&record, actions.len()),
            text: record.text("text"),
        };
        if record.require("id").and_then(|id| id.declare(&mut names)).is_some() {
            actions.push(action);
        }
    }
    (names, actions)
}

impl Reader<'_> {
    fn effects(&mut self, record: &Record) -> Vec<Effect> {
        let nodes = match record.get("effects") {
            None => record.require("effect").into_iter().collect(),
            Some(list) => {
                let nodes = list.list();
                if nodes.is_empty() || record.get("effect").is_some() {
                    list.error("an action has either one \"effect\" or a list of \"effects\" that is not empty");
                }
                nodes
            }
        };
        let (mut effects, mut acted_on, mut causes) = (Vec::new(), HashSet::new(), false);
        for node in nodes {
            let Some(effect) = self.effect(node) else { continue };
            if !acted_on.insert(effect.point()) {
                node.error(format_args!("this action already acts on {:?}", self.points.name(effect.point())));
            } else if matches!(effect, Effect::Cause(_)) && std::mem::replace(&mut causes, true) {
                node.error("an action can cause only one plot point, since one happens each turn");
            }
            effects.push(effect);
        }
        effects
    }

    fn effect(&mut self, node: Node) -> Option<Effect> {
        let point = |name| node.part(name).reference(self.points);
        match node.parse("Hint(\"point\", strength), Cause(\"point\"), Deny(\"point\") or Reenable(\"point\")")? {
            WrittenEffect::Hint(name, strength) => {
                let (point, strength) = point(name).zip(node.part(strength).positive())?;
                self.hint_count += 1;
                Some(Effect::Hint(point, strength, HintId::new(self.hint_count - 1)))
            }
            WrittenEffect::Cause(name) => point(name).map(Effect::Cause),
            WrittenEffect::Deny(name) => point(name).map(Effect::Deny),
            WrittenEffect::Reenable(name) => point(name).map(Effect::Reenable),
        }
    }

    fn cooldown(&mut self, record: &Record, action: usize) -> Option<Cooldown> {
        let group = record.text("cooldown_group");
        let turns = if group.is_some() { record.require("cooldown") } else { record.get("cooldown") };
        let turns = turns?.whole(0..=10_000).filter(|&turns| turns > 0 || group.is_some())? as u16;
        let next = self.cooldown_groups.len();
        Some(Cooldown { turns, group: *self.cooldown_groups.entry(group.ok_or(action)).or_insert(next) })
    }
}
