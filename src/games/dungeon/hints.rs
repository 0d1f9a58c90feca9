//! Hints at work. Each lasts until its plot point happens: a lure waits, a caller calls again, a boss keeps coming.

use super::{Creature, Game, Gate, Line, Refinement, Source, Species, Tile};
use crate::Id;
use crate::drama::PointId;
use crate::map::{RoomId, UNREACHABLE};

/// A chasing boss crosses a room a little slower than the hero can.
const CHASE_TICKS: u32 = 24;

impl Game {
    pub(super) fn is_too_soon(&self, doors: u32) -> bool {
        f64::from(doors) < self.dungeon.story().evaluation().pace().0
    }

    /// Puts the latest thing that was hinted in this way on `tile`, if the room is new, has nothing else to find, and
    /// is far enough on for the story's pace.
    pub(super) fn spring_lure(&mut self, way: Refinement, tile: Tile, doors_walked: u32) -> bool {
        let is_open = |point: PointId| self.progress().is_open(point);
        if self.here().visits > 1 || self.is_too_soon(doors_walked) || self.here().points.iter().copied().any(is_open) {
            return false;
        }
        let is_ready = |&(point, hinted): &(PointId, Refinement)| {
            let ward = self.dungeon.rooms[self.things[point.index()].room.index()].ward;
            hinted == way && is_open(point) && self.can_be_moved(point) && ward == self.plan().ward
        };
        let Some(index) = self.lures.iter().rposition(is_ready) else { return false };
        let (point, _) = self.lures.remove(index);
        self.relocate(point, self.room, tile);
        if way == Refinement::Drop {
            self.say(Line::Dropped(point));
        }
        true
    }

    fn longest_pace(&self) -> u32 {
        self.dungeon.story().evaluation().pace().1.ceil() as u32
    }

    /// Once the player has walked the story's longest pace in vain, the latest caller is heard along the passages.
    pub(super) fn echo(&self) -> Option<(PointId, Gate)> {
        let is_overdue = self.progress().doors_walked() >= self.longest_pace();
        let caller = self.callers.iter().copied().rfind(|&point| is_overdue && self.progress().is_open(point))?;
        let distances = self.distances_within_ward(self.things[caller.index()].room, &[]);
        Some((caller, self.gate_onward(self.room, &distances)?))
    }

    /// The caller calls afresh with each further pace.
    pub(super) fn call_again(&mut self) {
        if self.progress().doors_walked().is_multiple_of(self.longest_pace())
            && let Some((caller, gate)) = self.echo()
            && self.mark(caller, Source::Call)
        {
            self.say(Line::HeardAgain(caller, gate.tile.inside().facing(gate.tile)));
        }
    }

    /// The door out of a room that leads nearer to wherever `distances` were measured from.
    fn gate_onward(&self, from: RoomId, distances: &[u16]) -> Option<Gate> {
        let doors = Some(distances[from.index()]).filter(|&doors| doors != UNREACHABLE)?;
        let mut gates = self.dungeon.rooms[from.index()].gates.iter().copied();
        gates.find(|gate| distances[gate.to.index()] < doors && self.is_passable(from, gate))
    }

    pub(super) fn advance_chasers(&mut self) {
        if self.chasers.is_empty() || !self.tick().is_multiple_of(CHASE_TICKS) {
            return;
        }
        let distances = self.distances_within_ward(self.room, &[]);
        for boss in self.chasers.clone() {
            let from = self.things[boss.index()].room;
            let Some(gate) = self.gate_onward(from, &distances).filter(|_| self.progress().is_open(boss)) else {
                continue;
            };
            let creatures = &mut self.contents[from.index()].creatures;
            let Some(index) = creatures.iter().position(|creature| creature.point == Some(boss)) else { continue };
            let health = creatures.remove(index).health;
            self.contents[gate.to.index()].creatures.push(Creature::new(
                Species::Boss,
                gate.landing,
                health,
                Some(boss),
            ));
            self.relocate(boss, gate.to, gate.landing);
            if gate.to == self.room {
                self.say(Line::BurstsIn(boss));
            }
            self.look_around();
        }
    }
}
