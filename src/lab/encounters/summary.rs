//! A playtest's runs, summed up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::run::Run;
use super::{CONDITIONS, Playtest, Roles};
use crate::encounters::{Adventure, Hindrance, Narrator, SceneId, Setup};
use crate::statistics::Summary;

/// What the three conditions came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlaytestResult {
    /// The adventure's title.
    pub adventure: String,
    /// Players of each style.
    pub runs: usize,
    /// The seed.
    pub seed: u64,
    /// Over all players, in the order of [`CONDITIONS`].
    pub conditions: [ConditionResult; 3],
    /// The adaptive fit less the fixed one, player by player.
    pub gain: Summary,
    /// One for each style.
    pub players: Vec<PlayerResult>,
    /// The different sequences of hinted branches among adaptive runs.
    pub distinct_stories: usize,
    /// The stories that both of their fixed players went through whole. The others could not be cast for one of them.
    pub whole_stories: usize,
    /// The fit in each condition over those alone, where the balance is exact.
    pub whole_story_fit: [Summary; 3],
    /// In adaptive runs, the most frequent first.
    pub passed_over: Vec<PassedOver>,
    /// The choices that no adaptive player made, and the endings that none reached.
    pub never_seen: Vec<String>,
}

/// The players of one style.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayerResult {
    /// The style's id.
    pub name: String,
    /// How many adaptive runs reached each ending.
    pub endings: BTreeMap<String, usize>,
    /// The first of the most frequent.
    pub commonest_ending: Option<String>,
    /// How many adaptive runs had each encounter.
    pub encounters: BTreeMap<String, usize>,
    /// In the order of [`CONDITIONS`].
    pub conditions: [ConditionResult; 3],
}

/// Some players in one condition.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ConditionResult {
    /// One of [`CONDITIONS`].
    pub name: &'static str,
    /// The cosine between a player's hidden style and the branches that it took, as a mean over its encounters.
    pub fit: Summary,
    /// The same for the branches that were hinted at.
    pub hinted_fit: Summary,
    /// The cosine between the hidden style and the narrator's model at the end.
    pub model_fit: Summary,
    /// How the roles were cast.
    pub roles: Roles,
    /// The runs that reached no ending.
    pub unfinished: usize,
}

/// An encounter that would have been chosen, had it had a cast.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PassedOver {
    /// Its id, or the path of the branch that could not be opened.
    pub name: String,
    /// Why it had none.
    pub reason: String,
    /// In how many runs.
    pub runs: usize,
}

fn each(runs: &[Run], figure: fn(&Run) -> f64) -> Vec<f64> {
    runs.iter().map(figure).collect()
}

fn conditions(runs: [&[Run]; 3]) -> [ConditionResult; 3] {
    std::array::from_fn(|index| {
        let runs = runs[index];
        ConditionResult {
            name: CONDITIONS[index],
            fit: Summary::of(&each(runs, |run| run.fit)),
            hinted_fit: Summary::of(&each(runs, |run| run.hinted_fit)),
            model_fit: Summary::of(&each(runs, |run| run.model_fit)),
            roles: runs.iter().fold(Roles::default(), |sum, run| sum + run.roles),
            unfinished: runs.iter().filter(|run| run.ending.is_none()).count(),
        }
    })
}

impl PlayerResult {
    fn of(name: &str, adventure: &Adventure, runs: [&[Run]; 3]) -> Self {
        let named = |id| adventure.scenes().name(id).to_owned();
        let tally = |all: &mut dyn Iterator<Item = SceneId>, seen: &mut dyn Iterator<Item = SceneId>| {
            let mut counts: BTreeMap<_, _> = all.map(|id| (named(id), 0)).collect();
            seen.for_each(|id| *counts.entry(named(id)).or_default() += 1);
            counts
        };
        let endings = tally(&mut adventure.endings().iter().copied(), &mut runs[0].iter().filter_map(|run| run.ending));
        let mut all = adventure.phases().ids().flat_map(|id| adventure.phase(id).encounters.iter().copied());
        let mut had = runs[0].iter().flat_map(|run| &run.episodes).map(|it| adventure.choice(it.hinted).scene);
        let reached = endings.iter().rev().filter(|(_, count)| **count > 0);
        Self {
            name: name.to_owned(),
            commonest_ending: reached.max_by_key(|(_, count)| **count).map(|(name, _)| name.clone()),
            endings,
            encounters: tally(&mut all, &mut had),
            conditions: conditions(runs),
        }
    }
}

impl PlaytestResult {
    pub(super) fn of(playtest: &Playtest, adventure: &Arc<Adventure>, runs: [&[Run]; 3], donors: &[&Run]) -> Self {
        let [adaptive, fixed, control] = runs;
        let of_style = |(index, name): (usize, &str)| {
            PlayerResult::of(name, adventure, runs.map(|runs| &runs[index * playtest.runs..][..playtest.runs]))
        };
        let triples = (0..donors.len()).map(|person| [donors[person], &fixed[person], &control[person]]);
        let whole: Vec<_> = triples.filter(|runs| runs.iter().all(|run| run.story().eq(runs[0].story()))).collect();
        let made: BTreeSet<_> = adaptive.iter().flat_map(|run| run.choices.iter().copied()).collect();
        let reached: BTreeSet<_> = adaptive.iter().filter_map(|run| run.ending).collect();
        let unmade = adventure.choices().ids().filter(|id| !made.contains(id)).map(|id| adventure.choices().name(id));
        let unreached =
            adventure.endings().iter().filter(|id| !reached.contains(id)).map(|&id| adventure.scenes().name(id));
        Self {
            adventure: adventure.name().to_owned(),
            runs: playtest.runs,
            seed: playtest.seed,
            conditions: conditions(runs),
            gain: Summary::of_gain(&each(adaptive, |run| run.fit), &each(fixed, |run| run.fit)),
            players: adventure.styles().names().enumerate().map(of_style).collect(),
            distinct_stories: adaptive.iter().map(|run| Vec::from_iter(run.story())).collect::<BTreeSet<_>>().len(),
            whole_stories: whole.len(),
            whole_story_fit: [0, 1, 2]
                .map(|index| Summary::of(&Vec::from_iter(whole.iter().map(|runs| runs[index].fit)))),
            passed_over: passed_over(adventure, adaptive),
            never_seen: unreached.chain(unmade).map(str::to_owned).collect(),
        }
    }
}

fn passed_over(adventure: &Arc<Adventure>, runs: &[Run]) -> Vec<PassedOver> {
    let (narrator, mut counts) = (Narrator::new(adventure.clone(), Setup::default()), BTreeMap::new());
    for candidate in runs.iter().flat_map(|run| &run.passed_over) {
        let name = match (candidate.cast, candidate.branch) {
            (Err(Hindrance::Branch(_)), Some(branch)) => adventure.choices().name(branch),
            _ => adventure.scenes().name(candidate.scene),
        };
        *counts.entry((name, narrator.reason(candidate).unwrap_or_default())).or_default() += 1;
    }
    let row = |((name, reason), runs): ((&str, _), _)| PassedOver { name: name.to_owned(), reason, runs };
    let mut rows: Vec<_> = counts.into_iter().map(row).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.runs));
    rows
}
