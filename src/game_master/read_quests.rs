//! Reading quests.

use super::game::{DefaultScenes, Party, Scene};
use super::read::{GameReader, scope_with};
use super::{Completion, Goal, Quest, QuestId, QuestSettings};
use crate::content::{Node, Parts, Record};
use crate::ids::{Id, Names};
use crate::rules::{Draft, ObjectId, Scope};

const QUEST_FIELDS: [&str; 12] = [
    "id",
    "name",
    "giver",
    "finisher",
    "intent",
    "roles",
    "when",
    "mentions",
    "goals",
    "completions",
    "as_asked",
    "otherwise",
];
const PARTIES: [&str; 2] = ["giver", "finisher"];
/// So that those that held from the start fit in one word.
const MAX_COMPLETIONS: usize = 64;

/// The records whose ids are new.
fn declared<'a>(
    list: Vec<Node<'a>>,
    name: &'static str,
    fields: &[&'static str],
    ids: &mut Names<QuestId>,
) -> Vec<Record<'a>> {
    let records = list.into_iter().filter_map(|node| node.record(name, fields));
    records.filter(|record| record.require("id").and_then(|id| id.declare(ids)).is_some()).collect()
}

impl GameReader<'_> {
    pub(super) fn read_questing(&mut self, parts: &Parts) -> (QuestSettings, DefaultScenes) {
        let fields = ["at_once", "offered", "mixing", "concentration", "intent", "refusal", "as_asked", "otherwise"];
        let record = parts.get("questing").and_then(|node| node.record("Questing", &fields));
        let field = |name| record.as_ref()?.get(name);
        let whole = |name, usual| field(name).and_then(|node| node.whole(0..=1_000_000)).unwrap_or(usual);
        let weight = |name, usual| field(name).and_then(Node::not_negative).unwrap_or(usual);
        let settings = QuestSettings {
            at_once: whole("at_once", 1) as usize,
            offered: whole("offered", 3) as usize,
            mixing: weight("mixing", 0.4),
            concentration: weight("concentration", 0.1),
            intent: weight("intent", 0.5),
            refusal: whole("refusal", 30) as u64,
        };
        (
            settings,
            record.map(|record| self.read_defaults(&record, "questing", &scope_with(&PARTIES))).unwrap_or_default(),
        )
    }

    pub(super) fn read_quest(
        &mut self,
        node: Node,
        names: &mut Names<QuestId>,
        player: Option<ObjectId>,
    ) -> Option<Quest> {
        let record = node.record("Quest", &QUEST_FIELDS)?;
        let id = record.require("id")?.declare(names)?;
        let (id, prefix) = (names.name(id), format!("quest.{}", names.name(id)));
        let party = |node: Node| match node.text()?.as_str() {
            "anyone" => Some(Party::Anyone),
            _ => {
                let named = self.character(node)?;
                if Some(named) == player {
                    node.error("this cannot be the player");
                }
                Some(Party::Named(named))
            }
        };
        let (giver, finisher) = (
            record.get("giver").map_or(Some(Party::Anyone), party),
            record.get("finisher").map_or(Some(Party::TheGiver), party),
        );
        let mut draft = self.world.draft(&record, &scope_with(&PARTIES));
        let intents = draft.intents(record.get("intent"), &self.world.vocabulary, true);
        self.world.lint(&draft, &record);
        let scope = draft.scope.clone();

        let (mut completion_ids, mut goal_ids) = (Names::<QuestId>::new("completion"), Names::<QuestId>::new("goal"));

        let listed = record.require("completions")?.list_of_at_most(MAX_COMPLETIONS, "completions")?;
        let completions =
            declared(listed, "Completion", &["id", "name", "roles", "when", "scenes"], &mut completion_ids);
        let goals =
            declared(record.require("goals")?.list(), "Goal", &["id", "name", "roles", "when", "lines"], &mut goal_ids);
        let goal = |(record, id): (&Record, &str)| {
            let (when, dialogue) = self.condition(record, &scope, &format!("{prefix}.{id}"));
            let completion = record.get("id")?.resolve(id, &completion_ids)?.index();
            Some(Goal {
                id: id.to_owned(),
                name: self.title(&format!("{prefix}.goal"), id, record),
                completion,
                when,
                dialogue,
            })
        };
        let goals: Vec<_> = goals.iter().zip(goal_ids.names()).map(goal).collect();
        if self.world.lints && goals.iter().all(|goal| goal.as_ref().is_some_and(|goal| !goal.when.is_empty())) {
            node.warn(
                "this quest has no default goal, so it is not offered when no other applies; add one with no \"when\"",
            );
        }
        let completion = |(record, id): (&Record, &str)| {
            record.require("when");
            let when = self.condition(record, &scope, "").0;
            let scene = |node: Node| {
                let (scene, goal) = (node.record("Scene", &["goal", "changes", "lines", "summary"])?, |goal: Node| {
                    goal.reference(&goal_ids)
                });
                let goal = scene.get("goal").map_or(Some(None), |node| goal(node).map(Some))?;
                let name = format!("{prefix}.{}.{id}", goal.map_or("any", |goal| goal_ids.name(goal)));
                Some((goal.map(Id::index), self.read_scene(&scene, &name, when.scope())))
            };
            let scenes = record.list("scenes").into_iter().filter_map(scene).collect();
            Completion {
                id: id.to_owned(),
                name: self.title(&format!("{prefix}.completion"), id, record),
                when,
                scenes,
            }
        };
        let completions = completions.iter().zip(completion_ids.names()).map(completion).collect();
        let kind = intents
            .first()
            .map(|intent| (self.world.vocabulary.predicate(intent.subject.predicate).range.is_some(), intent.is_up));
        let (name, mentions, defaults) =
            (self.title("quest", id, &record), self.mentions(&record), self.read_defaults(&record, &prefix, &scope));
        let when = draft.finish(node, &mut self.world.vocabulary);
        Some(Quest {
            name,
            intents,
            goals: goals.into_iter().collect::<Option<_>>()?,
            completions,
            giver: giver?,
            finisher: finisher?,
            when,
            kind,
            mentions,
            defaults,
        })
    }

    fn read_defaults(&mut self, record: &Record, prefix: &str, scope: &Scope) -> DefaultScenes {
        ["as_asked", "otherwise"].map(|field| {
            let scene = record.get(field)?.record("Scene", &["changes", "lines", "summary"])?;
            Some(self.read_scene(&scene, &format!("{prefix}.{field}"), scope))
        })
    }

    fn read_scene(&mut self, record: &Record, name: &str, scope: &Scope) -> Scene {
        let (script, vocabulary) = (&mut self.world.script, &self.world.vocabulary);
        Scene {
            changes: Draft::new(scope).changes(record.get("changes"), vocabulary),
            summary: record
                .get("summary")
                .and_then(|text| script.read_summary(&format!("{name}.summary"), text, scope, vocabulary)),
            dialogue: script.read_dialogue(name, record.get("lines"), scope, vocabulary),
        }
    }
}
