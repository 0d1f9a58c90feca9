//! The question that a strategy is asked.

use fixedbitset::FixedBitSet;

use crate::drama::features::Beat;
use crate::drama::players::{Odds, PlayerModel, predict};
use crate::drama::{Event, Move, Progress, Referee, Story};
use crate::ids::Id;

/// The position in which a move is wanted, with the tools to look ahead from it.
pub struct Turn<'a> {
    /// The story being played.
    pub story: &'a Story,
    /// The playthrough so far. Look ahead on copies of it.
    pub progress: &'a Progress,
    /// Everything that has been reported and decided, in order.
    pub events: &'a [Event],
    /// Judges moves in those copies.
    pub referee: &'a mut Referee,
    /// The model that the manager assumes.
    pub player: &'a mut dyn PlayerModel,
    /// For any lots that the strategy draws; it is the same whenever this turn is asked again.
    pub seed: u64,
    pub(crate) barred: &'a FixedBitSet,
}

/// What a strategy expects of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    /// The move.
    pub choice: Move,
    /// The faults to come, by feature, as far ahead as the strategy tells features apart.
    pub faults: Vec<f64>,
    /// The loss expected after that.
    pub later_loss: f64,
}

impl Turn<'_> {
    /// Whether the game can carry out `choice` at present.
    #[inline]
    pub fn is_available(&self, choice: Move) -> bool {
        choice.action().is_none_or(|action| !self.barred.contains(action.index()))
    }

    /// Whether `choice` is legal now, and the game can carry it out.
    #[inline]
    pub fn is_legal(&mut self, choice: Move) -> bool {
        self.is_available(choice) && self.referee.is_legal(self.story, self.progress, choice)
    }

    /// Every such move, the pass first.
    pub fn legal_moves(&mut self) -> Vec<Move> {
        Move::all(self.story).filter(|&choice| self.is_legal(choice)).collect()
    }

    /// The pass if it is legal, or else the first legal action. With no legal move at all, the pass.
    pub fn first_legal_move(&mut self) -> Move {
        Move::all(self.story).find(|&choice| self.is_legal(choice)).unwrap_or(Move::Pass)
    }

    /// The playthrough with `choice` in force, and the odds of each point that could then happen.
    pub fn after(&mut self, choice: Move) -> (Progress, Odds) {
        let (mut after, mut odds) = (self.progress.clone(), Odds::new());
        if let Move::Act(action) = choice {
            after.enact(self.story, action);
        }
        predict(self.player, self.story, &after, &mut odds);
        (after, odds)
    }

    /// This turn's expected faults. If the loss of the whole future is known, the rest of it is the later loss.
    pub fn outlook(&mut self, choice: Move, whole_loss: Option<f64>) -> Outlook {
        let (story, evaluation) = (self.story, self.story.evaluation());
        let (after, odds) = self.after(choice);
        let (mut faults, mut loss) = (evaluation.no_faults(), evaluation.move_loss(story, choice));
        evaluation.count_move(story, choice, &mut faults);
        for (point, chance) in odds {
            let beat = Beat::new(story, &after, point);
            evaluation.count_beat(&beat, chance, &mut faults);
            loss += chance * evaluation.loss(&beat);
        }
        Outlook { choice, faults, later_loss: whole_loss.map_or(0.0, |whole| whole - loss) }
    }
}
