//! How often each social move comes up, over the pairs of a cast.

use rand::seq::SliceRandom;
use serde::Serialize;

use crate::ids::Id;
use crate::random::stream;
use crate::rules::{Kinds, Weight};
use crate::social::Situation;

/// With more characters than this, so many are drawn by lot.
const MOST_CHARACTERS: usize = 24;

/// The menus of every character toward every other.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Menus {
    /// The ordered pairs that were tried.
    pub pairs: usize,
    /// One for each move, in the file's order.
    pub moves: Vec<MoveCounts>,
}

/// The pairs for which one move came up.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MoveCounts {
    /// Its id.
    pub id: String,
    /// Those for which it was on offer.
    pub offered: usize,
    /// Those in whose menu it was.
    pub in_menu: usize,
    /// Those for which it was on offer, and would be accepted.
    pub accepted: usize,
}

impl Menus {
    /// As they are in `situation`.
    pub fn of(situation: &Situation) -> Self {
        let world = situation.world();
        let mut cast: Vec<_> = world.vocabulary().objects_of(Kinds::CHARACTER).collect();
        cast.shuffle(&mut stream(0, 0));
        cast.truncate(MOST_CHARACTERS);
        let counts = |id: &str| MoveCounts { id: id.to_owned(), ..MoveCounts::default() };
        let mut menus = Self { pairs: 0, moves: world.moves().names().map(counts).collect() };
        for &initiator in &cast {
            for &responder in cast.iter().filter(|&&responder| responder != initiator) {
                menus.pairs += 1;
                for (place, offer) in situation.ranking(initiator, responder).iter().enumerate() {
                    let counts = &mut menus.moves[offer.id.index()];
                    counts.offered += 1;
                    counts.in_menu += usize::from(place < world.settings().menu);
                    counts.accepted += usize::from(situation.resolve(offer).is_some_and(|it| it.score >= Weight::ZERO));
                }
            }
        }
        menus
    }
}
