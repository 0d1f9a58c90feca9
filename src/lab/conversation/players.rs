//! Simulated players. They see what a person would, and none looks at what a line does.

use std::fmt;
use std::time::Duration;

use rand::RngExt;

use crate::conversation::{Claim, Conversation, LineId, Offer, What};
use crate::random::{Random, draw, pick, stream};

/// The share of lines that the rude player speaks over.
const RUDE_SHARE: f64 = 0.5;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// Waits for a silence of up to 2.5 s, answers what is asked, and favours the top of the menu.
    Polite,
    /// Favours the top of the menu too, but speaks over half of the others' lines and need not answer.
    Rude,
    /// Says nothing.
    Silent,
    /// Says anything on the menu, at intervals of up to 20 s, whoever is speaking.
    Random,
}

impl Manner {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Polite, Self::Rude, Self::Silent, Self::Random];
}

impl fmt::Display for Manner {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["polite", "rude", "silent", "random"][*self as usize])
    }
}

pub(super) struct Player {
    manner: Manner,
    random: Random,
    /// When it will next think of speaking.
    pub acts_at: Option<Duration>,
    menu: Vec<Offer>,
}

impl Player {
    pub fn new(manner: Manner, seed: u64) -> Self {
        let mut player = Self { manner, random: stream(seed, 0), acts_at: None, menu: Vec::new() };
        player.plan(Duration::ZERO);
        player
    }

    pub fn plan(&mut self, now: Duration) {
        let longest = if self.manner == Manner::Random { 20_000 } else { 2_500 };
        let delay = Duration::from_millis(self.random.random_range(500..=longest));
        self.acts_at = (self.manner != Manner::Silent).then_some(now + delay);
    }

    pub fn notice(&mut self, what: What, conversation: &Conversation) {
        let now = conversation.elapsed();
        match (self.manner, what) {
            (Manner::Polite | Manner::Rude, What::Finished(_)) => self.plan(now),
            (Manner::Polite, What::Began(..)) => self.acts_at = None,
            (Manner::Rude, What::Began(_, length)) => {
                let breaks_in = conversation.speaker() != conversation.player() && self.random.random_bool(RUDE_SHARE);
                let delay = length.as_millis() as u64 * self.random.random_range(20..=90) / 100;
                self.acts_at = breaks_in.then_some(now + Duration::from_millis(delay));
            }
            _ => {}
        }
    }

    /// Its time has come: the line that it says, if any.
    pub fn choose(&mut self, conversation: &Conversation) -> Option<LineId> {
        self.acts_at = None;
        if self.manner == Manner::Random {
            self.plan(conversation.elapsed());
        }
        let player = conversation.player().filter(|&player| conversation.speaker() != Some(player))?;
        conversation.offers(player, &mut self.menu);
        match self.manner {
            Manner::Silent => return None,
            Manner::Random => return pick(&self.menu, &mut self.random).map(|offer| offer.line),
            // Somebody else has been asked something, and is left to answer.
            Manner::Polite if conversation.question().is_some_and(|(_, owing)| owing != player) => return None,
            Manner::Polite if conversation.question().is_some() => {
                self.menu.retain(|offer| offer.claim <= Claim::Answer)
            }
            Manner::Polite | Manner::Rude => {}
        }
        let leaning = |place: usize| 1.0 / (place + 1) as f64;
        let whole: f64 = (0..self.menu.len()).map(leaning).sum();
        let odds = self.menu.iter().enumerate().map(|(place, offer)| (offer.line, leaning(place) / whole));
        draw(&odds.collect::<Vec<_>>(), &mut self.random)
    }
}
