//! The social facts database: everything that has happened, for the game to read and for lines to recall.

use hashbrown::HashMap;

use super::EffectId;
use crate::rules::{Cast, Changed, Fact, Reference, Vocabulary};
use crate::text::LineId;

/// A move, or anything else that has a summary.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Play begins at turn 0.
    pub turn: i64,
    /// How the move turned out, if it was one.
    pub effect: Option<EffectId>,
    /// Who and what took part.
    pub cast: Cast,
    /// How it is recalled.
    pub summary: Option<LineId>,
    /// The labels and statuses that it set.
    pub labels: Vec<Fact>,
}

/// Events in order, backstory first.
#[derive(Clone, Debug, Default)]
pub struct History {
    events: Vec<Event>,
    /// The latest event with a summary, for each label and each group of one.
    latest: HashMap<Fact, usize>,
}

impl History {
    /// Every event.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The summary and cast of the latest event that set a label.
    pub fn recall(&self, label: &Reference, cast: &Cast) -> Option<(LineId, Cast)> {
        let fits = |fact: &Fact| {
            fact.predicate == label.predicate
                && label
                    .terms()
                    .zip([fact.first, fact.second])
                    .all(|(term, object)| cast.resolve(term).is_none_or(|named| named == object))
        };
        let place = match label.fact(cast) {
            Some(fact) => self.latest.get(&fact),
            None => self.latest.iter().filter(|(fact, _)| fits(fact)).map(|(_, place)| place).max(),
        };
        let event = &self.events[*place?];
        Some((event.summary?, event.cast))
    }

    /// Starts an event. Its labels follow.
    pub(super) fn begin(&mut self, turn: i64, effect: Option<EffectId>, cast: Cast, summary: Option<LineId>) {
        self.events.push(Event { turn, effect, cast, summary, labels: Vec::new() });
    }

    pub(super) fn note(&mut self, changed: Changed, vocabulary: &Vocabulary) {
        if changed.to != 0.0 && vocabulary.predicate(changed.fact.predicate).range.is_none() {
            self.label(changed.fact, vocabulary);
        }
    }

    pub(super) fn label(&mut self, fact: Fact, vocabulary: &Vocabulary) {
        let (place, predicate) = (self.events.len().saturating_sub(1), vocabulary.predicate(fact.predicate));
        let Some(event) = self.events.last_mut() else { return };
        event.labels.push(fact);
        if event.summary.is_some() {
            for &id in predicate.groups.iter().chain([&fact.predicate]) {
                self.latest.insert(Fact { predicate: id, ..fact }, place);
                if predicate.is_mutual {
                    self.latest.insert(Fact { predicate: id, first: fact.second, second: fact.first }, place);
                }
            }
        }
    }
}
