//! Which of the manager's actions the world could carry out without contradicting what the player has seen.

use super::plot::State;
use super::{Game, Refinement};
use crate::Id;
use crate::drama::{ActionId, PointId};
use crate::map::{DoorId, RoomId, UNREACHABLE};

impl Game {
    /// Whether the world could carry out `action` now. The manager is told of those that it could not.
    pub fn can_refine(&self, action: ActionId) -> bool {
        let refinements = self.dungeon.refinements(action);
        let is_possible = |(point, refinement): (PointId, Refinement)| {
            let thing = &self.things[point.index()];
            let shares_ward = || self.dungeon.rooms[thing.room.index()].ward == self.plan().ward;
            match refinement {
                Refinement::NextRoom | Refinement::Drop => self.can_be_moved(point) && shares_ward(),
                Refinement::Hide => thing.known.is_none() && thing.state != State::Carried,
                Refinement::Call => thing.room != self.room,
                Refinement::Chase => thing.room != self.room && shares_ward(),
                Refinement::Lock => thing.state == State::Present && !self.chasers.contains(&point),
                // The manager counts on being able to lift a denial, so that one is never refused.
                Refinement::Restore | Refinement::Sleep | Refinement::Talk | Refinement::Gift | Refinement::Loot => {
                    true
                }
            }
        };
        let to_lock = refinements.clone().filter(|&(_, refinement)| refinement == Refinement::Lock);
        refinements.into_iter().all(is_possible) && self.can_lock_in(&to_lock.map(|(boss, _)| boss).collect::<Vec<_>>())
    }

    pub(super) fn can_be_moved(&self, point: PointId) -> bool {
        let thing = &self.things[point.index()];
        thing.state == State::Present && thing.known.is_none()
    }

    /// Whether locking these bosses' rooms leaves every other plot point, open now or later, within reach.
    fn can_lock_in(&self, bosses: &[PointId]) -> bool {
        let rooms: Vec<RoomId> = bosses.iter().map(|boss| self.things[boss.index()].room).collect();
        if rooms.is_empty() || rooms.contains(&self.room) {
            return rooms.is_empty();
        }
        let (story, progress) = (self.dungeon.story(), self.progress());
        let mut to_come = story.points().ids().filter(|&point| {
            let waits_for_them =
                bosses.iter().any(|boss| *boss == point || story.point(point).unlocked_by.contains(boss));
            !waits_for_them && !progress.has_happened(point) && !progress.is_ruled_out(point)
        });
        if self.dungeon.rooms.iter().any(|room| room.ward != self.plan().ward) {
            // With locks and one-way doors the ways change as the story goes, but none ever passes through a dead end.
            return rooms.iter().all(|room| self.dungeon.rooms[room.index()].is_dead_end())
                && to_come.all(|point| !rooms.contains(&self.things[point.index()].room));
        }
        let distances = self.distances_within_ward(self.room, &rooms);
        to_come.all(|point| {
            let room = self.things[point.index()].room;
            // A room that is locked already is no worse off, so long as one can still get to its door.
            let is_reached = |room: RoomId| distances[room.index()] != UNREACHABLE;
            let has_door_in_reach = || self.dungeon.rooms[room.index()].gates.iter().any(|gate| is_reached(gate.to));
            is_reached(room) || (self.contents[room.index()].is_locked && has_door_in_reach())
        })
    }

    /// Doors from one room to each, by doors that always open both ways, keeping out of locked rooms and `shut`.
    pub(super) fn distances_within_ward(&self, from: RoomId, shut: &[RoomId]) -> Vec<u16> {
        let story = self.dungeon.story();
        let is_open = |room: RoomId| !self.contents[room.index()].is_locked && !shut.contains(&room);
        let is_usable = |id: DoorId| {
            let door = story.map().doors()[id.index()];
            !door.one_way && is_open(door.from) && is_open(door.to) && story.locks().iter().all(|lock| lock.door != id)
        };
        let mut distances = vec![0; self.contents.len()];
        story.map().measure(from, is_usable, &mut distances, &mut Vec::new());
        distances
    }
}
