//! One question about the value of a fact, now or over some turns.

use std::hash::{Hash, Hasher};

use super::PredicateId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    Above,
    AtLeast,
    Below,
    AtMost,
    Equal,
    Unequal,
}

impl Relation {
    #[inline]
    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Above => left > right,
            Self::AtLeast => left >= right,
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Above => Self::AtMost,
            Self::AtLeast => Self::Below,
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
        }
    }
}

/// Counted in turns ago, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Window {
    pub latest: i64,
    /// `None` reaches back to the first turn.
    pub earliest: Option<i64>,
}

impl Window {
    pub const NOW: Self = Self { latest: 0, earliest: Some(0) };

    /// How far back the exact turn of a value matters.
    pub fn horizon(self) -> Option<i64> {
        (self != Self::NOW).then(|| self.earliest.unwrap_or(self.latest))
    }
}

/// It passes if the value stands in `relation` to `level` at any turn of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Test {
    pub predicate: PredicateId,
    pub relation: Relation,
    pub level: f64,
    pub window: Window,
}

impl Test {
    #[inline]
    pub fn accepts(&self, value: f64) -> bool {
        self.relation.holds(value, self.level)
    }
}

// The parser gives only finite levels, and never a negative zero.
impl Eq for Test {}

impl Hash for Test {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.predicate, self.relation, self.level.to_bits(), self.window).hash(state);
    }
}
