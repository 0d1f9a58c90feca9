//! Memoised expectimax with bounds.
//!
//! A state's *floor* is the loss that even a manager who could dictate every plot point would suffer. A move is
//! dropped as soon as its outcomes solved so far, with the floors of the rest, show that it cannot beat the best one;
//! the likeliest outcomes are solved first, so most of the others never are.

use super::MAX_PLOT_STATES;
use crate::budget::Meter;
use crate::drama::features::Beat;
use crate::drama::flags::{Flag, points_in};
use crate::drama::key::{Key, KeyMap};
use crate::drama::players::{Odds, PlayerModel, predict};
use crate::drama::strategies::{TIE, Turn};
use crate::drama::{ActionId, Effect, Move, PointId, Progress, Referee, Story};
use crate::ids::Id;

/// What one decision can hold without allocating.
pub(in crate::drama::strategies) const RESERVED_STATES: usize = 28_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    OutOfBudget,
    TooManyStates,
    TooManyPlotStates,
}

#[derive(Clone, Default)]
pub(super) struct Tables {
    states: KeyMap<Bound>,
    floors: KeyMap<f64>,
}

/// A loss that is exact if the best move is known, and otherwise at most the true one.
#[derive(Clone, Copy)]
struct Bound {
    loss: f64,
    best: Option<Move>,
}

impl Tables {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn best_move(&self, key: Key) -> Option<Move> {
        self.states.get(&key)?.best
    }

    pub fn reserve(&mut self) {
        self.states.reserve(RESERVED_STATES.saturating_sub(self.states.len()));
        self.floors.reserve(RESERVED_STATES.saturating_sub(self.floors.len()));
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.states.len().max(self.floors.len()) > RESERVED_STATES {
            *self = Self::default();
        }
        self.states.clear();
        self.floors.clear();
    }
}

/// Scratch memory for each turn of depth, made when first needed.
#[derive(Clone, Default)]
pub(super) struct Frames(Vec<Frame>);

#[derive(Clone)]
struct Frame {
    after: Progress,
    next: Progress,
    odds: Odds,
    outcomes: Vec<Outcome>,
}

#[derive(Clone, Copy)]
struct Outcome {
    point: PointId,
    chance: f64,
    loss: f64,
    later: Bound,
}

impl Frames {
    fn fill(&mut self, story: &Story, progress: &Progress) -> &mut [Frame] {
        let count = story.points().len();
        let frame = || Frame {
            after: progress.clone(),
            next: progress.clone(),
            odds: Vec::with_capacity(count),
            outcomes: Vec::with_capacity(count),
        };
        self.0.resize_with(count + 1, frame);
        &mut self.0
    }
}

pub(super) struct Search<'a> {
    pub story: &'a Story,
    pub referee: &'a mut Referee,
    pub player: &'a mut dyn PlayerModel,
    pub meter: &'a mut Meter,
    pub shared: &'a Tables,
    pub own: &'a mut Tables,
    pub room_for: usize,
}

impl<'a> Search<'a> {
    pub fn of(
        turn: &'a mut Turn,
        meter: &'a mut Meter,
        shared: &'a Tables,
        own: &'a mut Tables,
        room_for: usize,
    ) -> Self {
        Self { story: turn.story, referee: turn.referee, player: turn.player, meter, shared, own, room_for }
    }

    /// The best available move and its loss. After [`Stop::OutOfBudget`], calling again carries on.
    pub fn solve(
        &mut self,
        progress: &Progress,
        is_available: impl Fn(Move) -> bool,
        frames: &mut Frames,
    ) -> Result<(Move, f64), Stop> {
        let frames = frames.fill(self.story, progress);
        self.floor(progress, progress.plot_key(self.story), frames)?;
        let Bound { loss, best } = self.weigh_moves(progress, f64::INFINITY, &is_available, frames)?;
        if Move::all(self.story).all(is_available) {
            self.own.states.insert(progress.key(self.story), Bound { loss, best });
        }
        Ok((best.unwrap_or(Move::Pass), loss))
    }

    pub fn best_move(&mut self, progress: &Progress, frames: &mut Frames) -> Result<Move, Stop> {
        match self.bound(progress.key(self.story)).and_then(|bound| bound.best) {
            Some(best) => Ok(best),
            None => self.solve(progress, |_| true, frames).map(|(best, _)| best),
        }
    }

    #[inline]
    fn bound(&self, key: Key) -> Option<Bound> {
        self.own.states.get(&key).or_else(|| self.shared.states.get(&key)).copied()
    }

    /// The exact loss if it is below `limit`; otherwise some bound of at least `limit`.
    fn weigh_moves(
        &mut self,
        progress: &Progress,
        limit: f64,
        is_available: &impl Fn(Move) -> bool,
        frames: &mut [Frame],
    ) -> Result<Bound, Stop> {
        let story = self.story;
        let (mut best, mut best_loss, mut least_bound) = (None, limit, f64::INFINITY);
        let floor = self.floor(progress, progress.plot_key(story), frames)?;
        for choice in Move::all(story) {
            let to_beat = if best.is_some() { best_loss - TIE } else { limit };
            let cost = story.evaluation().move_loss(story, choice);
            // A cause's floor has its cost in it already.
            let quick_bound = if causes(story, choice) { floor } else { floor + cost };
            if quick_bound >= to_beat {
                least_bound = least_bound.min(quick_bound);
            } else if is_available(choice) && self.referee.try_move(story, progress, choice, &mut frames[0].after) {
                let (loss, is_exact) = self.weigh_outcomes(cost, to_beat, frames)?;
                least_bound = least_bound.min(loss);
                if is_exact && loss < to_beat {
                    (best, best_loss) = (Some(choice), loss);
                }
            }
        }
        let mut can_move = |choice| is_available(choice) && self.referee.is_legal(story, progress, choice);
        Ok(match best {
            Some(_) => Bound { loss: best_loss, best },
            None if !Move::all(story).any(&mut can_move) => {
                Bound { loss: story.evaluation().dead_end_loss(), best: Some(Move::Pass) }
            }
            None => Bound { loss: least_bound.max(limit), best: None },
        })
    }

