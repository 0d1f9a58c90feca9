//! A simulated player, with a style that the narrator is never told.

use rand::RngExt;

use crate::encounters::{ChoiceId, Narrator, StyleId, Weights};
use crate::ids::Id;
use crate::random::{Random, draw};

/// The most that a player has of each style besides its own, which is 1.
const MOST_OF_OTHER_STYLES: f64 = 0.4;
/// A hint multiplies the odds of its branch by this.
const HINT_STRENGTH: f64 = 2.0;

pub(super) struct Player {
    pub style: Weights,
    sharpness: f64,
    pub random: Random,
}

impl Player {
    pub fn new(main_style: StyleId, styles: usize, sharpness: f64, mut random: Random) -> Self {
        let mut style: Vec<f64> = (0..styles).map(|_| MOST_OF_OTHER_STYLES * random.random::<f64>()).collect();
        style[main_style.index()] = 1.0;
        Self { style: Weights(style), sharpness, random }
    }

    /// `None` if no scene is open.
    pub fn choose(&mut self, narrator: &Narrator) -> Option<ChoiceId> {
        let hinted = narrator.journey().open.last()?.hinted;
        let appeal = |id: ChoiceId| {
            let choice = narrator.adventure().choice(id);
            let marks = if choice.suits.is_zero() { &choice.deed.shows } else { &choice.suits };
            let pull = if hinted == Some(id) { HINT_STRENGTH } else { 1.0 };
            (id, pull * libm::exp(self.sharpness * self.style.likeness(marks)))
        };
        let mut odds: Vec<_> = narrator.options().map(appeal).collect();
        let total: f64 = odds.iter().map(|(_, appeal)| appeal).sum();
        odds.iter_mut().for_each(|(_, appeal)| *appeal /= total);
        draw(&odds, &mut self.random)
    }
}
