//! A playtest's games, summed up.

use serde::Serialize;

use super::Playtest;
use super::run::Run;
use crate::drama::features::Score;
use crate::games::dungeon::{BotKind, Outcome, TICK};
use crate::lab::Summary;
use crate::{Id, Manager, Story};

/// What a [`Playtest`] found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlaytestResult {
    /// The story's name.
    pub story: String,
    /// Games by each bot in each condition.
    pub runs: usize,
    /// The seed.
    pub seed: u64,
    /// How many layouts the runs were dealt to.
    pub layouts: usize,
    /// The managers' strategy.
    pub strategy: String,
    /// The model that the managers assumed.
    pub assumed_player: String,
    /// One for each bot.
    pub players: Vec<BotResult>,
    /// The paper's Figure 43: each player model's odds, and then what each bot did unmanaged.
    pub first_plot_point: Vec<FirstPointOdds>,
}

/// One bot's games.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BotResult {
    /// The bot.
    pub name: String,
    /// How its managed games ended.
    #[serde(serialize_with = "crate::ids::as_map")]
    pub endings: Vec<(String, usize)>,
    /// With the manager off.
    pub unmanaged: ConditionResult,
    /// With the manager on.
    pub managed: ConditionResult,
    /// With a manager that takes its moves to be free. They are charged for all the same.
    pub manipulation_ignored: ConditionResult,
    /// Managed less unmanaged, run by run.
    pub gain: Summary,
}

/// One bot's games in one condition. Each figure is a mean over them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ConditionResult {
    /// The score, with its interval.
    #[serde(flatten)]
    pub summary: Summary,
    /// Each feature.
    #[serde(flatten)]
    pub features: Score,
    /// Games by their ending, or as `stranded` or `gave_up`.
    #[serde(serialize_with = "crate::ids::as_map")]
    pub endings: Vec<(String, usize)>,
    /// Games that reached no ending.
    pub unfinished: usize,
    /// Plot points that came before a motive of theirs, or after what they set up, counted by the link.
    pub broken_links: Summary,
    /// The most doors walked with no plot point.
    pub longest_walk: Summary,
    /// The doors walked to each plot point since the one before, in the games in which it happened.
    #[serde(serialize_with = "crate::ids::as_map")]
    pub walks_to: Vec<(String, Option<f64>)>,
    /// The manager's moves.
    pub moves: Summary,
    /// Doors walked.
    pub doors: f64,
    /// The length of the game, at a person's speed of play.
    pub minutes: f64,
    /// The share of games in which each action was used.
    #[serde(serialize_with = "crate::ids::as_map")]
    pub action_shares: Vec<(String, f64)>,
}

/// Which plot point comes first, by one model or one bot.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FirstPointOdds {
    /// The model or the bot.
    pub name: String,
    /// Which of the two it is.
    pub is_model: bool,
    /// Each plot point that can come first, with its share.
    #[serde(serialize_with = "crate::ids::as_map")]
    pub odds: Vec<(String, f64)>,
    /// For a model: its total variation distance from each bot, from 0 (the same) to 1.
    #[serde(serialize_with = "crate::ids::as_map", skip_serializing_if = "Vec::is_empty")]
    pub distance_from: Vec<(String, f64)>,
}

impl PlaytestResult {
    pub(super) fn of(
        playtest: &Playtest,
        managed: &Manager,
        games: &[[Vec<Run>; 3]; 4],
        predictions: Vec<(String, Vec<f64>)>,
    ) -> Self {
        let story = managed.story();
        let players = BotKind::ALL.iter().zip(games).map(|(bot, games)| BotResult::of(*bot, story, games)).collect();
        Self {
            story: story.name().to_owned(),
            runs: playtest.runs,
            seed: playtest.seed,
            layouts: playtest.layouts,
            strategy: managed.strategy().name(),
            assumed_player: managed.player().name(),
            players,
            first_plot_point: first_points(story, games, predictions),
        }
    }
}

impl BotResult {
    fn of(bot: BotKind, story: &Story, games: &[Vec<Run>; 3]) -> Self {
        let [unmanaged, managed, manipulation_ignored] = games.each_ref().map(|runs| ConditionResult::of(story, runs));
        let scores = |runs: &[Run]| runs.iter().map(|run| run.score).collect::<Vec<_>>();
        let gain = Summary::of_gain(&scores(&games[1]), &scores(&games[0]));
        Self { name: bot.to_string(), endings: managed.endings.clone(), unmanaged, managed, manipulation_ignored, gain }
    }

