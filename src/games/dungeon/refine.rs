//! The manager's actions carried out in the world.

use super::plot::State;
use super::{Creature, Game, Line, Refinement, Source, Species};
use crate::Id;
use crate::drama::{ActionId, PointId};
use crate::map::{RoomId, UNREACHABLE};

impl Game {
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
                Refinement::Call => {
                    self.callers.push(point);
                    self.mark(point, Source::Call)
                }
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
        let (old_room, distances) = (self.things[point.index()].room, self.distances_within_ward(self.room, &[]));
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
}
