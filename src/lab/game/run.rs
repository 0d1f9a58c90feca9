//! One simulated game.

use rand::RngExt;

use super::PlayerStyle;
use super::players::Player;
use crate::drama::PointId;
use crate::game_master::{Ending, GameMaster, Undertaking, What};
use crate::ids::Id;
use crate::random::stream;
use crate::text::MoodId;

/// The paper's number. Turns in which no move could be made count too.
pub const MOVES_UNTIL_STUCK: u64 = 1000;

/// What one game held.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// `None` if it got stuck.
    pub ending: Option<Ending>,
    /// The plot points in order, each with the mood in which it was told.
    pub revealed: Vec<(PointId, MoodId)>,
    /// The quests that were taken.
    pub quests: Vec<Undertaking>,
    /// How often the player made each move.
    pub moves: Vec<u32>,
    /// Whether anyone brought about each effect.
    pub effects: Vec<bool>,
    /// The drama manager's score. A stuck game has lost all of its coverage.
    pub score: f64,
}

impl Run {
    /// Plays a whole game, and leaves it in `master`.
    pub fn play(master: &mut GameMaster, style: PlayerStyle, seed: u64, run: u64) -> Self {
        let (game, mut random) = (master.game().clone(), stream(seed, run));
        master.is_silent = true;
        master.restart(Some(random.random()));
        let mut player = Player::enter(style, master, random);
        let (mut revealed, mut moves, mut effects) =
            (Vec::new(), vec![0; game.world().moves().len()], vec![false; game.world().effects().len()]);
        let mut barren_turns = 0;
        while master.ending().is_none() && master.moves_since_revelation().max(barren_turns) < MOVES_UNTIL_STUCK {
            barren_turns += 1;
            for occurrence in player.take_turn(master) {
                match occurrence.what {
                    What::Move { effect, by, .. } => {
                        effects[effect.index()] = true;
                        moves[game.world().effect(effect).of.index()] += u32::from(by == game.player());
                    }
                    What::Revealed(point, mood) => {
                        revealed.push((point, mood));
                        barren_turns = 0;
                    }
                    _ => {}
                }
            }
        }
        Self {
            ending: master.ending(),
            revealed,
            quests: master.quests().to_vec(),
            moves,
            effects,
            score: master.final_score(),
        }
    }
}
