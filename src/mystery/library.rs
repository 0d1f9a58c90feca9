//! A library's content: checked once, immutable, and shared by every case.

use super::Scales;
use crate::ids::{Names, dense_id};
use crate::rules::{Change, Condition, Facts, ObjectId, PredicateId, Reference, Vocabulary};
use crate::text::{LineId, Script};

dense_id! {
    /// One of a library's events.
    KindId
}

/// People, places, events and lines, from which cases are made.
#[derive(Debug)]
pub struct Library {
    pub(super) name: String,
    pub(super) people: usize,
    pub(super) start: Facts,
    pub(super) script: Script,
    pub(super) phrases: Vec<LineId>,
    pub(super) scales: Scales,
    /// Each level's height, and how someone at that level speaks of the other.
    pub(super) opinions: Vec<(f64, LineId)>,
    pub(super) perception: PredicateId,
    pub(super) trust: PredicateId,
    /// The traits of each category.
    pub(super) decks: Vec<Vec<PredicateId>>,
    /// The closest first.
    pub(super) ties: Vec<Tie>,
    pub(super) characters: Vec<ObjectId>,
    pub(super) places: Vec<ObjectId>,
    pub(super) hours: Vec<ObjectId>,
    pub(super) means: Vec<ObjectId>,
    pub(super) marks: Vec<ObjectId>,
    pub(super) event_names: Names<KindId>,
    pub(super) events: Vec<EventKind>,
    /// The running total of the events' weights.
    pub(super) weights: Vec<f64>,
    pub(super) motives: Vec<Motive>,
    pub(super) scenes: Vec<LineId>,
    pub(super) secrets: Vec<LineId>,
    pub(super) errands: Vec<Errand>,
}

#[derive(Debug)]
pub(super) struct Tie {
    pub status: PredicateId,
    /// The mean first trust from which it holds.
    pub from: f64,
    pub only_one: bool,
}

/// A condition, with the facts whose last writers are the causes of whatever it allows.
#[derive(Debug)]
pub(super) struct Prerequisite {
    pub when: Condition,
    pub reads: Vec<Reference>,
}

#[derive(Debug)]
pub(super) struct EventKind {
    pub prerequisite: Prerequisite,
    pub places: Vec<ObjectId>,
    pub is_secret: bool,
    pub text: LineId,
    pub outcomes: Vec<Outcome>,
    /// Each outcome's place and probability.
    pub odds: Vec<(usize, f64)>,
}

#[derive(Debug, Default)]
pub(super) struct Outcome {
    /// Whose regard moves, toward whom, and by what magnitude.
    pub shifts: Vec<(usize, usize, f64)>,
    pub changes: Vec<Change>,
    pub text: Option<LineId>,
}

/// Its first two roles are the suspect and the victim.
#[derive(Debug)]
pub(super) struct Motive {
    pub id: String,
    pub prerequisite: Prerequisite,
    pub text: LineId,
}

/// What an innocent was doing instead of what they claim.
#[derive(Debug)]
pub(super) struct Errand {
    pub confession: LineId,
    pub proof: LineId,
}

impl Library {
    /// The title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The usual size of a cast, the victim included.
    pub fn people(&self) -> usize {
        self.people
    }

    /// The scales of attitude and feeling.
    pub fn scales(&self) -> &Scales {
        &self.scales
    }

    /// The events' ids.
    pub fn events(&self) -> impl ExactSizeIterator<Item = &str> {
        self.event_names.names()
    }

    /// The places.
    pub fn places(&self) -> &[ObjectId] {
        &self.places
    }

    /// The objects and predicates.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.start.vocabulary()
    }

    pub(super) fn id_of(&self, object: ObjectId) -> &str {
        self.vocabulary().objects().name(object)
    }
}
