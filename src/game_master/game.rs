//! A social world with a player, quests, a plot and endings.

use std::sync::Arc;

use super::physical::Physical;
use crate::drama::strategies::Heuristics;
use crate::drama::{PointId, Story};
use crate::ids::{Id, Names, dense_id};
use crate::map::RoomId;
use crate::rules::{Change, Condition, Intent, ObjectId, PredicateId};
use crate::social::World;
use crate::text::{Dialogue, LineId, MoodId};

dense_id! {
    /// A quest.
    QuestId
}
dense_id! {
    /// An ending that the author wrote.
    EndingId
}

/// After the player, in a quest's cast.
pub(super) const GIVER: usize = 1;
pub(super) const FINISHER: usize = 2;

/// A place where people can be found.
#[derive(Clone, Debug)]
pub struct Room {
    /// As people read it.
    pub name: LineId,
    /// What the player sees on entering.
    pub description: Option<LineId>,
}

/// Something that a quest or a plot point is tagged with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mention {
    Object(ObjectId),
    Room(RoomId),
}

#[derive(Clone, Debug)]
pub(super) struct Telling {
    /// Empty for anyone.
    pub by: Vec<ObjectId>,
    pub moods: Vec<MoodId>,
    pub dialogue: Dialogue,
}

#[derive(Clone, Debug)]
pub(super) struct PlotPoint {
    pub object: ObjectId,
    pub storylines: Vec<usize>,
    pub when: Condition,
    pub mentions: Vec<Mention>,
    pub changes: Vec<Change>,
    pub told: Vec<Telling>,
}

impl Telling {
    pub fn is_by(&self, speaker: ObjectId) -> bool {
        self.by.is_empty() || self.by.contains(&speaker)
    }
}

impl PlotPoint {
    /// The number of the telling that `speaker` uses in this mood.
    pub fn telling(&self, speaker: ObjectId, mood: MoodId) -> Option<usize> {
        self.told.iter().position(|told| told.moods.contains(&mood) && told.is_by(speaker))
    }
}

#[derive(Debug)]
pub(super) struct Plot {
    /// The drama manager's view. Its action with each point's number causes that point.
    pub story: Arc<Story>,
    pub points: Vec<PlotPoint>,
    pub depths: Vec<u32>,
    pub heuristics: Heuristics,
    pub active: usize,
    pub pause: u64,
    pub looks_ahead: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    pub changes: Vec<Change>,
    pub dialogue: Dialogue,
    pub summary: Option<LineId>,
}

/// The scenes for a quest that ended as its giver asked, and for one that did not.
pub(super) type DefaultScenes = [Option<Scene>; 2];

/// What a giver may ask for.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Within its quest.
    pub id: String,
    /// For the journal.
    pub name: LineId,
    /// The number of the completion that meets it.
    pub completion: usize,
    pub(super) when: Condition,
    pub(super) dialogue: Dialogue,
}

/// A state of the world that ends a quest.
#[derive(Clone, Debug)]
pub struct Completion {
    /// Within its quest.
    pub id: String,
    /// For the journal.
    pub name: LineId,
    /// The state.
    pub when: Condition,
    /// Each with the number of the goal that it is only for.
    pub(super) scenes: Vec<(Option<usize>, Scene)>,
}

impl Completion {
    pub(super) fn scene_after(&self, goal: usize) -> Option<&Scene> {
        let for_goal = |wanted| self.scenes.iter().find(|(goal, _)| *goal == wanted);
        for_goal(Some(goal)).or(for_goal(None)).map(|(_, scene)| scene)
    }
}

/// Who gives or finishes a quest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Party {
    Named(ObjectId),
    Anyone,
    TheGiver,
}

impl Party {
    pub fn admits(self, who: ObjectId, giver: Option<ObjectId>, player: ObjectId) -> bool {
        match self {
            Self::Named(named) => who == named,
            Self::TheGiver => Some(who) == giver,
            Self::Anyone => who != player && Some(who) != giver,
        }
    }
}

/// Something that a character wants of the player.
#[derive(Clone, Debug)]
pub struct Quest {
    /// As people read it.
    pub name: LineId,
    /// The changes that the giver wants.
    pub intents: Vec<Intent>,
    /// What may be asked.
    pub goals: Vec<Goal>,
    /// How it can end.
    pub completions: Vec<Completion>,
    pub(super) giver: Party,
    pub(super) finisher: Party,
    pub(super) when: Condition,
    /// Whether its first intent is about a number, and whether that is to go up.
    pub(super) kind: Option<(bool, bool)>,
    pub(super) mentions: Vec<Mention>,
    pub(super) defaults: DefaultScenes,
}

