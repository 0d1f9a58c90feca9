//! The microtheories' rules, filed under the change that they make a character want.

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use crate::rules::{Cast, Intent, ObjectId, PredicateId, Rule, Vocabulary};

/// An intent as its holder sees it. The holder is role 0, and the others that it names are roles 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub predicate: PredicateId,
    pub is_up: bool,
    pub first: usize,
    pub second: Option<usize>,
}

impl Shape {
    /// The shape, and what stands in each of its roles.
    pub fn of<T: Copy + PartialEq>(
        intent: &Intent,
        holder: T,
        meaning: impl Fn(crate::rules::Term) -> T,
        vocabulary: &Vocabulary,
    ) -> (Self, SmallVec<[T; 3]>) {
        let (predicate, mut first, mut second) =
            (intent.subject.predicate, meaning(intent.subject.first), intent.subject.second.map(meaning));
        if second == Some(holder) && vocabulary.predicate(predicate).is_mutual {
            (first, second) = (holder, Some(first));
        }
        let mut parties: SmallVec<[T; 3]> = smallvec![holder];
        let mut role = |party: T| {
            parties.iter().position(|&known| known == party).unwrap_or_else(|| {
                parties.push(party);
                parties.len() - 1
            })
        };
        (Self { predicate, is_up: intent.is_up, first: role(first), second: second.map(role) }, parties)
    }

    /// How many objects it is about, the holder included.
    pub fn parties(self) -> usize {
        1 + self.first.max(self.second.unwrap_or(0))
    }
}

#[derive(Debug, Default)]
pub(super) struct Desires {
    pub shapes: Vec<(Shape, Vec<Rule>)>,
    places: HashMap<Shape, usize>,
}

impl Desires {
    /// Gives the shape's place in the list.
    pub fn add(&mut self, shape: Shape, rule: Rule) -> usize {
        let place = *self.places.entry(shape).or_insert(self.shapes.len());
        if place == self.shapes.len() {
            self.shapes.push((shape, Vec::new()));
        }
        self.shapes[place].1.push(rule);
        place
    }

    /// Calls `visit` with the rules on whether `holder` wants `intents`, and the cast to try them with.
    /// If `cast` leaves one of an intent's roles open, the rules' number for that role comes too.
    pub fn each_match(
        &self,
        holder: ObjectId,
        intents: &[Intent],
        cast: &Cast,
        vocabulary: &Vocabulary,
        mut visit: impl FnMut(&[Rule], &Cast, Option<usize>),
    ) {
        for intent in intents {
            let (shape, mut parties) = Shape::of(intent, Some(holder), |term| cast.resolve(term), vocabulary);
            let Some(&place) = self.places.get(&shape) else { continue };
            // A rule may name two others in either order.
            for swaps in 0..=usize::from(parties.len() == 3 && vocabulary.predicate(shape.predicate).is_mutual) {
                if swaps == 1 {
                    parties.swap(1, 2);
                }
                let fill = |cast: Cast, (role, party): (usize, &Option<ObjectId>)| {
                    party.map_or(cast, |object| cast.with(role, object))
                };
                visit(
                    &self.shapes[place].1,
                    &parties.iter().enumerate().fold(Cast::default(), fill),
                    parties.iter().position(Option::is_none),
                );
            }
        }
    }
}
