//! A playthrough written down, to be resumed, watched again or given to `fit`.
//!
//! It holds the seed, the inputs and the manager's moves, from which the whole world follows. The moves are replayed
//! as they were made, so a game that was managed against the clock comes out the same too.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Direction, Dungeon, Game, Input};
use crate::budget::Meter;
use crate::drama::strategies::{Outlook, Strategy, Turn, Verdict};
use crate::drama::{ActionId, Event, LoadError, Move, Save};
use crate::ids::UnknownName;
use crate::{Budget, Manager};

/// The format that [`Game::log`] writes.
pub const LOG_VERSION: u32 = 1;

const LETTERS: [(char, Input); 6] = [
    ('.', Input::Wait),
    ('n', Input::Walk(Direction::North)),
    ('e', Input::Walk(Direction::East)),
    ('s', Input::Walk(Direction::South)),
    ('w', Input::Walk(Direction::West)),
    ('x', Input::Swing),
];

/// A playthrough, finished or not. A saved game is one of these too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Log {
    version: u32,
    /// As text, since JavaScript would round it.
    seed: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    /// A letter for each tick.
    inputs: String,
    decisions: Vec<(u32, Option<String>)>,
    save: Save,
}

/// Why a log cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LogError {
    /// It is not in the format.
    #[error("this is not a saved game or a log: {0}")]
    Malformed(String),
    /// Its format is not one that this version knows.
    #[error("it has format version {0}, and this Storyhelm reads version {LOG_VERSION}")]
    Version(u64),
    /// The manager refuses its part.
    #[error(transparent)]
    Save(#[from] LoadError),
    /// It names an action that the story has lost.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The same inputs now lead somewhere else.
    #[error("it no longer plays out as it did: the story, its map or its game file has changed")]
    Diverged,
}

impl Log {
    /// Reads a log from JSON, telling a newer format from a damaged one.
    pub fn from_json(bytes: &[u8]) -> Result<Self, LogError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let malformed = |error: serde_json::Error| LogError::Malformed(error.to_string());
        let text = encoding_rs::UTF_8.decode(bytes).0;
        match serde_json::from_str::<Versioned>(&text).map_err(malformed)?.version {
            version if version == u64::from(LOG_VERSION) => serde_json::from_str(&text).map_err(malformed),
            version => Err(LogError::Version(version)),
        }
    }

    /// The seed of the generated [`super::Layout`] that it was played on, if it was.
    pub fn layout(&self) -> Result<Option<u64>, LogError> {
        self.layout.as_deref().map(number).transpose()
    }
}

fn number(text: &str) -> Result<u64, LogError> {
    text.parse().map_err(|_| LogError::Malformed(format!("{text:?} is not a seed")))
}

impl Game {
    /// The playthrough so far.
    pub fn log(&self) -> Log {
        let letter = |input: &Input| LETTERS.iter().find(|(_, known)| known == input).map(|&(letter, _)| letter);
        let name = |action| self.dungeon.story().actions().name(action).to_owned();
        Log {
            version: LOG_VERSION,
            seed: self.seed.to_string(),
            layout: self.dungeon.layout.map(|seed| seed.to_string()),
            inputs: self.inputs.iter().filter_map(letter).collect(),
            decisions: self.decisions.iter().map(|&(tick, action)| (tick, action.map(name))).collect(),
            save: self.manager.save(),
        }
    }

    /// Takes up a logged game where it stopped, with `manager` in charge from there on.
    pub fn resume(dungeon: Arc<Dungeon>, mut manager: Manager, log: &Log) -> Result<Self, LogError> {
        let mut game = play_out(dungeon, manager.clone(), log)?;
        manager.load(&log.save)?;
        game.manager = manager;
        Ok(game)
    }
}

/// The game at the end of a log, if the same inputs still bring the same events.
fn play_out(dungeon: Arc<Dungeon>, manager: Manager, log: &Log) -> Result<Game, LogError> {
    let logged: Option<Vec<Event>> = log.save.events_in(dungeon.story())?.into_iter().collect();
    let (mut replay, mut game) = Replay::unchecked(dungeon, manager, log)?;
    while replay.step(&mut game) {}
    if logged.as_deref() == Some(game.manager.events()) { Ok(game) } else { Err(LogError::Diverged) }
}

/// Feeds a log to a game, a tick at a time.
pub struct Replay {
    inputs: std::vec::IntoIter<Input>,
    decision_ticks: VecDeque<u32>,
}

impl Replay {
    /// The replay, and the game at its start. `manager` makes no moves of its own, but predicts and weighs when asked.
    pub fn start(dungeon: Arc<Dungeon>, manager: Manager, log: &Log) -> Result<(Self, Game), LogError> {
        play_out(dungeon.clone(), manager.clone(), log)?;
        Self::unchecked(dungeon, manager, log)
    }

    fn unchecked(dungeon: Arc<Dungeon>, mut manager: Manager, log: &Log) -> Result<(Self, Game), LogError> {
        let input = |letter: char| {
            let known = LETTERS.iter().find(|&&(known, _)| known == letter);
            known.map(|&(_, input)| input).ok_or_else(|| LogError::Malformed(format!("{letter:?} is not an input")))
        };
        let inputs: Vec<_> = log.inputs.chars().map(input).collect::<Result<_, _>>()?;
        let action = |(_, name): &(u32, Option<String>)| {
            name.as_ref().map(|name| dungeon.story().actions().find(name)).transpose()
        };
        let moves = log.decisions.iter().map(action).collect::<Result<_, _>>()?;
        let script = Script { moves, adviser: dyn_clone::clone_box(manager.strategy()) };
        manager.set_strategy(Box::new(script)).expect("a script is prepared for no one story");
        let decision_ticks = log.decisions.iter().map(|&(tick, _)| tick).collect();
        Ok((Self { inputs: inputs.into_iter(), decision_ticks }, Game::new(dungeon, manager, number(&log.seed)?)))
    }

    /// Plays one tick. False once the log has run out.
    pub fn step(&mut self, game: &mut Game) -> bool {
        if self.decision_ticks.pop_front_if(|tick| *tick == game.tick()).is_some() {
            game.decide();
        }
        self.inputs.next().map(|input| game.step(input)).is_some()
    }
}

/// Makes the logged moves in order.
#[derive(Clone)]
struct Script {
    moves: VecDeque<Option<ActionId>>,
    adviser: Box<dyn Strategy>,
}

impl Strategy for Script {
    fn name(&self) -> String {
        "replay".to_owned()
    }

    fn think(&mut self, _turn: &mut Turn, _meter: &mut Meter) -> Verdict {
        Verdict::settled(self.moves.pop_front().flatten().map_or(Move::Pass, Move::Act))
    }

    fn usual_budget(&self) -> Budget {
        self.adviser.usual_budget()
    }

    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        self.adviser.forget();
        self.adviser.think(turn, &mut Meter::new(self.usual_budget()));
        self.adviser.outlooks(turn)
    }
}
