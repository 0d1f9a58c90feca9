//! Generated murder mysteries that are fair, and need no human host. After Saffarizadeh's *Whodunit*.
//!
//! A [`Library`] of events is simulated until someone is killed, which gives a [`Case`]. A [`Notebook`] reasons from
//! clues alone, and proves each case before it is given out. An [`Investigation`] plays one, with a drama manager
//! that orders its clues.

mod case;
mod chronicle;
mod clues;
mod deduction;
mod evening;
mod group;
mod investigation;
mod library;
mod phrases;
mod read;
mod read_events;
mod save;
mod season;
mod society;
mod story;
mod telling;
mod temperament;
mod testimony;

pub use case::{Case, CaseError, MAX_PEOPLE, MIN_PEOPLE};
pub use clues::{Clue, Inquiry, Lead, NamedInquiry, Source, Statement};
pub use deduction::{Ground, Notebook, Step};
pub use group::Group;
pub use investigation::{Direction, Happening, Investigation, PlayError};
pub use library::Library;
pub use save::Save;
pub use season::{Event, Grievance};
pub use society::Person;
pub use story::HINT_STRENGTH;
pub use telling::Passage;
pub use temperament::{Attitude, Feeling, Regard, Scales, Temperament};
