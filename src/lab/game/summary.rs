//! Many games as figures.

use serde::Serialize;

use super::Run;
use crate::game_master::Game;
use crate::ids::{Id, Names, as_map};
use crate::statistics::Summary;

type Named<T> = Vec<(String, T)>;

/// What one player met with.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerResult {
    /// The player, or whatever else sets these games apart.
    pub name: String,
    /// How many games had each ending, `generated`, `fallback` and `stuck` included.
    #[serde(serialize_with = "as_map")]
    pub endings: Named<usize>,
    /// Plot points in a game.
    pub plot_points: Summary,
    /// The drama manager's score.
    pub score: Summary,
    /// The player's moves in a game.
    pub length: Summary,
    /// The quests that were taken, in all games.
    pub quests_taken: usize,
    /// Those of them that reached any completion.
    pub quests_finished: usize,
    /// Those that reached the one that was asked for.
    pub quests_as_asked: usize,
    /// The share of games that revealed each plot point.
    #[serde(serialize_with = "as_map")]
    pub seen: Named<f64>,
    /// The share of revelations in each mood.
    #[serde(serialize_with = "as_map")]
    pub moods: Named<f64>,
    /// The share of games in which each quest was taken.
    #[serde(serialize_with = "as_map")]
    pub quests: Named<f64>,
    /// The share of games that reached each completion of each quest.
    #[serde(serialize_with = "as_map")]
    pub completions: Named<f64>,
    /// The share of the player's moves that each was.
    #[serde(serialize_with = "as_map")]
    pub moves: Named<f64>,
    /// The share of games in which anyone brought about each effect.
    #[serde(skip)]
    pub effects: Named<f64>,
}

/// Content that no game reached.
#[derive(Clone, Debug, Serialize)]
pub struct Unreached {
    /// Never revealed.
    pub plot_points: Vec<String>,
    /// Never offered.
    pub quests: Vec<String>,
    /// Never brought about.
    pub completions: Vec<String>,
    /// Never told.
    pub endings: Vec<String>,
    /// Never made by the player.
    pub moves: Vec<String>,
    /// Never brought about by anyone.
    pub effects: Vec<String>,
}

fn shares<I: Id>(names: &Names<I>, whole: usize, count: impl Fn(I) -> usize) -> Named<f64> {
    names.ids().map(|id| (names.name(id).to_owned(), count(id) as f64 / whole.max(1) as f64)).collect()
}

impl PlayerResult {
    /// Sums up `runs`.
    pub fn of(name: &str, runs: &[Run], game: &Game) -> Self {
        let (world, games_where) =
            (game.world(), |holds: &dyn Fn(&Run) -> bool| runs.iter().filter(|run| holds(run)).count());
        let mean = |value: &dyn Fn(&Run) -> f64| Summary::of(&runs.iter().map(value).collect::<Vec<_>>());
        let (taken, told) = (|| runs.iter().flat_map(|run| &run.quests), || runs.iter().flat_map(|run| &run.revealed));
        let endings =
            game.endings().names().chain(game.generates_endings().then_some("generated")).chain(["fallback", "stuck"]);
        let completions = game.quests().ids().flat_map(|id| {
            game.quest(id).completions.iter().enumerate().map(move |(number, completion)| {
                let reached = taken()
                    .filter(|quest| quest.quest == id && quest.outcome.is_some_and(|(outcome, _)| outcome == number));
                (
                    format!("{}.{}", game.quests().name(id), completion.id),
                    reached.count() as f64 / runs.len().max(1) as f64,
                )
            })
        });
        let moves_made = runs.iter().flat_map(|run| &run.moves).map(|&count| count as usize).sum();
        Self {
            name: name.to_owned(),
            endings: endings
                .map(|name| {
                    (
                        name.to_owned(),
                        games_where(&|run| run.ending.map_or("stuck", |ending| ending.name(game)) == name),
                    )
                })
                .collect(),
            plot_points: mean(&|run| run.revealed.len() as f64),
            score: mean(&|run| run.score),
            length: mean(&|run| run.moves.iter().sum::<u32>().into()),
            quests_taken: taken().count(),
            quests_finished: taken().filter(|quest| quest.outcome.is_some()).count(),
            quests_as_asked: taken()
                .filter(|quest| {
                    quest
                        .outcome
                        .is_some_and(|(number, _)| number == game.quest(quest.quest).goals[quest.goal].completion)
                })
                .count(),
            seen: shares(game.story().points(), runs.len(), |id| told().filter(|(point, _)| *point == id).count()),
            moods: shares(world.script().moods(), told().count(), |id| told().filter(|(_, mood)| *mood == id).count()),
            quests: shares(game.quests(), runs.len(), |id| taken().filter(|quest| quest.quest == id).count()),
            completions: completions.collect(),
            moves: shares(world.moves(), moves_made, |id| runs.iter().map(|run| run.moves[id.index()] as usize).sum()),
            effects: shares(world.effects(), runs.len(), |id| games_where(&|run| run.effects[id.index()])),
        }
    }

    /// The share of games that had each ending.
    pub fn ending_shares(&self) -> Named<f64> {
        let games: usize = self.endings.iter().map(|(_, count)| count).sum();
        self.endings.iter().map(|(name, count)| (name.clone(), *count as f64 / games.max(1) as f64)).collect()
    }

    /// The total variation between two players' endings, from 0 to 1.
    pub fn ending_distance(&self, other: &Self) -> f64 {
        self.ending_shares()
            .iter()
            .zip(other.ending_shares())
            .map(|(ours, theirs)| (ours.1 - theirs.1).abs())
            .sum::<f64>()
            / 2.0
    }
}

impl Unreached {
    pub(super) fn by(players: &[PlayerResult]) -> Self {
        let never = |column: &dyn Fn(&PlayerResult) -> Named<f64>| {
            let columns: Vec<_> = players.iter().map(column).collect();
            let rows = columns.first().into_iter().flatten().enumerate();
            rows.filter(|(row, _)| columns.iter().all(|column| column[*row].1 == 0.0))
                .map(|(_, (name, _))| name.clone())
                .collect::<Vec<_>>()
        };
        Self {
            plot_points: never(&|player| player.seen.clone()),
            quests: never(&|player| player.quests.clone()),
            completions: never(&|player| player.completions.clone()),
            endings: never(&PlayerResult::ending_shares).into_iter().filter(|name| name != "stuck").collect(),
            moves: never(&|player| player.moves.clone()),
            effects: never(&|player| player.effects.clone()),
        }
    }

    /// Each list that is not empty, with what it is a list of.
    pub fn lists(&self) -> Vec<(&'static str, &[String])> {
        let lists = [&self.plot_points, &self.quests, &self.completions, &self.endings, &self.moves, &self.effects];
        let titles = ["plot points", "quests", "completions", "endings", "player's moves", "effects"];
        titles.into_iter().zip(lists.map(Vec::as_slice)).filter(|(_, list)| !list.is_empty()).collect()
    }
}
