//! Playthroughs saved by name, so that they outlive edits to the story.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::manager::Decision;
use super::{ActionId, Event, Manager, Move, Story};
use crate::ids::{Id, Names};
use crate::saves::{Digits, check_version};
pub use crate::saves::{LoadError, SAVE_VERSION};

/// A playthrough, in a form that any serde format can store. It is also the log that a player model is fitted to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: u32,
    story: String,
    fingerprint: Digits,
    strategy: String,
    seed: Digits,
    plot_points: Vec<String>,
    actions: Vec<String>,
    events: Vec<Event<String, String, String>>,
    unavailable: Vec<String>,
    failed: Vec<String>,
    latest: Option<SavedDecision>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedDecision {
    events_before: usize,
    action: Option<String>,
    work: Digits,
    barred: Vec<String>,
}

/// How the story differs from the one that a save was made in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Change {
    /// A kind of thing, and the name that is new.
    #[error("{0} {1:?} is new")]
    Added(&'static str, String),
    /// A kind of thing, and the name that is gone. Events that named it are left out.
    #[error("{0} {1:?} is gone")]
    Removed(&'static str, String),
    /// The score so far has been counted again under the new rules.
    #[error("the story's rules, map or weights have changed")]
    Rules,
    /// The strategy then, and now.
    #[error("the save was made with the strategy {0:?}, and play goes on with {1:?}")]
    Strategy(String, String),
    /// The edit has left this playthrough with no way on.
    #[error("no ending can be reached from here any more")]
    DeadEnd,
}

impl Save {
    /// Reads a save from JSON, telling a newer format from a damaged one.
    pub fn from_json(json: serde_json::Value) -> Result<Self, LoadError> {
        crate::saves::from_json(json)
    }

    /// Each event in the terms of `story`, or `None` where it names something that is gone.
    pub fn events_in(&self, story: &Story) -> Result<Vec<Option<Event>>, LoadError> {
        check_version(self.version)?;
        if self.plot_points.iter().all(|name| story.points().get(name).is_none()) {
            return Err(LoadError::OtherStory(self.story.clone()));
        }
        let (points, rooms) = (story.points(), story.map().rooms());
        let resolve = |event: &Event<String, String, String>| {
            Some(match event {
                // The turn's move stays spent, even if its action is gone.
                Event::Decided(action) => Event::Decided(action.as_ref().and_then(|name| story.actions().get(name))),
                Event::Happened(point) => Event::Happened(points.get(point)?),
                Event::Moved(room) => Event::Moved(rooms.get(room)?),
                Event::Placed(point, room) => Event::Placed(points.get(point)?, rooms.get(room)?),
            })
        };
        Ok(self.events.iter().map(resolve).collect())
    }

    fn changes_in(&self, story: &Story) -> Vec<Change> {
        let mut changes =
            [differences(&self.plot_points, story.points()), differences(&self.actions, story.actions())].concat();
        let rooms = self.events.iter().filter_map(|event| {
            if let Event::Moved(room) | Event::Placed(_, room) = event { Some(room) } else { None }
        });
        let lost_rooms: std::collections::BTreeSet<_> =
            rooms.filter(|room| story.map().rooms().get(room).is_none()).collect();
        changes.extend(lost_rooms.into_iter().map(|room| Change::Removed("room", room.clone())));
        changes.extend((self.fingerprint.0 != story.fingerprint()).then_some(Change::Rules));
        changes
    }
}

fn differences<I: Id>(then: &[String], now: &Names<I>) -> Vec<Change> {
    let known: hashbrown::HashSet<&str> = then.iter().map(String::as_str).collect();
    let added = now.names().filter(|name| !known.contains(name)).map(|name| Change::Added(now.kind(), name.to_owned()));
    let removed =
        then.iter().filter(|name| now.get(name).is_none()).map(|name| Change::Removed(now.kind(), name.clone()));
    added.chain(removed).collect()
}

impl Manager {
    /// The playthrough so far. Thinking that was never committed is not part of it.
    pub fn save(&self) -> Save {
        let story = &*self.story;
        let point = |id| story.points().name(id).to_owned();
        let action = |id| story.actions().name(id).to_owned();
        let room = |id| story.map().rooms().name(id).to_owned();
        let actions = |set: &FixedBitSet| set.ones().map(|index| action(ActionId::new(index))).collect();
        let named = |&event: &Event| match event {
            Event::Decided(id) => Event::Decided(id.map(action)),
            Event::Happened(id) => Event::Happened(point(id)),
            Event::Moved(id) => Event::Moved(room(id)),
            Event::Placed(id, to) => Event::Placed(point(id), room(to)),
        };
        Save {
            version: SAVE_VERSION,
            story: story.name().to_owned(),
            fingerprint: Digits(story.fingerprint()),
            strategy: self.policy_name(),
            seed: Digits(self.seed),
            plot_points: story.points().ids().map(point).collect(),
            actions: story.actions().ids().map(action).collect(),
            events: self.play.events.iter().map(named).collect(),
            unavailable: actions(&self.unavailable),
            failed: actions(&self.failed),
            latest: self.latest.map(|Decision { events_before, choice, work }| SavedDecision {
                events_before,
                action: choice.action().map(action),
                work: Digits(work),
                barred: actions(&self.barred_at_latest),
            }),
        }
    }

    /// Takes up a saved playthrough, and says how the story has changed since.
    pub fn load(&mut self, save: &Save) -> Result<Vec<Change>, LoadError> {
        let story = self.story.clone();
        let events = save.events_in(&story)?;
        let mut changes = save.changes_in(&story);
        let fill = |set: &mut FixedBitSet, names: &[String]| {
            set.clear();
            set.extend(names.iter().filter_map(|name| story.actions().get(name)).map(Id::index));
        };
        self.latest = save.latest.as_ref().and_then(|latest| {
            fill(&mut self.barred_at_latest, &latest.barred);
            let choice = match &latest.action {
                Some(name) => Move::Act(story.actions().get(name)?),
                None => Move::Pass,
            };
            Some(Decision {
                events_before: events.get(..latest.events_before)?.iter().flatten().count(),
                choice,
                work: latest.work.0,
            })
        });
        self.seed = save.seed.0;
        self.play.events.clear();
        self.play.events.extend(events.into_iter().flatten());
        self.play.replay(&story);
        fill(&mut self.unavailable, &save.unavailable);
        fill(&mut self.failed, &save.failed);
        self.bar_again();
        if !changes.is_empty() && self.referee.can_finish(&story, &self.play.progress) == Some(false) {
            changes.push(Change::DeadEnd);
        }
        // An edited story has another policy as a matter of course.
        let [then, now] = [save.strategy.clone(), self.policy_name()];
        if then != now && (changes.is_empty() || then.split(' ').next() != now.split(' ').next()) {
            changes.push(Change::Strategy(then, now));
        }
        Ok(changes)
    }

    fn policy_name(&self) -> String {
        match self.strategy.policy_id() {
            Some(id) => format!("{} {id:016x}", self.strategy.name()),
            None => self.strategy.name(),
        }
    }
}