    /// Its results in the order of [`super::CONDITIONS`].
    pub fn conditions(&self) -> [&ConditionResult; 3] {
        [&self.unmanaged, &self.managed, &self.manipulation_ignored]
    }
}

impl ConditionResult {
    fn of(story: &Story, runs: &[Run]) -> Self {
        let over_runs = |measure: &dyn Fn(&Run) -> f64| Summary::of(&runs.iter().map(measure).collect::<Vec<_>>());
        let summary = over_runs(&|run| run.score);
        let feature =
            |(index, (name, _)): (usize, (&str, f64))| (name.to_owned(), over_runs(&|run| run.features[index]).mean);
        let endings = story.points().ids().filter(|&point| story.point(point).ending);
        let outcomes = endings
            .map(|point| (story.points().name(point), Some(Outcome::Ending(point))))
            .chain([("stranded", Some(Outcome::Stranded)), ("gave_up", None)]);
        let count = |(name, outcome): (&str, _)| {
            let games = runs.iter().filter(|run| run.outcome == outcome).count();
            (games > 0 || matches!(outcome, Some(Outcome::Ending(_)))).then(|| (name.to_owned(), games))
        };
        let share = |action| {
            let games = runs.iter().filter(|run| run.moves.contains(&action)).count();
            (story.actions().name(action).to_owned(), games as f64 / runs.len() as f64)
        };
        Self {
            summary,
            features: Score {
                score: summary.mean,
                features: story.evaluation().weights().enumerate().map(feature).collect(),
            },
            endings: outcomes.filter_map(count).collect(),
            unfinished: runs.iter().filter(|run| !matches!(run.outcome, Some(Outcome::Ending(_)))).count(),
            broken_links: over_runs(&|run| run.broken_links.into()),
            longest_walk: over_runs(&|run| run.longest_walk.into()),
            walks_to: story.points().names().map(str::to_owned).zip(mean_walks(story, runs)).collect(),
            moves: over_runs(&|run| run.moves.len() as f64),
            doors: over_runs(&|run| run.doors.into()).mean,
            minutes: over_runs(&|run| run.ticks.into()).mean * TICK.as_secs_f64() / 60.0,
            action_shares: story.actions().ids().map(share).collect(),
        }
    }

    /// The action that was used in the most games, if any was used, and its share of them.
    pub fn commonest_action(&self) -> Option<&(String, f64)> {
        self.action_shares.iter().filter(|(_, share)| *share > 0.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

fn mean_walks(story: &Story, runs: &[Run]) -> impl Iterator<Item = Option<f64>> {
    let mut totals = vec![(0.0, 0.0); story.points().len()];
    for &(point, doors) in runs.iter().flat_map(|run| &run.walks) {
        let (sum, games) = &mut totals[point.index()];
        *sum += f64::from(doors);
        *games += 1.0;
    }
    totals.into_iter().map(|(sum, games)| (games > 0.0).then(|| sum / games))
}

fn first_points(story: &Story, games: &[[Vec<Run>; 3]; 4], models: Vec<(String, Vec<f64>)>) -> Vec<FirstPointOdds> {
    let of_bot = |(bot, [unmanaged, ..]): (&BotKind, &[Vec<Run>; 3])| {
        let mut counts = vec![0_u32; story.points().len()];
        unmanaged.iter().filter_map(|run| run.walks.first()).for_each(|(point, _)| counts[point.index()] += 1);
        (bot.to_string(), counts.into_iter().map(|count| f64::from(count) / unmanaged.len() as f64).collect())
    };
    let bots: Vec<(String, Vec<f64>)> = BotKind::ALL.iter().zip(games).map(of_bot).collect();
    let can_be_first = |index: usize| models.iter().chain(&bots).any(|(_, odds)| odds[index] > 0.0);
    let row = |(name, odds): &(String, Vec<f64>), is_model: bool| {
        let named = story.points().names().zip(odds).enumerate().filter(|&(index, _)| can_be_first(index));
        let distance = |(bot, shares): &(String, Vec<f64>)| {
            (bot.clone(), odds.iter().zip(shares).map(|(a, b)| (a - b).abs()).sum::<f64>() / 2.0)
        };
        FirstPointOdds {
            name: name.clone(),
            is_model,
            odds: named.map(|(_, (point, &chance))| (point.to_owned(), chance)).collect(),
            distance_from: bots.iter().filter(|_| is_model).map(distance).collect(),
        }
    };
    models.iter().map(|model| row(model, true)).chain(bots.iter().map(|bot| row(bot, false))).collect()
}
