//! The drama manager that a game talks to.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use serde::Serialize;

use super::features::Score;
use super::players::{Odds, PlayerModel, predict};
use super::playthrough::Playthrough;
use super::strategies::{Strategy, StrategyKind, Turn, Verdict};
use super::{ActionId, Event, Move, PointId, Progress, Referee, Story};
use crate::budget::{Budget, Meter};
use crate::ids::{Id, UnknownName};
use crate::map::RoomId;
use crate::random::mix;

/// Manages one playthrough. A clone is another playthrough that shares the story and all that was prepared for it.
#[derive(Clone)]
pub struct Manager {
    pub(super) story: Arc<Story>,
    pub(super) strategy: Box<dyn Strategy>,
    pub(super) referee: Referee,
    pub(super) play: Playthrough,
    pub(super) seed: u64,
    pub(super) budget: Option<Budget>,
    pub(super) unavailable: FixedBitSet,
    /// Actions that failed this turn, which are not tried again before the next.
    pub(super) failed: FixedBitSet,
    /// The unavailable and the failed together.
    pub(super) barred: FixedBitSet,
    /// The answer so far to the question in hand, and the work that it took.
    pub(super) thinking: Option<(Verdict, u64)>,
    pub(super) latest: Option<Decision>,
    pub(super) barred_at_latest: FixedBitSet,
}

/// Enough to think a decision through again.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub events_before: usize,
    pub choice: Move,
    pub work: u64,
}

/// What the manager makes of a plot point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Report {
    /// Whether the story is over.
    pub ended: bool,
    /// Why the model thought that the point could not happen, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surprise: Option<Surprise>,
}

/// Why a plot point was thought impossible. It is accepted all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Surprise {
    /// It had happened before. It counts once, and the turn goes on.
    AlreadyHappened,
    /// The story had ended, and its score stands.
    AfterTheEnding,
    /// The manager was hiding it.
    Denied,
    /// Its requirements were not met.
    RequirementsNotMet,
    /// It was not unlocked, or no way led to its room.
    OutOfReach,
}

/// A call that the manager refuses. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ManagerError {
    /// See [`Manager::failed`].
    #[error("there is no action in this turn to undo")]
    NothingToUndo,
    /// See [`Manager::with`].
    #[error("the {0} strategy was prepared for another story, or for other weights")]
    WrongStory(String),
}

impl Manager {
    /// A manager with the story's own player model and the best strategy that its size allows.
    /// This solves or prepares the story, which can take seconds.
    pub fn new(story: impl Into<Arc<Story>>) -> Self {
        let story = story.into();
        let player = story.player().model(&story);
        let strategy = StrategyKind::Default.prepare(&story, &*player).expect("the default strategy suits every story");
        Self::with(story, player, strategy).expect("the strategy was prepared for this story")
    }

    /// A manager with the given player model and strategy.
    pub fn with(
        story: impl Into<Arc<Story>>,
        player: Box<dyn PlayerModel>,
        strategy: Box<dyn Strategy>,
    ) -> Result<Self, ManagerError> {
        let story = story.into();
        suits(&*strategy, &story)?;
        let no_actions = FixedBitSet::with_capacity(story.actions().len());
        Ok(Self {
            referee: Referee::new(&story),
            play: Playthrough::new(&story, player),
            seed: 0,
            budget: None,
            unavailable: no_actions.clone(),
            failed: no_actions.clone(),
            barred: no_actions.clone(),
            thinking: None,
            latest: None,
            barred_at_latest: no_actions,
            strategy,
            story,
        })
    }

    /// Goes on with another strategy, such as one whose preparation has just finished. A budget that was set is kept.
    pub fn set_strategy(&mut self, strategy: Box<dyn Strategy>) -> Result<(), ManagerError> {
        suits(&*strategy, &self.story)?;
        (self.strategy, self.thinking) = (strategy, None);
        Ok(())
    }

