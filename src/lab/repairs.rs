//! Accommodation alone, failure modes and revision, set side by side with simulated players.

use rand::RngExt;
use serde::Serialize;

use crate::mediation::{ActionId, Director, Mediator, Repair, Role, Sighting, Status};
use crate::random::{Random, pick, stream};
use crate::statistics::Summary;

/// A playthrough is cut off after this many turns for each step of the first plan, and this many more.
const TURNS: (usize, usize) = (20, 50);
/// Playthroughs that share one copy of the director.
const BATCH: usize = 16;

/// Takes the plan's next step for the player or waits for it, except when straying.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StrayPlayer {
    /// The chance in each turn of choosing among all the options, and waiting, each as likely.
    pub stray: f64,
}

impl Default for StrayPlayer {
    fn default() -> Self {
        Self { stray: 0.3 }
    }
}

impl StrayPlayer {
    /// `None` is to wait.
    pub fn choose(self, mediator: &Mediator, random: &mut Random) -> Option<ActionId> {
        if random.random::<f64>() >= self.stray && mediator.status() == Status::Running {
            return mediator.hint();
        }
        pick(&mediator.options().into_iter().map(Some).chain([None]).collect::<Vec<_>>(), random)?
    }
}

/// The result of [`compare`].
#[derive(Clone, Debug, Serialize)]
pub struct RepairComparison {
    /// The title.
    pub story: String,
    /// Playthroughs with each method.
    pub runs: usize,
    /// Who played.
    pub player: StrayPlayer,
    /// `accommodation`, `failure_modes`, `revision`, and `authored`: the story's own repairs.
    pub strategies: Vec<MethodResult>,
}

/// How one set of repairs did.
#[derive(Clone, Debug, Serialize)]
pub struct MethodResult {
    /// The method.
    pub name: &'static str,
    /// The share of stories that reached the goal.
    #[serde(flatten)]
    pub summary: Summary,
    /// How many reached the goal.
    pub finished: usize,
    /// How many were proved lost. The rest ran out of turns.
    pub lost: usize,
    /// In each playthrough.
    pub interventions: Summary,
    /// In each playthrough: observations that the final history does not bear out, and failures of an action that the
    /// player also saw work.
    pub contradictions: Summary,
    /// The drama manager's, if there is one.
    pub score: Option<Summary>,
}

struct Run {
    status: Status,
    interventions: usize,
    contradictions: usize,
    score: Option<f64>,
}

/// Plays the same seeded players against each method. The result does not depend on the number of threads.
pub fn compare(director: &Director, player: StrayPlayer, runs: usize, seed: u64) -> RepairComparison {
    let scenario = director.mediator().scenario();
    let methods: [(_, &[_]); 4] = [
        ("accommodation", &[]),
        ("failure_modes", &[Repair::FailureMode]),
        ("revision", &[Repair::OperatorRevision, Repair::EventRevision]),
        ("authored", scenario.repairs()),
    ];
    let result = |(name, repairs): (_, &[_])| {
        let mut batches: Vec<_> = (0..runs.div_ceil(BATCH)).map(|_| (Some(director.clone()), Vec::new())).collect();
        crate::threads::for_each(&mut batches, |batch, (director, played)| {
            let Some(mut director) = director.take() else { return };
            director.set_repairs(repairs);
            let numbers = batch * BATCH..runs.min((batch + 1) * BATCH);
            played.extend(numbers.map(|run| play(&mut director, player, &mut stream(seed, run as u64))));
        });
        summarise(name, &batches.into_iter().flat_map(|(_, played)| played).collect::<Vec<_>>())
    };
    RepairComparison { story: scenario.name().to_owned(), runs, player, strategies: methods.map(result).into() }
}

fn summarise(name: &'static str, runs: &[Run]) -> MethodResult {
    let summary = |value: fn(&Run) -> f64| Summary::of(&runs.iter().map(value).collect::<Vec<_>>());
    let count = |status| runs.iter().filter(|run| run.status == status).count();
    let Summary { mean, ci95 } = summary(|run| f64::from(run.status == Status::Ended));
    MethodResult {
        name,
        summary: Summary { mean, ci95: ci95.map(|end| end.clamp(0.0, 1.0)) },
        finished: count(Status::Ended),
        lost: count(Status::Lost),
        interventions: summary(|run| run.interventions as f64),
        contradictions: summary(|run| run.contradictions as f64),
        score: runs.iter().map(|run| run.score).collect::<Option<Vec<_>>>().map(|scores| Summary::of(&scores)),
    }
}

fn play(director: &mut Director, player: StrayPlayer, random: &mut Random) -> Run {
    director.reset(Some(random.random()));
    // Each is noted when it is made, so that no later revision can touch it.
    let mut remembered: Vec<Sighting> = Vec::new();
    for _ in 0..TURNS.0 * director.mediator().plan().len() + TURNS.1 {
        if matches!(director.mediator().status(), Status::Ended | Status::Lost) {
            break;
        }
        if let Some(action) = player.choose(director.mediator(), random)
            && director.act(action).is_ok()
        {
            remembered.extend(director.mediator().sightings(director.mediator().history().len() - 1));
        }
        let before = director.mediator().history().len();
        if director.advance().is_ok() {
            remembered.extend(director.mediator().sightings(before));
        }
    }
    let mediator = director.mediator();
    let (status, interventions) = (mediator.status(), mediator.interventions().len());
    Run {
        status,
        interventions,
        contradictions: contradictions(mediator, &remembered),
        score: director.score().map(|it| it.score),
    }
}

fn contradictions(mediator: &Mediator, remembered: &[Sighting]) -> usize {
    let (task, in_the_end) = (mediator.scenario().task(), mediator.sightings(0).collect::<Vec<_>>());
    let borne_out = remembered.iter().zip(&in_the_end).filter(|(then, now)| then == now).count();
    let was_seen_to_work =
        |operator| remembered.iter().any(|sighting| task.action(sighting.action).operator == operator);
    let is_odd =
        |sighting: &&Sighting| matches!(task.role(sighting.action), Role::FailureMode(of) if was_seen_to_work(of));
    remembered.len().max(in_the_end.len()) - borne_out + remembered.iter().filter(is_odd).count()
}
