//! What a designer asks for.

use serde::Deserialize;

use crate::ids::UnknownName;

/// The longest path, in concepts. Longer ones are seldom more than noise.
pub const MOST_CONCEPTS: usize = 5;
/// The highest [`Query::limit`].
pub const MOST_PATHS: usize = 100_000;

/// With both ends, it asks for paths; with one, for that concept's neighbours; with neither, for the strongest edges.
/// Names match whatever their case, spaces and underscores.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Query {
    /// The concept that every path starts at.
    pub from: Option<String>,
    /// The concept that every path ends at.
    pub to: Option<String>,
    /// Every path holds all of these, in any order.
    pub require: Vec<String>,
    /// No path holds any of these.
    pub exclude: Vec<String>,
    /// The relations to use. `None` is all but the vague ones.
    pub relations: Option<Vec<String>>,
    /// Relations to leave out of those.
    pub without_relations: Vec<String>,
    /// Weaker edges are not used.
    pub least_weight: f64,
    /// The longest path, with both its ends: from 2 to [`MOST_CONCEPTS`].
    pub most_concepts: usize,
    /// How many paths to give, at most: from 1 to [`MOST_PATHS`].
    pub limit: usize,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            from: None,
            to: None,
            require: Vec::new(),
            exclude: Vec::new(),
            relations: None,
            without_relations: Vec::new(),
            least_weight: 0.0,
            most_concepts: MOST_CONCEPTS,
            limit: 50,
        }
    }
}

/// Why a query cannot be answered.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum QueryError {
    /// The graph has no such concept or relation.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The concept is excluded, and is also an end or required.
    #[error("{0:?} is both asked for and excluded")]
    Contradiction(String),
    /// [`Query::most_concepts`] is out of range.
    #[error("a path holds from 2 to {MOST_CONCEPTS} concepts, not {0}")]
    Length(usize),
    /// [`Query::limit`] is out of range.
    #[error("the limit is from 1 to {MOST_PATHS} paths, not {0}")]
    Limit(usize),
    /// [`Query::least_weight`] is negative or not finite.
    #[error("the least weight is a number from 0 up, not {0}")]
    Weight(f64),
}

impl Query {
    pub(super) fn check_ranges(&self) -> Result<(), QueryError> {
        if !(2..=MOST_CONCEPTS).contains(&self.most_concepts) {
            Err(QueryError::Length(self.most_concepts))
        } else if !(1..=MOST_PATHS).contains(&self.limit) {
            Err(QueryError::Limit(self.limit))
        } else if !(0.0..f64::INFINITY).contains(&self.least_weight) {
            Err(QueryError::Weight(self.least_weight))
        } else {
            Ok(())
        }
    }
}
