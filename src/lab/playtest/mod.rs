//! Bots play the dungeon with the manager off, on, and on with manipulation ignored: the paper's three conditions.

mod run;
mod summary;

use std::sync::Arc;

use rand::RngExt;
use rayon::prelude::*;

use self::run::Run;
pub use self::summary::{BotResult, ConditionResult, FirstPointOdds, PlaytestResult};
use crate::drama::players::PlayerKind;
use crate::drama::strategies::Unmanaged;
use crate::games::dungeon::{Bot, BotKind, Dungeon, Game};
use crate::random::stream;
use crate::{Id, Manager};

/// The conditions' names, in the order in which results hold them.
pub const CONDITIONS: [&str; 3] = ["unmanaged", "managed", "manipulation_ignored"];

/// The models whose odds for the first plot point are set beside what the bots did.
const MODELS: [PlayerKind; 5] = [
    PlayerKind::Uniform,
    PlayerKind::Manhattan,
    PlayerKind::WorldKnowledge,
    PlayerKind::GoalDirected,
    PlayerKind::Adaptive,
];

/// One layout, with its managers.
pub struct Venue {
    /// The dungeon, whose story's weights score every condition.
    pub dungeon: Arc<Dungeon>,
    /// A manager for that story.
    pub managed: Manager,
    /// A manager for the same story with the weight of manipulation set to 0.
    pub manipulation_ignored: Manager,
}

/// A game that a bot has finished or given up.
pub struct Played<'a> {
    /// Who played.
    pub bot: BotKind,
    /// One of [`CONDITIONS`].
    pub condition: &'static str,
    /// The run's number, from 0.
    pub run: usize,
    /// The game.
    pub game: &'a Game,
}

/// A playtest to be run.
#[derive(Clone, Copy, Debug)]
pub struct Playtest {
    /// Games by each bot in each condition, over all layouts together. At least 1 is played.
    pub runs: usize,
    /// Run `n` has the same foes and the same bot's whims in every condition.
    pub seed: u64,
    /// How many layouts the runs are dealt to, in turn.
    pub layouts: usize,
}

impl Playtest {
    /// Plays on every core. `venue` makes each numbered layout when its turn comes, and `on_game` sees every game.
    /// With work budgets, the result is the same at any thread count.
    pub fn run<E: Send>(
        &self,
        mut venue: impl FnMut(usize) -> Result<Venue, E>,
        on_game: &(dyn Fn(Played) -> Result<(), E> + Sync),
    ) -> Result<PlaytestResult, E> {
        let runs = self.runs.max(1);
        let layouts = self.layouts.clamp(1, runs);
        let mut games: [[Vec<Run>; 3]; 4] = Default::default();
        let mut predictions: Vec<(String, Vec<f64>)> = Vec::new();
        let mut latest = None;
        for layout in 0..layouts {
            let Venue { dungeon, managed, manipulation_ignored } = venue(layout)?;
            let numbers: Vec<usize> = (layout..runs).step_by(layouts).collect();
            add_predictions(&dungeon, numbers.len() as f64 / runs as f64, &mut predictions);
            let managers = [unmanaged(&dungeon, &PlayerKind::Uniform), managed, manipulation_ignored];
            for (bot, of_bot) in BotKind::ALL.into_iter().zip(&mut games) {
                for ((condition, manager), of_condition) in CONDITIONS.into_iter().zip(&managers).zip(of_bot) {
                    // Each thread's manager goes from game to game, and keeps its scratch memory warm.
                    let play = |spare: &mut Option<Manager>, &run: &usize| {
                        let seed = stream(self.seed, run as u64).random();
                        let mut game =
                            Game::new(dungeon.clone(), spare.take().unwrap_or_else(|| manager.clone()), seed);
                        Bot::new(bot, seed).play(&mut game);
                        on_game(Played { bot, condition, run, game: &game })?;
                        let measured = Run::of(&game);
                        *spare = Some(game.into_manager());
                        Ok(measured)
                    };
                    of_condition.extend(numbers.par_iter().map_init(|| None, play).collect::<Result<Vec<_>, E>>()?);
                }
            }
            let [_, managed, _] = managers;
            latest = Some(managed);
        }
        let managed = latest.expect("there is at least one layout");
        Ok(PlaytestResult::of(&Self { runs, layouts, ..*self }, &managed, &games, predictions))
    }
}

fn unmanaged(dungeon: &Dungeon, model: &PlayerKind) -> Manager {
    let story = dungeon.story();
    Manager::with(story.clone(), model.model(story), Box::new(Unmanaged)).expect("passing suits every story")
}

/// Adds each model's odds for the first plot point, weighted by the layout's `share` of the runs.
fn add_predictions(dungeon: &Dungeon, share: f64, predictions: &mut Vec<(String, Vec<f64>)>) {
    if predictions.is_empty() {
        predictions.extend(MODELS.map(|model| (model.to_string(), vec![0.0; dungeon.story().points().len()])));
    }
    for (model, (_, odds)) in MODELS.iter().zip(predictions) {
        unmanaged(dungeon, model)
            .predict()
            .into_iter()
            .for_each(|(point, chance)| odds[point.index()] += share * chance);
    }
}
