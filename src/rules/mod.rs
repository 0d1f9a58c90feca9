//! The one rule language: typed facts, conditions, changes, and the casting of roles.
//!
//! A [`Vocabulary`] holds what the author declared, and reads conditions and changes over it. Once they are all read,
//! [`Facts`] keeps the answer to every test that they make as a table of bits, so that a [`Condition`] tries 64 objects
//! for a role at once.

mod cast;
mod caster;
mod change;
mod condition;
mod declare;
mod derive;
mod expression;
mod facts;
mod gloss;
mod lint;
mod matching;
mod narrow;
mod parse;
mod read;
mod save;
mod scope;
mod search;
mod sentence;
mod test;
mod timeline;
mod tokens;
mod vocabulary;
mod weight;

pub use cast::{Cast, MAX_ROLES, Term};
pub use caster::{Caster, Obstacle};
pub use change::{Change, Changed, Intent, Operation};
pub use condition::Condition;
pub use declare::{BuiltIn, ObjectList, VOCABULARY_FIELDS};
pub use expression::Reference;
pub use facts::{Fact, Facts};
pub use gloss::Phrase;
pub(crate) use lint::lint_rules;
pub use read::Draft;
pub use save::SavedFacts;
pub use scope::Scope;
pub use search::Lot;
pub use sentence::Naming;
pub use tokens::{Fault, names_in, spelt};
pub use vocabulary::{Kinds, MAX_OBJECTS, ObjectId, Predicate, PredicateId, Vocabulary};
pub use weight::{Reason, Rule, Sums, Tally, Weight};
