//! The dialogue of plot points and quests with any speakers, in any situation. Nothing changes.

use serde::Serialize;

use super::game::Party;
use super::{Game, QuestId};
use crate::drama::PointId;
use crate::ids::Id;
use crate::rules::{Cast, Kinds, ObjectId};
use crate::social::{Cue, Social};
use crate::text::{Line, MoodId};

/// One way of telling a plot point.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TellingTake {
    /// The moods in which it is told.
    pub moods: Vec<String>,
    /// Whether the speaker is one of those who tell it so.
    pub is_theirs: bool,
    /// The dialogue.
    pub cues: Vec<Cue>,
}

/// One goal of a quest, and every way in which it can end.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GoalTake {
    /// The goal's name.
    pub goal: String,
    /// Whether its condition and the quest's hold now.
    pub holds: bool,
    /// How it is asked.
    pub cues: Vec<Cue>,
    /// One for each completion.
    pub ends: Vec<EndTake>,
}

/// The scene that one completion has after one goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EndTake {
    /// The completion's name.
    pub completion: String,
    /// Whether it is what the goal asked for.
    pub is_as_asked: bool,
    /// Whether its state holds now.
    pub holds: bool,
    /// Whether the scene is a default one.
    pub is_default: bool,
    /// The scene, if there is any.
    pub cues: Option<Vec<Cue>>,
}

impl Game {
    /// What `speaker` would say of a plot point in a slot of this mood. `social` must be of this game's world.
    pub fn mix_in(&self, social: &Social, point: PointId, speaker: ObjectId, mood: MoodId) -> Vec<Line> {
        let (point, cast) = (&self.plot.points[point.index()], Cast::of([self.player, speaker]));
        let say = |telling: usize| {
            social.on_stage(|stage| stage.perform(&point.told[telling].dialogue, &cast, &mut |_| Vec::new()))
        };
        point.telling(speaker, mood).map(say).unwrap_or_default()
    }

    /// Every telling of a plot point, in the mouth of `speaker`.
    pub fn tellings(&self, social: &Social, point: PointId, speaker: ObjectId) -> Vec<TellingTake> {
        let tellings = self.plot.points[point.index()].told.iter().map(|told| TellingTake {
            moods: told.moods.iter().map(|&mood| social.script().moods().name(mood).to_owned()).collect(),
            is_theirs: told.is_by(speaker),
            cues: social.cues(&told.dialogue, &Cast::of([self.player, speaker]), &mut |_| Vec::new()),
        });
        tellings.collect()
    }

    /// Every pairing of a quest's goals and completions. With no `giver`, it is one whom the quest allows.
    pub fn quest_takes(&self, social: &Social, id: QuestId, giver: Option<ObjectId>) -> Vec<GoalTake> {
        let (quest, script) = (self.quest(id), social.script());
        let first_of = |party: Party, giver| {
            let mut characters = self.world.vocabulary().objects_of(Kinds::CHARACTER);
            characters.find(|&who| party.admits(who, giver, self.player)).unwrap_or(self.player)
        };
        let giver = giver.unwrap_or_else(|| first_of(quest.giver, None));
        let parties = Cast::of([self.player, giver, first_of(quest.finisher, Some(giver))]);
        let (cast, is_open) = social.audition(&quest.when, &parties);
        let end = |goal: usize, number: usize| {
            let completion = &quest.completions[number];
            let ((cast, holds), scene) = (social.audition(&completion.when, &cast), self.scene(id, goal, number));
            EndTake {
                completion: script.source(completion.name).to_owned(),
                is_as_asked: quest.goals[goal].completion == number,
                holds,
                is_default: scene.is_some() && completion.scene_after(goal).is_none(),
                cues: scene.map(|scene| social.cues(&scene.dialogue, &cast, &mut |_| Vec::new())),
            }
        };
        let takes = quest.goals.iter().enumerate().map(|(number, goal)| {
            let (cast, holds) = social.audition(&goal.when, &cast);
            GoalTake {
                goal: script.source(goal.name).to_owned(),
                holds: is_open && holds,
                cues: social.cues(&goal.dialogue, &cast, &mut |_| Vec::new()),
                ends: (0..quest.completions.len()).map(|completion| end(number, completion)).collect(),
            }
        });
        takes.collect()
    }
}
