//! What a detective can do, and what can be learned by it. People and hours are places in a case's lists.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Group;
use crate::rules::ObjectId;

/// One thing to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Inquiry<Who = usize, Place = ObjectId> {
    /// Look at the body.
    Examine {},
    /// Find out who could have had the weapon, once it is known.
    Trace {},
    /// Search a place.
    Search {
        /// The place.
        place: Place,
    },
    /// Take a good look at a suspect.
    Observe {
        /// The suspect.
        who: Who,
    },
    /// Ask a suspect to account for the evening.
    Account {
        /// The suspect.
        who: Who,
    },
    /// Ask a suspect about someone.
    Ask {
        /// The suspect.
        who: Who,
        /// Another suspect, or the victim.
        about: Who,
    },
    /// Confront a suspect with whatever contradicts their account.
    Press {
        /// The suspect.
        who: Who,
    },
    /// Check what a suspect has confessed to.
    Verify {
        /// The suspect.
        who: Who,
    },
}

/// An inquiry by ids, as requests and saves have it.
pub type NamedInquiry = Inquiry<String, String>;

impl<Who, Place> Inquiry<Who, Place> {
    /// The suspect whom it is put to, if any.
    pub fn suspect(&self) -> Option<&Who> {
        match self {
            Self::Examine {} | Self::Trace {} | Self::Search { .. } | Self::Verify { .. } => None,
            Self::Observe { who } | Self::Account { who } | Self::Ask { who, .. } | Self::Press { who } => Some(who),
        }
    }

    pub(super) fn translate<W, P, E>(
        &self,
        person: impl Fn(&Who) -> Result<W, E>,
        room: impl Fn(&Place) -> Result<P, E>,
    ) -> Result<Inquiry<W, P>, E> {
        Ok(match self {
            Self::Examine {} => Inquiry::Examine {},
            Self::Trace {} => Inquiry::Trace {},
            Self::Search { place } => Inquiry::Search { place: room(place)? },
            Self::Observe { who } => Inquiry::Observe { who: person(who)? },
            Self::Account { who } => Inquiry::Account { who: person(who)? },
            Self::Ask { who, about } => Inquiry::Ask { who: person(who)?, about: person(about)? },
            Self::Press { who } => Inquiry::Press { who: person(who)? },
            Self::Verify { who } => Inquiry::Verify { who: person(who)? },
        })
    }
}

/// How a motive comes to be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The speaker took part in what gave rise to it.
    Own,
    /// The speaker saw that.
    Seen,
    /// This person told the speaker.
    Told(usize),
    /// The victim wrote it down, and left the paper here.
    Paper(ObjectId),
}

/// What a clue says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    /// The state of the scene.
    Scene,
    /// What the victim was hiding.
    Secret,
    /// What the victim was killed with.
    Means,
    /// The murder was at this hour or before.
    DeadBy(usize),
    /// The murder was at this hour or after.
    AliveUntil(usize),
    /// The killer has this mark.
    Trace(ObjectId),
    /// A suspect, a mark, and whether they have it.
    Mark(usize, ObjectId, bool),
    /// Only these could have had the weapon.
    Access(Group),
    /// At this hour the speaker was in this place, with just these others.
    Was(usize, ObjectId, Group),
    /// The speaker saw this suspect, at this hour, in this place.
    Glimpse(usize, usize, ObjectId),
    /// At this hour nobody was in this place.
    Unvisited(usize, ObjectId),
    /// The speaker owns to a secret errand.
    Errand,
    /// Something proves that this suspect, at this hour, was in this place.
    Token(usize, usize, ObjectId),
    /// This suspect had a reason to kill.
    Motive(usize, Source),
}

/// A statement, and who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clue {
    /// None for what the detective finds, which is always true.
    pub speaker: Option<usize>,
    /// What it says.
    pub statement: Statement,
}

impl Clue {
    /// Where it puts `who`, and at what hour.
    pub fn puts(&self, who: usize) -> Option<(usize, ObjectId)> {
        match self.statement {
            Statement::Was(hour, place, company) if self.speaker == Some(who) || company.has(who) => {
                Some((hour, place))
            }
            Statement::Glimpse(seen, hour, place) | Statement::Token(seen, hour, place) if seen == who => {
                Some((hour, place))
            }
            _ => None,
        }
    }

    /// Whether this is somebody's account of themselves, and `other`, from another source, cannot be true with it.
    pub fn is_refuted_by(&self, other: &Self) -> bool {
        let (Some(who), Statement::Was(hour, place, _)) = (self.speaker, self.statement) else { return false };
        match (other.statement, other.puts(who)) {
            _ if other.speaker == self.speaker => false,
            (_, Some((then, there))) => then == hour && there != place,
            (Statement::Was(then, there, _) | Statement::Unvisited(then, there), None) => {
                (then, there) == (hour, place)
            }
            _ => false,
        }
    }

    /// The people whom it speaks of, besides the speaker.
    pub fn subjects(&self) -> Group {
        match self.statement {
            Statement::Access(group) | Statement::Was(_, _, group) => group,
            Statement::Mark(who, ..)
            | Statement::Glimpse(who, ..)
            | Statement::Token(who, ..)
            | Statement::Motive(who, _) => [who].into_iter().collect(),
            _ => Group::default(),
        }
    }
}

/// An inquiry that yields something.
#[derive(Clone, Debug)]
pub struct Lead {
    /// What to do.
    pub inquiry: Inquiry,
    /// What it yields, of the case's clues.
    pub clues: Range<usize>,
}
