//! A turn that owns its parts, for a strategy in a language that cannot borrow.

use std::sync::{Arc, Mutex, PoisonError};

use fixedbitset::FixedBitSet;

use crate::drama::features::Beat;
use crate::drama::players::{Odds, PlayerModel};
use crate::drama::strategies::Turn;
use crate::drama::{Event, Move, PointId, Progress, Referee, Story};

/// A position to choose a move in, or one that could follow from it.
#[derive(Clone)]
pub struct Position {
    /// The story.
    pub story: Arc<Story>,
    /// The playthrough up to here.
    pub progress: Progress,
    /// See [`Turn::events`].
    pub events: Vec<Event>,
    /// See [`Turn::seed`].
    pub seed: u64,
    /// The score given up since the position in which the move was asked for.
    pub loss: f64,
    barred: FixedBitSet,
    /// Shared with the positions that follow, for the sake of their caches.
    tools: Arc<Mutex<(Referee, Box<dyn PlayerModel>)>>,
}

/// A step that cannot be taken from a [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// The action, or the pass.
    #[error("{0} is not a legal move here")]
    Illegal(String),
    /// The plot point.
    #[error("{0:?} cannot happen after that move")]
    Impossible(String),
}

impl Position {
    /// A copy of `turn`, which is in `story`.
    pub fn of(story: Arc<Story>, turn: &Turn) -> Self {
        let tools = Arc::new(Mutex::new((Referee::new(&story), dyn_clone::clone_box(&*turn.player))));
        let (progress, events, barred) = (turn.progress.clone(), turn.events.to_vec(), turn.barred.clone());
        Self { story, progress, events, seed: turn.seed, loss: 0.0, barred, tools }
    }

    /// See [`Turn::legal_moves`].
    pub fn legal_moves(&self) -> Vec<Move> {
        self.with_turn(|turn| turn.legal_moves())
    }

    /// Refuses a move that is not legal. With no legal move at all, only the pass is left.
    pub fn check(&self, choice: Move) -> Result<(), StepError> {
        if self.with_turn(|turn| turn.is_legal(choice) || turn.first_legal_move() == choice) {
            return Ok(());
        }
        let name = choice.action().map(|action| format!("{:?}", self.story.actions().name(action)));
        Err(StepError::Illegal(name.unwrap_or_else(|| "the pass".to_owned())))
    }

    /// The odds of each point that could happen after a move.
    pub fn odds(&self, choice: Move) -> Result<Odds, StepError> {
        self.check(choice).map(|()| self.with_turn(|turn| turn.after(choice).1))
    }

    /// The position after a move and the plot point that follows it.
    pub fn after(&self, choice: Move, point: PointId) -> Result<Self, StepError> {
        self.check(choice)?;
        let (story, (mut progress, odds)) = (&*self.story, self.with_turn(|turn| turn.after(choice)));
        if odds.iter().all(|&(open, _)| open != point) {
            return Err(StepError::Impossible(story.points().name(point).to_owned()));
        }
        let evaluation = story.evaluation();
        let loss = evaluation.move_loss(story, choice) + evaluation.loss(&Beat::new(story, &progress, point));
        progress.happen(story, point);
        let events = [&self.events[..], &[Event::Decided(choice.action()), Event::Happened(point)]].concat();
        let (story, barred, tools) = (self.story.clone(), self.barred.clone(), self.tools.clone());
        Ok(Self { story, progress, events, seed: self.seed, loss: self.loss + loss, barred, tools })
    }

    fn with_turn<T>(&self, look: impl FnOnce(&mut Turn) -> T) -> T {
        let (referee, player) = &mut *self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        let Self { story, progress, events, seed, barred, .. } = self;
        look(&mut Turn { story, progress, events, referee, player: &mut **player, seed: *seed, barred })
    }
}
