//! The manager's actions carried out in the world, and only where that contradicts nothing the player has seen.

use super::plot::State;
use super::{Creature, Direction, Game, Line, Refinement, Source, Species, Tile};
use crate::Id;
use crate::drama::{ActionId, PointId};
use crate::map::{RoomId, UNREACHABLE};

/// A chasing boss crosses a room a little slower than the hero can.
const CHASE_TICKS: u32 = 24;

/// A caused plot point on its way to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// The plot point.
    pub point: PointId,
    /// [`Refinement::Talk`], [`Refinement::Gift`] or [`Refinement::Loot`].
    pub by: Refinement,
    /// Where the talkers or the gift have got to. Loot is with one of the room's creatures.
    pub tile: Tile,
    due: u32,
}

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

    fn can_be_moved(&self, point: PointId) -> bool {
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
        let distances = self.distances_within_ward(&rooms);
        to_come.all(|point| {
            let room = self.things[point.index()].room;
            // A room that is locked already is no worse off, so long as one can still get to its door.
            let is_reached = |room: RoomId| distances[room.index()] != UNREACHABLE;
            let has_door_in_reach = || self.dungeon.rooms[room.index()].gates.iter().any(|gate| is_reached(gate.to));
            is_reached(room) || (self.contents[room.index()].is_locked && has_door_in_reach())
        })
    }

    /// Doors from the hero to each room, by doors that always open both ways, keeping out of locked rooms and `shut`.
    fn distances_within_ward(&self, shut: &[RoomId]) -> Vec<u16> {
        let story = self.dungeon.story();
        let is_open = |room: RoomId| !self.contents[room.index()].is_locked && !shut.contains(&room);
        let is_usable = |id: crate::map::DoorId| {
            let door = story.map().doors()[id.index()];
            !door.one_way && is_open(door.from) && is_open(door.to) && story.locks().iter().all(|lock| lock.door != id)
        };
        let mut distances = vec![0; self.contents.len()];
        story.map().measure(self.room, is_usable, &mut distances, &mut Vec::new());
        distances
    }

    pub(super) fn refine(&mut self, action: ActionId) {
        let mut refinements: Vec<_> = self.dungeon.refinements(action).collect();
        // Doors lock first, so that nothing is then put behind them.
        refinements.sort_by_key(|&(_, refinement)| refinement != Refinement::Lock);
        let mut is_noticed = false;
        for (point, refinement) in refinements {
            let thing = &mut self.things[point.index()];
            is_noticed |= match refinement {
                Refinement::NextRoom | Refinement::Drop => {
                    self.lures.push((point, refinement));
                    false
                }
                Refinement::Call => self.mark(point, Source::Call),
                Refinement::Chase => {
                    self.chasers.retain(|&chaser| chaser != point);
                    self.chasers.push(point);
                    self.mark(point, Source::Call)
                }
                Refinement::Talk | Refinement::Gift | Refinement::Loot => {
                    self.send(point, refinement);
                    true
                }
                Refinement::Hide => {
                    thing.is_hidden = true;
                    false
                }
                Refinement::Lock => {
                    self.contents[thing.room.index()].is_locked = true;
                    true
                }
                Refinement::Sleep => {
                    thing.asleep = Some(action);
                    thing.room == self.room
                }
                Refinement::Restore => self.restore(point),
            };
        }
        if is_noticed {
            self.say(Line::Acted(action));
            self.look_around();
        }
    }

    /// Lifts a denial, and says whether the player can tell.
    fn restore(&mut self, point: PointId) -> bool {
        let thing = &mut self.things[point.index()];
        let room = thing.room;
        if thing.asleep.take().is_some() {
            return std::mem::take(&mut thing.was_seen_asleep);
        }
        if !std::mem::take(&mut thing.is_hidden) {
            return std::mem::take(&mut self.contents[room.index()].is_locked);
        }
        if thing.state == State::Present && self.contents[room.index()].visits > 0 {
            self.rehouse(point);
        }
        false
    }

    /// The player has seen this thing's room without it, so it needs one that is still unexplored.
    fn rehouse(&mut self, point: PointId) {
        let (old_room, distances) = (self.things[point.index()].room, self.distances_within_ward(&[]));
        let is_unexplored =
            |room: &RoomId| self.contents[room.index()].visits == 0 && distances[room.index()] != UNREACHABLE;
        let rooms = self.dungeon.story().map().rooms().ids().filter(|_| distances[old_room.index()] != UNREACHABLE);
        let best = rooms.filter(is_unexplored).min_by_key(|room| {
            let doors = distances[room.index()];
            (!self.contents[room.index()].points.is_empty(), self.is_too_soon(doors.into()), doors)
        });
        let room = best.unwrap_or(old_room);
        let tile = self.dungeon.rooms[room.index()].open_tile(self.hero.tile, &mut self.random);
        self.relocate(point, room, tile);
        if best.is_none() {
            // With every room explored, something has to be seen to bring it.
            self.things[point.index()].state = State::Carried;
            let tile = if room == self.room { self.far_doorway() } else { tile };
            self.contents[room.index()].creatures.push(Creature::new(Species::Rat, tile, 1, Some(point)));
            self.mark(point, Source::Call);
            self.say(Line::Scurrying(point));
            self.look_around();
        }
    }

    fn is_too_soon(&self, doors: u32) -> bool {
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

    pub(super) fn advance_chasers(&mut self) {
        if self.chasers.is_empty() || !self.tick().is_multiple_of(CHASE_TICKS) {
            return;
        }
        let distances = self.distances_within_ward(&[]);
        for boss in self.chasers.clone() {
            let from = self.things[boss.index()].room;
            let doors = distances[from.index()];
            let mut gates = self.dungeon.rooms[from.index()].gates.iter().copied();
            let onward = gates.find(|gate| distances[gate.to.index()] < doors && self.is_passable(from, gate));
            let Some(gate) = onward.filter(|_| doors != UNREACHABLE && self.progress().is_open(boss)) else { continue };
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

    fn send(&mut self, point: PointId, by: Refinement) {
        let (tile, ticks) = match by {
            Refinement::Gift => (Tile { y: 1, ..self.hero.tile }, 12),
            Refinement::Loot => (self.far_doorway(), 70),
            _ => (self.far_doorway(), 30),
        };
        if by == Refinement::Loot {
            self.here_mut().creatures.push(Creature::new(Species::Rat, tile, 1, Some(point)));
        }
        self.arrival = Some(Arrival { point, by, tile, due: self.tick() + ticks });
    }

    fn far_doorway(&self) -> Tile {
        let doorways = self.plan().gates.iter().map(|gate| gate.tile.inside());
        doorways.max_by_key(|tile| tile.reach_to(self.hero.tile)).unwrap_or(Tile::CENTRE.step(Direction::North))
    }

    pub(super) fn advance_arrival(&mut self) {
        let (floor, hero, tick) = (self.plan().floor, self.hero.tile, self.tick());
        let Some(arrival) = &mut self.arrival else { return };
        if tick >= arrival.due {
            self.complete_arrival();
        } else if tick.is_multiple_of(2) && arrival.tile.reach_to(hero) > 1 {
            arrival.tile = floor.towards(arrival.tile, hero).next().map_or(arrival.tile, |way| arrival.tile.step(way));
        }
    }

    pub(super) fn complete_arrival(&mut self) {
        let Some(Arrival { point, .. }) = self.arrival.take() else { return };
        let is_portable = self.dungeon.part(point).role.is_portable();
        let thing = &mut self.things[point.index()];
        // A note or an item that the player has seen lying somewhere stays there, as a spare.
        if !(is_portable && thing.was_seen && thing.state == State::Present) {
            thing.state = State::Gone;
        }
        for room in [thing.room, self.room] {
            let creatures = &mut self.contents[room.index()].creatures;
            thing.tile = creatures
                .iter()
                .find(|boss| !is_portable && boss.point == Some(point))
                .map_or(thing.tile, |boss| boss.tile);
            creatures.retain(|creature| creature.point != Some(point));
        }
        self.happen(point);
    }
}
