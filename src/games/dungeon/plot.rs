//! Plot points as things in the world: where they are, what the player knows of them, and how they happen.

use super::{Creature, Game, Line, Outcome, Pickup, Role, Species, Tile};
use crate::Id;
use crate::drama::{ActionId, PointId};
use crate::map::RoomId;

/// How the player last learned where something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// By being in its room.
    Seen,
    /// From another plot point.
    Clue,
    /// By a sound.
    Call,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// On the floor or in the wall; or, for a boss, alive.
    Present,
    /// With a boss, out of sight.
    Held,
    /// With a lesser foe, in sight.
    Carried,
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Thing {
    pub room: RoomId,
    pub tile: Tile,
    pub state: State,
    pub is_hidden: bool,
    /// The action that put it to sleep.
    pub asleep: Option<ActionId>,
    pub was_seen: bool,
    pub was_seen_asleep: bool,
    /// How it came to be on the player's map, and at what count of the game's news.
    pub known: Option<(Source, u32)>,
}

impl Thing {
    #[inline]
    pub fn is_in_sight(&self) -> bool {
        matches!(self.state, State::Present | State::Carried) && !self.is_hidden
    }
}

impl Game {
    pub(super) fn set_the_stage(&mut self) {
        let story = self.dungeon.story();
        for point in story.points().ids() {
            let (room, tile, part) =
                (story.point(point).room, self.dungeon.spots[point.index()], self.dungeon.part(point));
            let state = if self.dungeon.holders[point.index()].is_some() { State::Held } else { State::Present };
            self.things.push(Thing {
                room,
                tile,
                state,
                is_hidden: false,
                asleep: None,
                was_seen: false,
                was_seen_asleep: false,
                known: None,
            });
            let contents = &mut self.contents[room.index()];
            contents.points.push(point);
            if part.role == Role::Boss {
                contents.creatures.push(Creature::new(Species::Boss, tile, part.health, Some(point)));
            }
        }
    }

    /// The player takes in whatever is in the room.
    pub(super) fn look_around(&mut self) {
        self.news += 1;
        for point in &self.contents[self.room.index()].points {
            let thing = &mut self.things[point.index()];
            if thing.is_in_sight() {
                (thing.was_seen, thing.was_seen_asleep) = (true, thing.asleep.is_some());
                thing.known = Some((Source::Seen, thing.known.map_or(self.news, |(_, since)| since)));
            }
        }
    }

    /// Puts a thing on the player's map, or else the boss that holds it. False if there is nothing to mark.
    pub(super) fn mark(&mut self, point: PointId, source: Source) -> bool {
        self.news += 1;
        let thing = &mut self.things[point.index()];
        match self.dungeon.holders[point.index()] {
            Some(boss) if thing.state == State::Held => self.mark(boss, source),
            _ if thing.is_in_sight() => {
                thing.known = Some((source, self.news));
                true
            }
            _ => false,
        }
    }

    /// Moves a thing, with whatever it holds, and tells the manager.
    pub(super) fn relocate(&mut self, point: PointId, room: RoomId, tile: Tile) {
        for moved in self.held_by(point).into_iter().chain([point]) {
            let thing = &mut self.things[moved.index()];
            self.contents[thing.room.index()].points.retain(|&other| other != moved);
            self.contents[room.index()].points.push(moved);
            (thing.room, thing.tile) = (room, tile);
            if !self.progress().has_happened(moved) {
                self.manager.placed(moved, room);
            }
        }
    }

    fn held_by(&self, boss: PointId) -> Vec<PointId> {
        let beside = self.contents[self.things[boss.index()].room.index()].points.iter().copied();
        let is_held = |item: &PointId| self.things[item.index()].state == State::Held;
        beside.filter(|item| self.dungeon.holders[item.index()] == Some(boss)).filter(is_held).collect()
    }

    /// The hero has stepped on `tile`, or walked into it.
    pub(super) fn touch(&mut self, tile: Tile) {
        let is_there = |point: &PointId| {
            let thing = &self.things[point.index()];
            thing.tile == tile
                && thing.state == State::Present
                && !thing.is_hidden
                && self.dungeon.part(*point).role != Role::Boss
        };
        let there = self.here().points.iter().copied().filter(is_there);
        let Some(point) = there.min_by_key(|&point| !self.progress().is_open(point)) else { return };
        if !self.reach(point) {
            self.rebuff(point);
        }
    }

    /// Makes a point happen by the player's own doing, if it can.
    fn reach(&mut self, point: PointId) -> bool {
        if self.progress().is_open(point) {
            // The manager has paid for its cause, which would lapse if another point came first.
            self.complete_arrival();
        }
        let can_happen = self.outcome.is_none() && self.progress().is_open(point);
        if can_happen {
            self.things[point.index()].state = State::Gone;
            self.happen(point);
        }
        can_happen
    }

    /// Says why a thing gives the player nothing.
    pub(super) fn rebuff(&mut self, point: PointId) {
        let has_happened = self.progress().has_happened(point);
        let thing = &mut self.things[point.index()];
        let line = match thing.asleep {
            _ if has_happened => {
                thing.state = State::Gone;
                Line::Spare(point)
            }
            Some(action) => Line::Acted(action),
            None => Line::Waiting(point),
        };
        self.say(line);
    }

    pub(super) fn defeat(&mut self, boss: PointId, tile: Tile) {
        self.things[boss.index()].tile = tile;
        if !self.reach(boss) {
            self.things[boss.index()].state = State::Gone;
        }
        self.missiles.clear();
    }

    pub(super) fn let_fall(&mut self, point: PointId, tile: Tile) {
        if self.arrival.is_some_and(|arrival| arrival.point == point) {
            return self.complete_arrival();
        }
        let thing = &mut self.things[point.index()];
        (thing.state, thing.tile) = (State::Present, tile);
        self.say(Line::Dropped(point));
    }

    pub(super) fn happen(&mut self, point: PointId) {
        let dungeon = self.dungeon.clone();
        let shut_locks =
            |game: &Self| dungeon.story().locks().iter().filter(|lock| !game.progress().is_usable(lock.door)).count();
        let shut_before = shut_locks(self);
        if self.manager.report(point).ended {
            self.outcome = Some(Outcome::Ending(point));
        }
        self.say(Line::Happened(point));
        self.lures.retain(|&(lure, _)| lure != point);
        self.chasers.retain(|&chaser| chaser != point);
        if dungeon.part(point).role == Role::Boss {
            self.leave_spoils(point);
        }
        for &other in &dungeon.part(point).reveals {
            if !self.progress().has_happened(other) && self.mark(other, Source::Clue) {
                self.say(Line::Marked(other));
            }
        }
        if shut_locks(self) < shut_before {
            self.say(Line::DoorOpened);
        }
        self.look_around();
    }

    fn leave_spoils(&mut self, boss: PointId) {
        let Thing { room, tile, .. } = self.things[boss.index()];
        let mut has_prize = false;
        for prize in self.held_by(boss) {
            let thing = &mut self.things[prize.index()];
            (thing.state, thing.tile) = (State::Present, tile);
            has_prize |= !thing.is_hidden;
        }
        let coins = if has_prize { 10 } else { 40 };
        self.contents[room.index()].pickups.extend([(tile, Pickup::Gold(coins)), (tile, Pickup::Heart)]);
        if !has_prize && room == self.room {
            self.say(Line::Consolation(boss));
        }
    }
}
