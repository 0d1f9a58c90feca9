//! Reading a game.

use std::path::Path;
use std::sync::Arc;

use super::game::{Endings, Mention};
use super::physical::Physical;
use super::read_plot::POINT_FIELDS;
use super::{Game, PlaytestHints, Room};
use crate::content::{Diagnostics, Disk, Node, Parts, Record, Sources};
use crate::ids::{Id, Names};
use crate::map::RoomId;
use crate::rules::{Condition, Draft, Kinds, ObjectId, ObjectList, PredicateId, Scope};
use crate::social::{WORLD_FIELDS, WorldReader};
use crate::text::{Dialogue, LineId};

const FIELDS: [&str; 15] = [
    "player",
    "intro",
    "rooms",
    "places",
    "at_hand",
    "plot",
    "plot_points",
    "questing",
    "quests",
    "endings",
    "generated_ending",
    "fallback_ending",
    "playtest",
    "mediation",
    "mirrors",
];
const POINTS: ObjectList = ObjectList { field: "plot_points", kind: Kinds::KNOWLEDGE, fields: &POINT_FIELDS };
const USUAL_ALLY_FROM: f64 = 75.0;

fn fields() -> Vec<&'static str> {
    [&WORLD_FIELDS.concat()[..], &FIELDS].concat()
}

impl Game {
    /// Reads a game from the file system.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::load(path.as_ref(), &Disk).map(|(game, _)| game)
    }

    /// Reads a game, with its warnings.
    pub fn load(path: &Path, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        Self::read(path, sources, false)
    }

    /// Like [`Self::load`], but it also looks for content that cannot do what its author meant.
    pub fn check(path: &Path, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        Self::read(path, sources, true)
    }

    fn read(path: &Path, sources: &dyn Sources, lints: bool) -> Result<(Self, Diagnostics), Diagnostics> {
        Parts::read(path, sources, "Game", &fields(), |parts| {
            let reader =
                GameReader { world: WorldReader::start(parts, &[POINTS], lints)?, room_names: Names::new("room") };
            reader.read(parts, path, sources)
        })
    }

    /// What a game declares, or with `name` as `Social` what a social world does, whatever faults its rules have.
    #[cfg(feature = "studio")]
    pub(crate) fn declared(
        path: &Path,
        sources: &dyn Sources,
        name: &'static str,
    ) -> Option<(crate::rules::Vocabulary, crate::text::Script)> {
        let mut declared = None;
        _ = Parts::read(path, sources, name, &fields(), |parts| {
            let WorldReader { mut vocabulary, script, .. } = WorldReader::start(parts, &[POINTS], false)?;
            let player = parts.get("player").and_then(|node| node.reference(vocabulary.objects()));
            player.into_iter().for_each(|player| vocabulary.set_alias("player", player));
            declared.replace((vocabulary, script))
        });
        declared
    }
}

pub(super) struct GameReader<'a> {
    pub world: WorldReader<'a>,
    room_names: Names<RoomId>,
}

/// The player, and then these characters.
pub(super) fn scope_with(characters: &[&str]) -> Scope {
    Scope::of(&["player"].iter().chain(characters).map(|&role| (role, Kinds::CHARACTER)).collect::<Vec<_>>())
}

impl<'a> GameReader<'a> {
    fn read(mut self, parts: &Parts<'a>, path: &Path, sources: &dyn Sources) -> Option<Game> {
        let player = parts.require("player").and_then(|node| self.character(node));
        player.into_iter().for_each(|player| self.world.vocabulary.set_alias("player", player));
        if let Some(node) = parts.each("manual_turns").find(|node| node.flag() == Some(true)) {
            node.error("in a game, every move passes a turn and runs the triggers");
        }
        let intro = self.dialogue("intro", parts.get("intro"), &scope_with(&[]));
        let rooms = parts.list("rooms").into_iter().filter_map(|node| self.read_room(node)).collect();
        let mut places = vec![None; self.world.vocabulary.objects().len()];
        for (object, room) in parts.each("places").flat_map(Node::entries) {
            if let (Some(id), Some(room)) =
                (object.reference(self.world.vocabulary.objects()), room.reference(&self.room_names))
                && places[id.index()].replace(room).is_some()
            {
                object.error("this object has a place already");
            }
        }
        let mut at_hand = Draft::new(&Scope::of(&[("player", Kinds::CHARACTER), ("who", Kinds::ANY)]));
        at_hand.require(parts.get("at_hand"), &self.world.vocabulary);
        let at_hand = at_hand.finish(parts.root(), &mut self.world.vocabulary);
        let [holding, knows] = ["holding", "knows"].map(|id| {
            self.world.vocabulary.predicates().get(id).filter(|&id| {
                let status = self.world.vocabulary.predicate(id);
                status.to.is_some() && status.range.is_none() && status.is_plain()
            })
        });
        let plot = self.read_plot(parts);
        let (questing, default_scenes) = self.read_questing(parts);
        let mut quest_names = Names::new("quest");
        let quests: Vec<_> =
            parts.list("quests").into_iter().map(|node| self.read_quest(node, &mut quest_names, player)).collect();
        let (endings, hints) = (self.read_endings(parts), self.read_hints(parts));
        let physical =
            parts.get("mediation").map(|node| Physical::read(node, parts, path, sources, &self.world.vocabulary));
        let (lints, room_names) = (self.world.lints, self.room_names);
        let world = Arc::new(self.world.finish(parts)?);
        let (player, (plot, declarations), quests) = (player?, plot?, quests.into_iter().collect::<Option<_>>()?);
        if lints {
            plot.lint(&declarations, &world, player);
        }
        let physical = physical.map_or(Some(None), |physical| physical.map(Some))?;
        Some(Game {
            world,
            player,
            intro,
            room_names,
            rooms,
            places,
            at_hand,
            holding,
            knows,
            plot,
            quest_names,
            quests,
            questing,
            default_scenes,
            endings,
            hints,
            physical,
        })
    }