impl Quest {
    /// The objects that it is tagged with.
    pub fn mentioned(&self) -> impl Iterator<Item = ObjectId> {
        self.mentions
            .iter()
            .filter_map(|mention| if let Mention::Object(object) = *mention { Some(object) } else { None })
    }
}

/// How quests are chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QuestSettings {
    /// How many can run at once.
    pub at_once: usize,
    /// How many of the best can be offered.
    pub offered: usize,
    /// The weight against a type that was taken lately.
    pub mixing: f64,
    /// The weight in favour of one.
    pub concentration: f64,
    /// The weight of the giver's volition.
    pub intent: f64,
    /// The moves before one that was refused is offered again.
    pub refusal: u64,
}

#[derive(Debug)]
pub(super) struct Endings {
    pub names: Names<EndingId>,
    pub authored: Vec<(Condition, Dialogue)>,
    /// The level from which a network makes an ally.
    pub ally_from: f64,
    /// Without these lines no ending is generated.
    pub generated: Option<Dialogue>,
    pub because: Vec<(PredicateId, Dialogue)>,
    pub fallback: Dialogue,
}

/// What simulated players need to know of an author's vocabulary.
#[derive(Clone, Debug, Default)]
pub struct PlaytestHints {
    /// The traits of the nice, the mean, the shy and the social player.
    pub traits: [Vec<PredicateId>; 4],
    /// The statuses that it is good to have.
    pub good: Vec<PredicateId>,
    /// Those that it is bad to have.
    pub bad: Vec<PredicateId>,
    /// Networks, each with a status that goes with its being high.
    pub pairs: Vec<(PredicateId, PredicateId)>,
}

/// The content of a game.
#[derive(Debug)]
pub struct Game {
    pub(super) world: Arc<World>,
    pub(super) player: ObjectId,
    pub(super) intro: Dialogue,
    pub(super) room_names: Names<RoomId>,
    pub(super) rooms: Vec<Room>,
    pub(super) places: Vec<Option<RoomId>>,
    pub(super) at_hand: Condition,
    pub(super) holding: Option<PredicateId>,
    pub(super) knows: Option<PredicateId>,
    pub(super) plot: Plot,
    pub(super) quest_names: Names<QuestId>,
    pub(super) quests: Vec<Quest>,
    pub(super) questing: QuestSettings,
    pub(super) default_scenes: DefaultScenes,
    pub(super) endings: Endings,
    pub(super) hints: PlaytestHints,
    pub(super) physical: Option<Physical>,
}

impl Game {
    /// Its characters, rules and moves.
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// The player's character.
    pub fn player(&self) -> ObjectId {
        self.player
    }

    /// The rooms' ids.
    pub fn rooms(&self) -> &Names<RoomId> {
        &self.room_names
    }

    /// One room.
    pub fn room(&self, id: RoomId) -> &Room {
        &self.rooms[id.index()]
    }

    /// Where an object is found, if it has a place.
    pub fn place(&self, object: ObjectId) -> Option<RoomId> {
        self.places[object.index()]
    }

    /// The plot as a drama manager's story, with each point's first storyline as its thought.
    pub fn story(&self) -> &Arc<Story> {
        &self.plot.story
    }

    /// The piece of knowledge that a plot point is.
    pub fn knowledge(&self, point: PointId) -> ObjectId {
        self.plot.points[point.index()].object
    }

    /// Whether the file asks for look-ahead.
    pub fn looks_ahead(&self) -> bool {
        self.plot.looks_ahead
    }

    /// The author's weights for reactive selection.
    pub fn heuristics(&self) -> Heuristics {
        self.plot.heuristics
    }

    /// The quests' ids.
    pub fn quests(&self) -> &Names<QuestId> {
        &self.quest_names
    }

    /// One quest.
    pub fn quest(&self, id: QuestId) -> &Quest {
        &self.quests[id.index()]
    }

    /// The completion's own scene for that goal, or else a default one.
    pub(super) fn scene(&self, id: QuestId, goal: usize, completion: usize) -> Option<&Scene> {
        let quest = self.quest(id);
        let default = usize::from(quest.goals[goal].completion != completion);
        let own = quest.completions[completion].scene_after(goal);
        own.or(quest.defaults[default].as_ref()).or(self.default_scenes[default].as_ref())
    }

    /// The ids of the endings that the author wrote.
    pub fn endings(&self) -> &Names<EndingId> {
        &self.endings.names
    }

    /// Whether an ending can be generated.
    pub fn generates_endings(&self) -> bool {
        self.endings.generated.is_some()
    }

    /// What the file says for simulated players.
    pub fn hints(&self) -> &PlaytestHints {
        &self.hints
    }
}
