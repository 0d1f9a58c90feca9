//! Simulated players in a game master's game, and the figures of the dissertation's chapter 8.

mod planner;
mod players;
mod run;
mod summary;

pub use players::PlayerStyle;
use rayon::prelude::*;
pub use run::{MOVES_UNTIL_STUCK, Run};
use serde::Serialize;
pub use summary::{PlayerResult, Unreached};

use crate::drama::strategies::Heuristics;
use crate::game_master::{GameMaster, QuestSettings, Selection};
use crate::statistics::Summary;

/// As in the paper, each heuristic alone gets a tenth of the runs.
const RUNS_PER_HEURISTIC_RUN: usize = 10;

/// How many games to play, and from which seed. The results are the same at any thread count.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// Games by each player.
    pub runs: usize,
    /// Run *n* of every player draws on the same seed.
    pub seed: u64,
    /// Called after each game.
    pub on_game: &'a (dyn Fn() + Sync),
}

/// What the simulated players met with.
#[derive(Debug, Serialize)]
pub struct GamePlaytest {
    /// The game's name.
    pub story: String,
    /// Games by each player.
    pub runs: usize,
    /// One for each player.
    pub players: Vec<PlayerResult>,
    /// The total variation between each two players' endings, in the order of `players`.
    pub ending_distances: Vec<Vec<f64>>,
    /// The random player, with each of the plot's heuristics alone.
    pub plot_heuristics: Vec<PlayerResult>,
    /// The quest finisher, with each of the quests' heuristics alone.
    pub quest_heuristics: Vec<PlayerResult>,
    /// The content that none of `players` reached.
    pub unreached: Unreached,
}

/// One way of choosing the active plot points.
#[derive(Debug, Serialize)]
pub struct SelectionResult {
    /// Its name.
    pub name: String,
    /// The drama manager's score of the games.
    #[serde(flatten)]
    pub score: Summary,
    /// The same, less the score of the first selection's game from the same seed.
    pub gain: Summary,
    /// All that the games held.
    pub games: PlayerResult,
}

impl Trial<'_> {
    /// Has `styles` take turns to play.
    pub fn play(&self, master: &GameMaster, styles: &[PlayerStyle]) -> Vec<Run> {
        let play = |master: &mut GameMaster, run: usize| {
            let played = Run::play(master, styles[run % styles.len()], self.seed, run as u64);
            (self.on_game)();
            played
        };
        (0..self.runs).into_par_iter().map_init(|| master.clone(), play).collect()
    }

    /// The games that [`Self::playtest`] will play.
    pub fn games(&self, styles: &[PlayerStyle]) -> usize {
        self.runs * styles.len() + 6 * self.runs.div_ceil(RUNS_PER_HEURISTIC_RUN)
    }

    /// The paper's experiment.
    pub fn playtest(&self, master: &GameMaster, styles: &[PlayerStyle]) -> GamePlaytest {
        let game = master.game();
        let players: Vec<_> = styles
            .iter()
            .map(|&style| PlayerResult::of(&style.to_string(), &self.play(master, &[style]), game))
            .collect();
        let brief = Trial { runs: self.runs.div_ceil(RUNS_PER_HEURISTIC_RUN), ..*self };
        let alone = |names: [&str; 3], style, variant: &dyn Fn([f64; 3]) -> GameMaster| {
            let result = |(index, name)| {
                PlayerResult::of(
                    name,
                    &brief.play(&variant(std::array::from_fn(|at| f64::from(at == index))), &[style]),
                    game,
                )
            };
            names.into_iter().enumerate().map(result).collect()
        };
        let plot_heuristics = alone(["cohesion", "mixing", "concentration"], PlayerStyle::Random, &|[
            cohesion,
            mixing,
            concentration,
        ]| {
            let heuristics =
                Heuristics { cohesion, mixing: (mixing, mixing), concentration: (concentration, concentration) };
            GameMaster::with(game.clone(), Selection::Reactive(heuristics))
        });
        let quest_heuristics = alone(["mixing", "concentration", "intent"], PlayerStyle::QuestFinisher, &|[
            mixing,
            concentration,
            intent,
        ]| {
            let mut master = master.clone();
            master.questing = QuestSettings { mixing, concentration, intent, ..master.questing };
            master
        });
        GamePlaytest {
            story: game.world().name().to_owned(),
            runs: self.runs,
            ending_distances: players
                .iter()
                .map(|one| players.iter().map(|other| one.ending_distance(other)).collect())
                .collect(),
            unreached: Unreached::by(&players),
            players,
            plot_heuristics,
            quest_heuristics,
        }
    }

    /// Has the paper's seven players take turns under each game master.
    pub fn compare(&self, masters: &[(String, GameMaster)]) -> Vec<SelectionResult> {
        let played: Vec<_> = masters.iter().map(|(_, master)| self.play(master, PlayerStyle::OF_THE_PAPER)).collect();
        let scores = |runs: &[Run]| runs.iter().map(|run| run.score).collect::<Vec<_>>();
        let result = |((name, master), runs): (&(String, GameMaster), &Vec<Run>)| {
            let games = PlayerResult::of(name, runs, master.game());
            SelectionResult {
                name: name.clone(),
                score: games.score,
                gain: Summary::of_gain(&scores(runs), &scores(&played[0])),
                games,
            }
        };
        masters.iter().zip(&played).map(result).collect()
    }
}
