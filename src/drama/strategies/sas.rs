//! Weyhrauch's SAS+: one turn of search, then random completions of the story.

use super::{Outlook, Strategy, StrategyKind, Turn, Verdict, least};
use crate::budget::Meter;
use crate::drama::features::Beat;
use crate::drama::flags::Flag;
use crate::drama::players::Odds;
use crate::drama::{Move, PointId, Progress, Story};
use crate::ids::Id;
use crate::random::{Random, pick, stream};

/// Values each move and each point that could follow it by the mean of completions drawn uniformly, with denials
/// that can be lifted counted as lifted. It draws one completion of each in turn, so that it can stop at any time.
#[derive(Clone, Debug)]
pub struct SasPlus {
    completions: usize,
    candidates: Vec<Candidate>,
    /// Candidates sampled so far, over all rounds.
    samples: usize,
    /// How far the sample in hand has got: the next outcome, and the loss of those before it.
    in_hand: (usize, f64),
}

#[derive(Clone, Debug)]
struct Candidate {
    choice: Move,
    forecast: Option<(Progress, Odds)>,
    loss_sum: f64,
    rounds: u32,
}

impl SasPlus {
    /// Draws `completions` for each outcome of each move; Weyhrauch's method as read here uses 50.
    pub fn new(completions: usize) -> Self {
        Self { completions: completions.max(1), candidates: Vec::new(), samples: 0, in_hand: (0, 0.0) }
    }

    fn losses(&self) -> impl Iterator<Item = (Move, f64)> {
        let sampled = self.candidates.iter().filter(|candidate| candidate.rounds > 0);
        sampled.map(|candidate| (candidate.choice, candidate.loss_sum / f64::from(candidate.rounds)))
    }
}

impl Strategy for SasPlus {
    fn name(&self) -> String {
        StrategyKind::SasPlus(self.completions).to_string()
    }

    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict {
        if self.candidates.is_empty() {
            let moves = turn.legal_moves().into_iter();
            self.candidates.extend(moves.map(|choice| Candidate { choice, forecast: None, loss_sum: 0.0, rounds: 0 }));
        }
        let (story, count) = (turn.story, self.candidates.len());
        let (mut scratch, mut open) = (turn.progress.clone(), Vec::new());
        while self.samples < count * self.completions && !meter.is_out() {
            meter.count();
            let candidate = &mut self.candidates[self.samples % count];
            let (after, odds) = candidate.forecast.get_or_insert_with(|| turn.after(candidate.choice));
            let (outcome, loss) = &mut self.in_hand;
            let (point, chance) = odds[*outcome];
            // Every move meets the same lots, so that luck does not choose between them.
            let mut random = stream(turn.seed ^ u64::from(candidate.rounds), point.index() as u64);
            scratch.clone_from(after);
            *loss += chance * complete(story, &mut scratch, point, &mut open, &mut random);
            *outcome += 1;
            if *outcome == odds.len() {
                candidate.loss_sum += story.evaluation().move_loss(story, candidate.choice) + *loss;
                candidate.rounds += 1;
                self.samples += 1;
                self.in_hand = (0, 0.0);
            }
        }
        Verdict { choice: least(self.losses()), settled: self.samples == count * self.completions }
    }

    fn forget(&mut self) {
        *self = Self::new(self.completions);
    }

    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        self.losses().map(|(choice, loss)| turn.outlook(choice, Some(loss))).collect()
    }
}

/// The loss of `first` and of a random rest of the story.
fn complete(
    story: &Story,
    progress: &mut Progress,
    first: PointId,
    open: &mut Vec<PointId>,
    random: &mut Random,
) -> f64 {
    let evaluation = story.evaluation();
    let mut loss = evaluation.loss(&Beat::new(story, progress, first));
    progress.happen(story, first);
    progress.flags.clear_all(Flag::Denied, &story.structure.liftable);
    while !progress.has_ended() {
        open.clear();
        progress.open_points().for_each(|point| open.push(point));
        let Some(point) = pick(open, random) else { return loss + evaluation.dead_end_loss() };
        loss += evaluation.loss(&Beat::new(story, progress, point));
        progress.happen(story, point);
    }
    loss
}