    pub fn character(&self, node: Node) -> Option<ObjectId> {
        let id = node.reference(self.world.vocabulary.objects())?;
        if self.world.vocabulary.kind_of(id) != Kinds::CHARACTER {
            node.error("this must be a character");
            return None;
        }
        Some(id)
    }

    pub fn dialogue(&mut self, prefix: &str, list: Option<Node>, scope: &Scope) -> Dialogue {
        self.world.script.read_dialogue(prefix, list, scope, &self.world.vocabulary)
    }

    /// The record's `name`, or else its id in words.
    pub fn title(&mut self, prefix: &str, id: &str, record: &Record) -> LineId {
        self.world
            .script
            .add_title(&format!("{prefix}.{id}"), &record.text("name").unwrap_or_else(|| id.replace('_', " ")))
    }

    /// The record's `when`, and its `lines`, which may use the roles that it casts.
    pub fn condition(&mut self, record: &Record, scope: &Scope, lines_prefix: &str) -> (Condition, Dialogue) {
        let mut draft = self.world.draft(record, scope);
        let dialogue = self.dialogue(lines_prefix, record.get("lines"), &draft.scope);
        self.world.script.count_uses(dialogue.lines(), &mut draft.scope);
        self.world.lint(&draft, record);
        (draft.finish(record.node, &mut self.world.vocabulary), dialogue)
    }

    pub fn mentions(&self, record: &Record) -> Vec<Mention> {
        let mention = |node: Node| {
            let name = node.text()?;
            self.room_names
                .get(&name)
                .map(Mention::Room)
                .or_else(|| node.resolve(&name, self.world.vocabulary.objects()).map(Mention::Object))
        };
        record.list("mentions").into_iter().filter_map(mention).collect()
    }

    fn read_room(&mut self, node: Node) -> Option<Room> {
        let record = node.record_or_id("Room", &["id", "name", "description"])?;
        let id = record.require("id")?.declare(&mut self.room_names)?;
        let (id, WorldReader { script, vocabulary, .. }) = (self.room_names.name(id).to_owned(), &mut self.world);
        let description = record
            .get("description")
            .and_then(|text| script.read_line(&format!("room.{id}.description"), text, &scope_with(&[]), vocabulary));
        Some(Room { name: self.title("room", &id, &record), description })
    }

    fn read_endings(&mut self, parts: &Parts) -> Endings {
        let (mut names, mut authored) = (Names::new("ending"), Vec::new());
        for record in parts
            .list("endings")
            .into_iter()
            .filter_map(|node| node.record("Ending", &["id", "roles", "when", "lines"]))
        {
            let Some(id) = record.require("id").and_then(|id| id.declare(&mut names)) else { continue };
            if ["generated", "fallback", "stuck"].contains(&names.name(id)) {
                record.node.error("this id is that of an ending that every game has");
            }
            authored.push(self.condition(&record, &scope_with(&[]), &format!("ending.{}", names.name(id))));
        }
        let record = parts
            .get("generated_ending")
            .and_then(|node| node.record("GeneratedEnding", &["from", "lines", "because"]));
        let (field, with_ally) = (|name| record.as_ref()?.get(name), scope_with(&["ally"]));
        let reason = |(network, lines): (Node, Node)| {
            let id = network.reference(self.world.vocabulary.predicates())?;
            Some((
                id,
                self.dialogue(
                    &format!("ending.generated.{}", self.world.vocabulary.predicates().name(id)),
                    Some(lines),
                    &with_ally,
                ),
            ))
        };
        let because = field("because").into_iter().flat_map(Node::entries).filter_map(reason).collect();
        Endings {
            names,
            authored,
            because,
            ally_from: field("from")
                .and_then(|node| node.number_where("for a network's level", |_| true))
                .unwrap_or(USUAL_ALLY_FROM),
            generated: record.as_ref().map(|record| self.dialogue("ending.generated", record.get("lines"), &with_ally)),
            fallback: self.dialogue("ending.fallback", parts.get("fallback_ending"), &scope_with(&[])),
        }
    }

    fn read_hints(&self, parts: &Parts) -> PlaytestHints {
        let record = parts
            .get("playtest")
            .and_then(|node| node.record("Playtest", &["nice", "mean", "shy", "social", "good", "bad", "pairs"]));
        let (Some(record), vocabulary) = (record, &self.world.vocabulary) else { return PlaytestHints::default() };
        let statuses = |list: Vec<Node>| -> Vec<PredicateId> {
            let named = list.into_iter().filter_map(|node| node.reference(vocabulary.predicates()));
            named.flat_map(|id| vocabulary.predicate(id).members.iter().copied().chain([id])).collect()
        };
        let pairs = |(network, list): (Node, Node)| {
            std::iter::repeat(network.reference(vocabulary.predicates())).map_while(|id| id).zip(statuses(list.list()))
        };
        PlaytestHints {
            traits: ["nice", "mean", "shy", "social"]
                .map(|player| vocabulary.read_traits(record.get(player), Kinds::CHARACTER)),
            good: statuses(record.list("good")),
            bad: statuses(record.list("bad")),
            pairs: record.get("pairs").into_iter().flat_map(Node::entries).flat_map(pairs).collect(),
        }
    }
}
