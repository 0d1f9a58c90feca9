//! Full-width search to a fixed depth, and the paper's deepening version of it.

use super::{Outlook, Strategy, StrategyKind, Turn, Verdict, least};
use crate::budget::{Budget, Meter};
use crate::drama::features::Beat;
use crate::drama::players::{Odds, PlayerModel, SampledWalks, USUAL_WALKS, predict};
use crate::drama::{Move, Progress, Referee, Story};

/// No search of every move gets this deep, except along a story with no choices, where it would overflow the stack.
const MAX_DEPTH: usize = 64;

/// Every legal move and every open point, some turns deep; faults beyond that count as 0.
/// It deepens one turn at a time, so that it has an answer when its budget ends.
#[derive(Clone)]
pub struct Expectimax {
    depth: usize,
    /// The paper's method brings its own player model and its own second.
    paper: Option<(SampledWalks, Budget)>,
    moves: Vec<Move>,
    depth_done: usize,
    losses: Vec<f64>,
    deeper_losses: Vec<f64>,
    frames: Vec<Frame>,
}

#[derive(Clone)]
struct Frame {
    after: Progress,
    next: Progress,
    odds: Odds,
}

struct Search<'a> {
    story: &'a Story,
    referee: &'a mut Referee,
    player: &'a mut dyn PlayerModel,
    meter: &'a mut Meter,
}

impl Expectimax {
    /// Looks `depth` turns ahead.
    pub fn new(depth: usize) -> Self {
        let (moves, losses, deeper_losses, frames) = Default::default();
        Self { depth: depth.clamp(1, MAX_DEPTH), paper: None, moves, depth_done: 0, losses, deeper_losses, frames }
    }

    /// Sullivan's method: 100 sampled walks at every node, deepened until `budget` ends. The paper allows a second.
    pub fn paper(story: &Story, budget: Budget) -> Self {
        Self { paper: Some((SampledWalks::new(story, USUAL_WALKS), budget)), ..Self::new(MAX_DEPTH) }
    }
}

impl Strategy for Expectimax {
    fn name(&self) -> String {
        if self.paper.is_some() { StrategyKind::Paper } else { StrategyKind::Expectimax(self.depth) }.to_string()
    }

    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict {
        if self.moves.is_empty() {
            self.moves = turn.legal_moves();
        }
        let Turn { story, progress, .. } = *turn;
        let depth = self.depth.min(story.points().len() - progress.turns() as usize);
        self.frames.resize_with(self.depth, || Frame {
            after: progress.clone(),
            next: progress.clone(),
            odds: Odds::new(),
        });
        let player = match &mut self.paper {
            Some((walks, _)) if story.has_map() => walks,
            _ => &mut *turn.player,
        };
        let mut search = Search { story, referee: turn.referee, player, meter };
        while self.depth_done < depth && !self.moves.is_empty() {
            let frames = &mut self.frames[..=self.depth_done];
            let Some(loss) = search.loss_of(progress, self.moves[self.deeper_losses.len()], frames) else { break };
            self.deeper_losses.push(loss);
            if self.deeper_losses.len() == self.moves.len() {
                std::mem::swap(&mut self.losses, &mut self.deeper_losses);
                self.deeper_losses.clear();
                self.depth_done += 1;
            }
        }
        let losses = if self.depth_done == 0 { &self.deeper_losses } else { &self.losses };
        let choice = least(self.moves.iter().copied().zip(losses.iter().copied()));
        Verdict { choice, settled: self.depth_done == depth || self.moves.is_empty() }
    }

    fn forget(&mut self) {
        self.moves.clear();
        self.losses.clear();
        self.deeper_losses.clear();
        self.depth_done = 0;
    }

    fn usual_budget(&self) -> Budget {
        self.paper.as_ref().map_or(Budget::Unlimited, |&(_, budget)| budget)
    }

    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        self.moves
            .iter()
            .enumerate()
            .map(|(index, &choice)| turn.outlook(choice, self.losses.get(index).copied()))
            .collect()
    }
}

impl Search<'_> {
    /// Looks as many turns ahead as there are frames. Infinite for an illegal move; `None` once the budget has ended.
    fn loss_of(&mut self, progress: &Progress, choice: Move, frames: &mut [Frame]) -> Option<f64> {
        let (story, evaluation) = (self.story, self.story.evaluation());
        let (Frame { after, next, odds }, deeper) = frames.split_first_mut()?;
        if !self.referee.try_move(story, progress, choice, after) {
            return Some(f64::INFINITY);
        }
        if self.meter.is_out() {
            return None;
        }
        self.meter.count();
        predict(self.player, story, after, odds);
        let mut loss = evaluation.move_loss(story, choice);
        for &(point, chance) in odds.iter().filter(|(_, chance)| *chance > 0.0) {
            loss += chance * evaluation.loss(&Beat::new(story, after, point));
            if !deeper.is_empty() && !story.point(point).ending {
                next.clone_from(after);
                next.happen(story, point);
                let best = Move::all(story)
                    .try_fold(f64::INFINITY, |best, reply| Some(best.min(self.loss_of(next, reply, deeper)?)))?;
                loss += chance * if best.is_finite() { best } else { evaluation.dead_end_loss() };
            }
        }
        Some(loss)
    }
}