    /// Sets what [`Self::decide`] may spend, in place of the strategy's usual budget.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = Some(budget);
    }

    /// Starts a new playthrough with the next seed. Whatever was prepared is kept.
    pub fn reset(&mut self) {
        self.restart(mix(self.seed));
    }

    /// Starts a new playthrough with this seed.
    pub fn restart(&mut self, seed: u64) {
        self.seed = seed;
        self.play.events.clear();
        self.play.replay(&self.story);
        self.latest = None;
        self.unavailable.clear();
        self.failed.clear();
        self.bar_again();
    }

    /// Reports a plot point by name. See [`Self::report`].
    pub fn happened(&mut self, point: &str) -> Result<Report, UnknownName> {
        Ok(self.report(self.story.points().find(point)?))
    }

    /// Reports a plot point, which ends the turn. A cause that has not arrived lapses.
    pub fn report(&mut self, point: PointId) -> Report {
        let surprise = surprise(&self.play.progress, point);
        if surprise != Some(Surprise::AlreadyHappened) {
            self.note(Event::Happened(point));
            if !self.failed.is_clear() {
                self.failed.clear();
                self.bar_again();
            }
        }
        Report { ended: self.play.progress.has_ended(), surprise }
    }

    /// Reports the room that the player has gone to. It is optional; with it, density uses the doors really walked.
    pub fn moved(&mut self, room: RoomId) {
        if room != self.play.progress.room() {
            self.note(Event::Moved(room));
        }
    }

    /// Reports that the game has moved a plot point.
    pub fn placed(&mut self, point: PointId, room: RoomId) {
        if room != self.play.progress.room_of(&self.story, point) {
            self.note(Event::Placed(point, room));
        }
    }

    /// Sets the actions that the game cannot carry out for now, in place of the last such list.
    pub fn set_unavailable(&mut self, actions: impl IntoIterator<Item = ActionId>) {
        self.barred.clear();
        self.barred.extend(actions.into_iter().map(Id::index));
        std::mem::swap(&mut self.barred, &mut self.unavailable);
        let thinking = self.thinking.filter(|_| self.barred == self.unavailable);
        self.bar_again();
        // A game may send the same list every frame without losing the thinking done so far.
        self.thinking = thinking;
    }

    /// Undoes this turn's latest action, which the game could not carry out. It costs nothing, and the manager may
    /// decide again, among the other moves.
    pub fn failed(&mut self) -> Result<ActionId, ManagerError> {
        let this_turn =
            self.play.events.iter().enumerate().rev().take_while(|(_, event)| !matches!(event, Event::Happened(_)));
        let latest = this_turn
            .filter_map(|(index, event)| if let Event::Decided(action) = *event { Some((index, action)) } else { None })
            .next();
        let Some((index, Some(action))) = latest else { return Err(ManagerError::NothingToUndo) };
        self.play.events.remove(index);
        self.play.replay(&self.story);
        self.latest = self.latest.filter(|decision| decision.events_before <= index);
        self.failed.insert(action.index());
        self.bar_again();
        Ok(action)
    }

    /// Whether a decision is due: none has been made this turn, the player has been lost since, or the story is waiting
    /// for a denial to be lifted.
    #[inline]
    pub fn may_act(&self) -> bool {
        let progress = &self.play.progress;
        let is_lost_since =
            |doors: u32| self.story.lost_after().is_some_and(|limit| progress.doors_walked() - doors >= limit);
        !progress.has_ended()
            && progress.cause().is_none()
            && (self.play.decided_at.is_none_or(is_lost_since) || progress.waits_on_a_denial())
    }

    /// Thinks within the manager's budget, and puts the best move in force. `None` is a pass.
    /// After a cause, the game reports the point when it arrives.
    pub fn decide(&mut self) -> Option<ActionId> {
        self.think(self.budget.unwrap_or_else(|| self.strategy.usual_budget()));
        self.commit()
    }

    /// Thinks for one frame, going on from the last call unless something was reported since. Nothing is put in force.
    /// The verdict is always a legal move, if there is one.
    pub fn think(&mut self, budget: Budget) -> Verdict {
        let mut meter = Meter::new(budget);
        let work = match self.thinking {
            _ if !self.may_act() => return Verdict::settled(Move::Pass),
            Some((verdict, _)) if verdict.settled => return verdict,
            Some((_, work)) => work,
            None => {
                self.strategy.forget();
                0
            }
        };
        let seed = turn_seed(self.seed, self.play.events.len());
        let Playthrough { progress, player, events, .. } = &mut self.play;
        let mut turn = Turn {
            story: &self.story,
            progress,
            events,
            referee: &mut self.referee,
            player: &mut **player,
            seed,
            barred: &self.barred,
        };
        let mut verdict = self.strategy.think(&mut turn, &mut meter);
        // Where the player has run into a dead end unaided, a strategy is free to leave them there, as `none` must.
        let may_stand_by =
            |progress: &Progress| verdict == Verdict::settled(Move::Pass) && !progress.waits_on_a_denial();
        if !turn.is_legal(verdict.choice) && !may_stand_by(turn.progress) {
            verdict.choice = turn.first_legal_move();
        }
        self.thinking = Some((verdict, work + meter.spent()));
        verdict
    }

    /// Puts the best move found by [`Self::think`] in force. `None` is a pass.
    pub fn commit(&mut self) -> Option<ActionId> {
        if self.thinking.is_none() {
            self.think(Budget::Work(1));
        }
        let (Verdict { choice, .. }, work) = self.thinking?;
        if choice == Move::Pass && self.play.progress.waits_on_a_denial() {
            // No plot point can come to end this turn, so it stays open, and what has failed is tried again.
            self.failed.clear();
            self.bar_again();
            return None;
        }
        self.latest = Some(Decision { events_before: self.play.events.len(), choice, work });
        self.barred_at_latest.as_mut_slice().copy_from_slice(self.barred.as_slice());
        self.note(Event::Decided(choice.action()));
        choice.action()
    }

    /// The probability of each point that could happen next, hints included.
    pub fn predict(&mut self) -> Odds {
        let mut odds = Odds::new();
        predict(&mut *self.play.player, &self.story, &self.play.progress, &mut odds);
        odds
    }

    /// The score of the story so far.
    pub fn score(&self) -> Score {
        self.story.evaluation().score(&self.play.faults)
    }

    /// The faults so far, in the order of [`super::features::Evaluation::weights`].
    pub fn faults(&self) -> &[f64] {
        &self.play.faults
    }

    /// The story.
    #[inline]
    pub fn story(&self) -> &Arc<Story> {
        &self.story
    }

    /// The state of the playthrough.
    #[inline]
    pub fn progress(&self) -> &Progress {
        &self.play.progress
    }

    /// Everything that has been reported and decided, in order.
    pub fn events(&self) -> &[Event] {
        &self.play.events
    }

    /// The player model, with whatever it has learned.
    pub fn player(&self) -> &dyn PlayerModel {
        &*self.play.player
    }

    /// The strategy.
    pub fn strategy(&self) -> &dyn Strategy {
        &*self.strategy
    }

    /// Charges a simulated playthrough for stopping with no ending.
    pub(super) fn abandon(&mut self) {
        self.story.evaluation().count_dead_end(1.0, &mut self.play.faults);
    }

    #[inline]
    fn note(&mut self, event: Event) {
        self.play.record(&self.story, event);
        self.thinking = None;
    }

    pub(super) fn bar_again(&mut self) {
        self.barred.clone_from(&self.unavailable);
        self.barred.union_with(&self.failed);
        self.thinking = None;
    }
}

fn suits(strategy: &dyn Strategy, story: &Story) -> Result<(), ManagerError> {
    match strategy.prepared_for() {
        Some(fingerprint) if fingerprint != story.fingerprint() => Err(ManagerError::WrongStory(strategy.name())),
        _ => Ok(()),
    }
}

pub(super) fn turn_seed(seed: u64, events_before: usize) -> u64 {
    mix(seed) ^ (events_before as u64) << 32
}

#[inline]
fn surprise(progress: &Progress, point: PointId) -> Option<Surprise> {
    Some(match () {
        () if progress.has_happened(point) => Surprise::AlreadyHappened,
        () if progress.has_ended() => Surprise::AfterTheEnding,
        () if progress.is_open(point) || progress.cause() == Some(point) => return None,
        () if progress.is_denied(point) => Surprise::Denied,
        () if !progress.is_possible(point) => Surprise::RequirementsNotMet,
        () => Surprise::OutOfReach,
    })
}
