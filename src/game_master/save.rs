//! A game saved by name, so that it outlives edits to the content.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::master::State;
use super::{Ending, Game, GameMaster, Proposal, Quest, QuestId, Undertaking};
use crate::drama::Surprise;
use crate::rules::Cast;
use crate::saves::{Changes, LoadError, SAVE_VERSION, check_version};
use crate::{mediation, social};

/// A playthrough, in a form that any serde format can store.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: u32,
    social: social::Save,
    room: Option<String>,
    revealed: Vec<String>,
    possible: Vec<String>,
    active: Vec<(String, f64)>,
    moves_since_revelation: u32,
    quests: Vec<SavedQuest>,
    refused: Vec<(String, u32)>,
    offer: Option<(SavedQuest, f64)>,
    /// The ending's name, and any ally.
    ending: Option<(String, Option<String>)>,
    world: Option<mediation::Save>,
}

type NamedCast = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedQuest {
    quest: String,
    goal: String,
    cast: NamedCast,
    outcome: Option<(String, NamedCast)>,
    is_finished: bool,
    met_from_the_start: Vec<String>,
}

impl SavedQuest {
    fn of(id: QuestId, goal: usize, cast: &Cast, game: &Game) -> Self {
        let (quest, name) = (game.quest(id), game.quests().name(id).to_owned());
        Self {
            quest: name,
            goal: quest.goals[goal].id.clone(),
            cast: quest.when.scope().named(cast, game.world.vocabulary()),
            ..Self::default()
        }
    }

    fn resolve(&self, game: &Game, changes: &mut Changes) -> Option<Undertaking> {
        let id = changes.find(game.quests(), &self.quest)?;
        let (Quest { goals, completions, when, .. }, vocabulary) = (game.quest(id), game.world.vocabulary());
        let completion = |name: &String| completions.iter().position(|completion| completion.id == *name);
        let outcome = |(name, cast): &(String, NamedCast)| {
            completion(name).and_then(|number| Some((number, completions[number].when.scope().cast(cast, vocabulary)?)))
        };
        let (goal, outcome) = (goals.iter().position(|goal| goal.id == self.goal), self.outcome.as_ref().map(outcome));
        let (Some(goal), Some(cast), None | Some(Some(_))) = (goal, when.scope().cast(&self.cast, vocabulary), outcome)
        else {
            changes
                .0
                .insert(format!("the quest {:?} has changed too much to go on, and may be offered again", self.quest));
            return None;
        };
        let met_from_the_start =
            self.met_from_the_start.iter().filter_map(completion).fold(0, |bits, number| bits | 1 << number);
        Some(Undertaking {
            quest: id,
            goal,
            cast,
            outcome: outcome.flatten(),
            is_finished: self.is_finished,
            met_from_the_start,
        })
    }
}

impl GameMaster {
    /// The playthrough so far.
    pub fn save(&self) -> Save {
        let (game, state, moves_made) = (&*self.game, &self.state, self.social.situation.moves_made());
        let point = |&point: &_| game.story().points().name(point).to_owned();
        let quest = |taken: &Undertaking| {
            let completions = &game.quest(taken.quest).completions;
            let met = completions.iter().enumerate().filter(|(number, _)| taken.met_from_the_start >> number & 1 != 0);
            SavedQuest {
                outcome: taken.outcome.map(|(number, cast)| {
                    (
                        completions[number].id.clone(),
                        completions[number].when.scope().named(&cast, game.world.vocabulary()),
                    )
                }),
                is_finished: taken.is_finished,
                met_from_the_start: met.map(|(_, completion)| completion.id.clone()).collect(),
                ..SavedQuest::of(taken.quest, taken.goal, &taken.cast, game)
            }
        };
        let ally = |ending| {
            if let Ending::Generated(ally) = ending { Some(game.world.objects().name(ally).to_owned()) } else { None }
        };
        Save {
            version: SAVE_VERSION,
            social: self.social.save(),
            room: state.room.map(|room| game.rooms().name(room).to_owned()),
            revealed: state.revealed.iter().map(point).collect(),
            possible: state.possible.iter().map(point).collect(),
            active: state.active.iter().map(|(id, score)| (point(id), *score)).collect(),
            moves_since_revelation: state.moves_since_revelation as u32,
            quests: state.quests.iter().map(quest).collect(),
            refused: state
                .refused
                .iter()
                .map(|&(id, until)| (game.quests().name(id).to_owned(), until.saturating_sub(moves_made) as u32))
                .collect(),
            offer: state.offer.map(|offer| (SavedQuest::of(offer.quest, offer.goal, &offer.cast, game), offer.score)),
            ending: state.ending.map(|ending| (ending.name(game).to_owned(), ally(ending))),
            world: self.director.as_ref().map(mediation::Director::save),
        }
    }

    /// Goes on from a save, and says what the content has gained or lost since.
    pub fn load(&mut self, save: &Save) -> Result<Vec<String>, LoadError> {
        check_version(save.version)?;
        let (game, mut director, mut changes) = (self.game.clone(), self.director.clone(), Changes::default());
        match (&mut director, &save.world) {
            (Some(director), Some(world)) => {
                changes.0.extend(director.load(world).map_err(|error| LoadError::Malformed(error.to_string()))?)
            }
            (Some(director), None) => director.reset(Some(0)),
            (None, _) => {}
        }
        changes.0.extend(self.social.load(&save.social)?);
        let (points, moves_made) = (game.story().points(), self.social.situation.moves_made());
        let offer = save.offer.as_ref().and_then(|(saved, score)| Some((saved.resolve(&game, &mut changes)?, *score)));
        self.state = State {
            room: save.room.as_ref().and_then(|name| changes.find(game.rooms(), name)).or(game.rooms().ids().next()),
            revealed: save.revealed.iter().filter_map(|name| changes.find(points, name)).collect(),
            possible: save.possible.iter().filter_map(|name| changes.find(points, name)).collect(),
            active: save
                .active
                .iter()
                .filter_map(|(name, score)| Some((changes.find(points, name)?, *score)))
                .collect(),
            moves_since_revelation: save.moves_since_revelation.into(),
            quests: save.quests.iter().filter_map(|saved| saved.resolve(&game, &mut changes)).collect(),
            refused: save
                .refused
                .iter()
                .filter_map(|(name, moves)| Some((changes.find(game.quests(), name)?, moves_made + u64::from(*moves))))
                .collect(),
            offer: offer.map(|(Undertaking { quest, goal, cast, .. }, score)| Proposal { quest, goal, cast, score }),
            ending: save.ending.as_ref().map(|(name, ally)| {
                match ally.as_ref().and_then(|ally| game.world.objects().get(ally)) {
                    Some(ally) => Ending::Generated(ally),
                    None => game.endings().get(name).map_or(Ending::Fallback, Ending::Authored),
                }
            }),
        };
        self.director = director;
        self.drama.restart(self.social.situation.seed());
        self.state.revealed.retain(|&point| self.drama.report(point).surprise != Some(Surprise::AlreadyHappened));
        let State { active, possible, ending, .. } = &mut self.state;
        if ending.is_none()
            && (active.len() != possible.len().min(game.plot.active)
                || active.iter().any(|(point, _)| !possible.contains(point)))
        {
            (*active, *possible) = Default::default();
        }
        if self.drama.progress().has_ended() && self.state.ending.is_none() {
            self.end();
        }
        self.take_stock(&mut Vec::new());
        Ok(changes.0.into_iter().collect())
    }
}