    /// The loss of the move that is in force in the first frame, and whether that is exact or a bound of at least `limit`.
    fn weigh_outcomes(&mut self, cost: f64, limit: f64, frames: &mut [Frame]) -> Result<(f64, bool), Stop> {
        let story = self.story;
        let (Frame { after, next, odds, outcomes }, deeper) = frames.split_first_mut().expect("a frame for each turn");
        predict(self.player, story, after, odds);
        outcomes.clear();
        for &(point, chance) in odds.iter().filter(|(_, chance)| *chance > 0.0) {
            let later = if story.point(point).ending {
                Bound { loss: 0.0, best: Some(Move::Pass) }
            } else {
                next.clone_from(after);
                next.happen(story, point);
                let plot_key = next.plot_key(story);
                match self.bound(next.key_from(plot_key)) {
                    Some(bound) => bound,
                    None => Bound { loss: self.floor(next, plot_key, deeper)?, best: None },
                }
            };
            outcomes.push(Outcome {
                point,
                chance,
                loss: story.evaluation().loss(&Beat::new(story, after, point)),
                later,
            });
        }
        loop {
            // Summed afresh in file order, so that the figure does not depend on what the tables held.
            let total = outcomes
                .iter()
                .fold(cost, |total, outcome| total + outcome.chance * (outcome.loss + outcome.later.loss));
            let unsolved = outcomes.iter_mut().filter(|outcome| outcome.later.best.is_none());
            let Some(likeliest) = unsolved.max_by(|a, b| a.chance.total_cmp(&b.chance)) else {
                return Ok((total, true));
            };
            if total >= limit {
                return Ok((total, false));
            }
            if self.meter.is_out() {
                return Err(Stop::OutOfBudget);
            }
            next.clone_from(after);
            next.happen(story, likeliest.point);
            let its_limit = likeliest.later.loss + (limit - total + TIE) / likeliest.chance;
            likeliest.later = self.weigh_moves(next, its_limit, &|_| true, deeper)?;
            if self.own.states.len() >= self.room_for {
                return Err(Stop::TooManyStates);
            }
            self.own.states.insert(next.key(story), likeliest.later);
            // Counted only once stored, so that even the smallest budget makes headway.
            self.meter.count();
        }
    }

    fn floor(&mut self, progress: &Progress, plot_key: Key, frames: &mut [Frame]) -> Result<f64, Stop> {
        if let Some(&floor) = self.shared.floors.get(&plot_key).or_else(|| self.own.floors.get(&plot_key)) {
            return Ok(floor);
        }
        if self.meter.is_out() {
            return Err(Stop::OutOfBudget);
        }
        let (story, evaluation) = (self.story, self.story.evaluation());
        let (Frame { next, .. }, deeper) = frames.split_first_mut().expect("a frame for each turn");
        let mut floor = if story.structure.has_forks { evaluation.dead_end_loss() } else { f64::INFINITY };
        for (index, block) in progress.flags.blocks().iter().enumerate() {
            let found = points_in(index, block.findable()).map(|point| (point, None));
            let ready = points_in(index, block[Flag::Ready]);
            let caused = ready.filter_map(|point| cheapest_cause(story, point).map(|action| (point, Some(action))));
            for (point, cause) in found.chain(caused) {
                next.clone_from(progress);
                next.now.cause = cause.map(|_| point);
                let cost = cause.map_or(0.0, |action| evaluation.move_loss(story, Move::Act(action)));
                let loss = cost + evaluation.least_loss(&Beat::new(story, next, point));
                next.happen(story, point);
                floor = floor
                    .min(loss + if next.has_ended() { 0.0 } else { self.floor(next, next.plot_key(story), deeper)? });
            }
        }
        if self.own.floors.len() >= self.room_for.min(MAX_PLOT_STATES) {
            return Err(Stop::TooManyPlotStates);
        }
        let floor = if floor.is_finite() { floor } else { evaluation.dead_end_loss() };
        self.own.floors.insert(plot_key, floor);
        self.meter.count();
        Ok(floor)
    }
}

#[inline]
fn causes(story: &Story, choice: Move) -> bool {
    choice
        .action()
        .is_some_and(|action| story.action(action).effects.iter().any(|effect| matches!(effect, Effect::Cause(_))))
}

fn cheapest_cause(story: &Story, point: PointId) -> Option<ActionId> {
    let causes = story.structure.points[point.index()].actions.iter().copied();
    let cost = |&action: &ActionId| story.action(action).manipulation;
    causes
        .filter(|&action| story.action(action).effects.contains(&Effect::Cause(point)))
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
