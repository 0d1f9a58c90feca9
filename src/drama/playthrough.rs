//! What has gone on in one playthrough: its events, and all that follows from them.

use serde::{Deserialize, Serialize};

use super::features::Beat;
use super::players::{PlayerModel, Sighting};
use super::{ActionId, Move, PointId, Progress, Story};
use crate::map::RoomId;

/// One thing that the game reported or the manager did. A save holds these with names in place of ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Event<Point = PointId, Action = ActionId, Room = RoomId> {
    /// The manager made a move; `None` is a pass.
    Decided(Option<Action>),
    /// A plot point happened.
    Happened(Point),
    /// The player went to a room.
    Moved(Room),
    /// The game moved a plot point to a room.
    Placed(Point, Room),
}

impl Event {
    /// Brings `progress` up to date with this event. A plot point that has happened already is passed over.
    #[inline]
    pub fn apply(self, story: &Story, progress: &mut Progress) {
        match self {
            Self::Decided(Some(action)) => progress.enact(story, action),
            Self::Happened(point) if !progress.has_happened(point) => progress.happen(story, point),
            Self::Moved(room) => progress.walk_to(story, room),
            Self::Placed(point, room) => progress.place(story, point, room),
            Self::Decided(None) | Self::Happened(_) => {}
        }
    }

    /// What it shows of the player, if anything.
    #[inline]
    pub(crate) fn sighting(self, before: &Progress) -> Option<Sighting> {
        match self {
            Self::Happened(point) if !before.has_happened(point) => Some(Sighting::Reached(point)),
            Self::Moved(room) => Some(Sighting::Entered(room)),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Playthrough {
    pub events: Vec<Event>,
    pub progress: Progress,
    pub faults: Vec<f64>,
    pub player: Box<dyn PlayerModel>,
    /// The doors that had been walked at this turn's latest decision, if there was one.
    pub decided_at: Option<u32>,
    start: Progress,
    player_learns: bool,
}

impl Playthrough {
    pub fn new(story: &Story, mut player: Box<dyn PlayerModel>) -> Self {
        player.forget();
        let start = Progress::start(story);
        Self {
            events: Vec::with_capacity(2 * story.points().len()),
            progress: start.clone(),
            faults: story.evaluation().no_faults(),
            player_learns: player.learns(),
            player,
            decided_at: None,
            start,
        }
    }

    #[inline]
    pub fn record(&mut self, story: &Story, event: Event) {
        self.events.push(event);
        self.apply(story, event);
    }

    /// Works everything out again from the events, after they were changed.
    pub fn replay(&mut self, story: &Story) {
        self.progress.clone_from(&self.start);
        self.faults.fill(0.0);
        self.player.forget();
        self.decided_at = None;
        (0..self.events.len()).for_each(|index| self.apply(story, self.events[index]));
    }

    #[inline]
    fn apply(&mut self, story: &Story, event: Event) {
        if let Some(sighting) = event.sighting(&self.progress).filter(|_| self.player_learns) {
            self.player.observe(story, &self.progress, sighting);
        }
        match event {
            Event::Decided(action) => {
                self.decided_at = Some(self.progress.doors_walked());
                story.evaluation().count_move(story, action.map_or(Move::Pass, Move::Act), &mut self.faults);
            }
            Event::Happened(point) if !self.progress.has_happened(point) && !self.progress.has_ended() => {
                self.decided_at = None;
                story.evaluation().count_beat(&Beat::new(story, &self.progress, point), 1.0, &mut self.faults);
            }
            _ => {}
        }
        event.apply(story, &mut self.progress);
    }
}
