//! A player model fitted to logged playthroughs, by maximum likelihood.

use nalgebra::{SMatrix, SVector};
use serde::Serialize;

use super::Summary;
use crate::drama::players::cues::{CueReader, CueValues, SEEN};
use crate::drama::players::{CUES, Leanings, Odds, PlayerKind, Sighting};
use crate::drama::{Event, PointId, Progress, Story};

const FOLDS: usize = 5;
/// A unit normal prior around the default model, which keeps a few logs from giving wild leanings.
const PRIOR: Leanings = Leanings::WORLD_KNOWLEDGE;
const MOST_STEPS: usize = 100;

type Vector = SVector<f64, { CUES.len() }>;
type Matrix = SMatrix<f64, { CUES.len() }, { CUES.len() }>;

/// The fitted model, and how well it and the fixed ones predict.
#[derive(Clone, Debug)]
pub struct Fit {
    /// Fitted to all the logs.
    pub leanings: Leanings,
    /// The logs that held a choice.
    pub playthroughs: usize,
    /// Plot points that the player found while more than one was open.
    pub choices: usize,
    /// The fitted model first.
    pub models: Vec<ModelScore>,
}

/// How well one model predicts playthroughs that it was not fitted to.
#[derive(Clone, Debug, Serialize)]
pub struct ModelScore {
    /// The model.
    pub name: String,
    /// The natural logarithm of the odds that it gave to each choice; nearer 0 is better.
    pub log_likelihood: Summary,
}

/// Too little play to fit to one part and test on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("fitting needs at least two playthroughs in which the player had a choice of plot points")]
pub struct TooFewLogs;

#[derive(Clone)]
struct Choice {
    /// Each open point with the strength of its hints.
    hints: Odds,
    cues: Vec<CueValues>,
    taken: usize,
}

/// Fits a model to `logs`. Its likelihood is by five-fold cross-validation over whole playthroughs.
pub fn fit(story: &Story, logs: &[Vec<Event>]) -> Result<Fit, TooFewLogs> {
    let mut reader = CueReader::new(story);
    let mut plays: Vec<_> =
        logs.iter().map(|log| choices(story, &mut reader, log)).filter(|choices| !choices.is_empty()).collect();
    if plays.len() < 2 {
        return Err(TooFewLogs);
    }
    let fixed = [
        (PlayerKind::WorldKnowledge, Leanings::WORLD_KNOWLEDGE),
        (PlayerKind::Manhattan, Leanings::MANHATTAN),
        (PlayerKind::Uniform, Leanings::UNIFORM),
        (PlayerKind::GoalDirected, Leanings::GOAL_DIRECTED),
    ];
    let score = |name: String, each: Vec<f64>| ModelScore { name, log_likelihood: Summary::of(&each) };
    let fixed = fixed.map(|(kind, leanings)| {
        score(kind.to_string(), plays.iter().flatten().map(|choice| choice.log_likelihood(&leanings)).collect())
    });
    // Without rooms in the logs the cue means little, and a model without it can be solved for exactly.
    if !logs.iter().flatten().any(|event| matches!(event, Event::Moved(_))) {
        plays.iter_mut().flatten().flat_map(|choice| &mut choice.cues).for_each(|cues| cues[SEEN] = 0.0);
    }
    let part = |is_in: &dyn Fn(usize) -> bool| -> Vec<&Choice> {
        plays.iter().enumerate().filter(|&(index, _)| is_in(index % FOLDS)).flat_map(|(_, choices)| choices).collect()
    };
    let held_out = (0..FOLDS).flat_map(|fold| {
        let leanings = likeliest(&part(&|other| other != fold));
        part(&|other| other == fold).into_iter().map(move |choice| choice.log_likelihood(&leanings))
    });
    let all = part(&|_| true);
    let models = std::iter::once(score("fitted".to_owned(), held_out.collect())).chain(fixed).collect();
    Ok(Fit { leanings: likeliest(&all), playthroughs: plays.len(), choices: all.len(), models })
}

fn choices(story: &Story, reader: &mut CueReader, log: &[Event]) -> Vec<Choice> {
    let (mut progress, mut choices, mut hints) = (Progress::start(story), Vec::new(), Odds::new());
    reader.forget();
    for &event in log {
        if event.sighting(&progress).is_some_and(|sighting| reader.note(&progress, sighting)) {
            reader.measure(story, &progress);
            hints = reader.open.iter().map(|&(point, _)| (point, progress.hint_strength(story, point))).collect();
        }
        if let Some(Sighting::Reached(point)) = event.sighting(&progress)
            && let Some(taken) = hints.iter().position(|&(open, _)| open == point)
            && hints.len() > 1
            && progress.cause() != Some(point)
        {
            choices.push(Choice { hints: hints.clone(), cues: reader.cues.clone(), taken });
        }
        event.apply(story, &mut progress);
    }
    choices
}

impl Choice {
    fn odds(&self, leanings: &Leanings) -> Vec<(PointId, f64)> {
        let mut odds = self.hints.clone();
        leanings.weigh(&self.cues, &mut odds);
        let total: f64 = odds.iter().zip(&self.hints).map(|((_, weight), (_, hint))| weight * hint).sum();
        odds.iter_mut().zip(&self.hints).for_each(|((_, weight), (_, hint))| *weight *= hint / total);
        odds
    }

    fn log_likelihood(&self, leanings: &Leanings) -> f64 {
        libm::log(self.odds(leanings)[self.taken].1.max(f64::MIN_POSITIVE))
    }
}

/// Newton's method, with steps halved until they gain. The objective is concave, so it finds the one best.
fn likeliest(choices: &[&Choice]) -> Leanings {
    let objective = |at: &Vector| {
        let leanings = Leanings((*at).into());
        choices.iter().map(|choice| choice.log_likelihood(&leanings)).sum::<f64>()
            - (at - Vector::from(PRIOR.0)).norm_squared() / 2.0
    };
    let mut at = Vector::zeros();
    for _ in 0..MOST_STEPS {
        let (mut slope, mut curvature) = (Vector::from(PRIOR.0) - at, Matrix::identity());
        for choice in choices {
            let odds = choice.odds(&Leanings(at.into()));
            let weighted = || odds.iter().zip(&choice.cues).map(|(&(_, chance), &cues)| (chance, Vector::from(cues)));
            let expected: Vector = weighted().map(|(chance, cues)| chance * cues).sum();
            slope += Vector::from(choice.cues[choice.taken]) - expected;
            curvature += weighted()
                .map(|(chance, cues)| chance * (cues - expected) * (cues - expected).transpose())
                .sum::<Matrix>();
        }
        let (Some(factors), so_far) = (curvature.cholesky(), objective(&at)) else { break };
        let mut steps = std::iter::successors(Some(factors.solve(&slope)), |step| Some(step / 2.0))
            .take_while(|step| step.norm() > 1e-5);
        let Some(step) = steps.find(|step| objective(&(at + step)) > so_far) else { break };
        at += step;
    }
    // Rounded so that they read well in a story file; adding 0 turns -0 into 0.
    Leanings(
        <[f64; CUES.len()]>::from(at)
            .map(|leaning| (leaning.clamp(-Leanings::LIMIT, Leanings::LIMIT) * 1000.0).round() / 1000.0 + 0.0),
    )
}
