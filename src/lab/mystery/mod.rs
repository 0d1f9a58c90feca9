//! Many cases from one library: how fair they are, and what the manager does for simulated detectives.

mod detective;
mod tells;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use detective::{Detective, prime_suspect};
use rayon::prelude::*;
use serde::Serialize;
use tells::{TELLS, advantage};

use crate::drama::strategies::StrategyKind;
use crate::mystery::{Case, Direction, Investigation, Library, PlayError};
use crate::random::stream;
use crate::statistics::Summary;

/// A playtest to be run.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    /// How many cases, with seeds counting up from `seed`.
    pub runs: usize,
    /// The first case's seed.
    pub seed: u64,
    /// The size of each cast.
    pub people: usize,
    /// The manager, when it is on.
    pub direction: Direction,
}

/// What a survey found.
#[derive(Clone, Debug, Serialize)]
pub struct Findings {
    /// The library's title.
    pub library: String,
    /// How many cases.
    pub runs: usize,
    /// The first one's seed.
    pub seed: u64,
    /// The size of each cast.
    pub people: usize,
    /// Events before a murder.
    pub events: Summary,
    /// The fewest clues that any proof rests on.
    pub shortest_proof: usize,
    /// The share of cases in which every suspect has a motive.
    pub all_have_motives: f64,
    /// How often each cheap guess is right, as a multiple of chance.
    pub tells: Vec<Tell>,
    /// The library's events that were in no case.
    pub unused_events: Vec<String>,
    /// Each detective's results.
    pub players: Vec<DetectiveResult>,
}

/// One cheap guess.
#[derive(Clone, Debug, Serialize)]
pub struct Tell {
    /// Which suspect it picks.
    pub name: &'static str,
    /// 1 is chance.
    #[serde(flatten)]
    pub advantage: Summary,
}

/// How one detective fared.
#[derive(Clone, Debug, Serialize)]
pub struct DetectiveResult {
    /// The detective.
    pub name: Detective,
    /// How many managed cases were `solved`, and how many `unsolved`.
    pub endings: BTreeMap<&'static str, usize>,
    /// With the manager off.
    pub unmanaged: Timing,
    /// With the manager on.
    pub managed: Timing,
}

/// Counted in leads found, so that an inquiry which is put off or yields nothing adds nothing.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Timing {
    /// Until the culprit is first the prime suspect.
    #[serde(flatten)]
    pub first_suspected: Summary,
    /// Until the culprit is the prime suspect for good.
    pub settled: Summary,
    /// Until the case is proved.
    pub proved: Summary,
}

struct Run {
    events: Vec<usize>,
    proof: usize,
    all_have_motives: bool,
    tells: [f64; TELLS.len()],
    /// For each detective, off and on: whether it was solved, and the three counts of a [`Timing`].
    pursuits: Vec<[(bool, [usize; 3]); 2]>,
}

impl Survey {
    /// Plays on every core, and calls `on_case` after each case. The result is the same at any thread count.
    pub fn run(&self, library: &Arc<Library>, on_case: &(dyn Fn() + Sync)) -> Result<Findings, PlayError> {
        let run = |number: usize| self.follow(library, self.seed.wrapping_add(number as u64)).inspect(|_| on_case());
        let runs: Vec<Run> = (0..self.runs.max(1)).into_par_iter().map(run).collect::<Result<_, _>>()?;
        let summary = |value: &dyn Fn(&Run) -> f64| Summary::of(&runs.iter().map(value).collect::<Vec<_>>());
        let result = |(index, name): (usize, Detective)| {
            let [unmanaged, managed] = [0, 1].map(|condition| {
                let [first_suspected, settled, proved] =
                    [0, 1, 2].map(|count| summary(&|run| run.pursuits[index][condition].1[count] as f64));
                Timing { first_suspected, settled, proved }
            });
            let solved = runs.iter().filter(|run| run.pursuits[index][1].0).count();
            let endings = BTreeMap::from([("solved", solved), ("unsolved", runs.len() - solved)]);
            DetectiveResult { name, endings, unmanaged, managed }
        };
        let mut unused: Vec<_> = library.events().map(Some).collect();
        runs.iter().flat_map(|run| &run.events).for_each(|&kind| unused[kind] = None);
        let tell = |index: usize| Tell { name: TELLS[index].0, advantage: summary(&|run| run.tells[index]) };
        Ok(Findings {
            library: library.name().to_owned(),
            runs: runs.len(),
            seed: self.seed,
            people: self.people,
            events: summary(&|run| run.events.len() as f64),
            shortest_proof: runs.iter().map(|run| run.proof).min().unwrap_or(0),
            all_have_motives: summary(&|run| f64::from(run.all_have_motives)).mean,
            tells: (0..TELLS.len()).map(tell).collect(),
            unused_events: unused.into_iter().flatten().map(str::to_owned).collect(),
            players: Detective::ALL.into_iter().enumerate().map(result).collect(),
        })
    }

    fn follow(&self, library: &Arc<Library>, seed: u64) -> Result<Run, PlayError> {
        let case = Arc::new(Case::generate(library, seed, self.people)?);
        let off = Direction { strategy: StrategyKind::None, budget: None };
        let fresh = Investigation::new(case.clone(), off)?;
        let pursue = |detective: Detective, direction| -> Result<_, PlayError> {
            let mut game = fresh.afresh(direction)?;
            detective.pursue(&mut game, &mut stream(!seed, detective as u64))?;
            Ok((game.accused() == Some(case.culprit), counts(&game)))
        };
        let both = |detective| Ok([pursue(detective, off)?, pursue(detective, self.direction)?]);
        Ok(Run {
            events: case.events.iter().map(|event| event.kind).collect(),
            proof: case.cited().len(),
            all_have_motives: case.suspects().all(|who| case.grievances[who].is_some()),
            tells: TELLS.map(|(_, measure)| advantage(&case, measure)),
            pursuits: Detective::ALL.into_iter().map(both).collect::<Result<_, PlayError>>()?,
        })
    }
}

/// The three counts of a [`Timing`], for one playthrough.
fn counts(game: &Investigation) -> [usize; 3] {
    let (case, mut notebook, mut suspects_culprit) = (game.case(), game.case().blank_notebook(), Vec::new());
    for lead in game.made().iter().filter_map(|&inquiry| case.lead_for(inquiry)) {
        notebook.note(&case.leads[lead], &case.clues);
        suspects_culprit.push(prime_suspect(&notebook) == Some(case.culprit));
        if notebook.proved().is_some() {
            break;
        }
    }
    let first = suspects_culprit.iter().take_while(|&&does| !does).count() + 1;
    let settled = suspects_culprit.iter().rposition(|&does| !does).map_or(1, |last| last + 2);
    [first, settled, suspects_culprit.len()]
}
