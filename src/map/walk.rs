//! Where a random walk stops, solved exactly.
//!
//! The walk is an absorbing Markov chain. Rooms are taken out one by one, each passing its traffic on to its
//! neighbours (Grassmann, Taksar and Heyman's elimination, which never subtracts and so loses no precision).
//! A change to one room alters only the rooms on its chain of parents, and only those are worked out again.

use fixedbitset::FixedBitSet;

use super::{DoorId, Map, RoomId};
use crate::ids::Id;

/// The chance that a walk stops in a room that holds something.
pub const STOP_CHANCE: f64 = 0.95;

/// Scratch memory for solving walks on one map. The answer never depends on what was asked before.
#[derive(Clone, Debug)]
pub struct Walk {
    stops: FixedBitSet,
    wanted_stops: FixedBitSet,
    usable: FixedBitSet,
    stale: FixedBitSet,
    rooms: Vec<Room>,
    links: Vec<Link>,
    /// By later room: the rates out of and into the room being worked out.
    gathered: Vec<Link>,
    /// Expected visits, each divided by its room's total rate.
    visits: Vec<f64>,
}

/// Rates count 1 for each door.
#[derive(Clone, Copy, Debug, Default)]
struct Room {
    own_stop_rate: f64,
    /// Stopping here or in any room taken out through this one.
    stop_rate: f64,
    per_total_rate: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    out: f64,
    /// Divided by the earlier room's total rate, once stored.
    back: f64,
}

impl Walk {
    /// Scratch memory for `map`, with every door usable.
    pub fn new(map: &Map) -> Self {
        let count = map.rooms.len();
        let full = |len| (0..len).collect::<FixedBitSet>();
        Self {
            stops: FixedBitSet::with_capacity(count),
            wanted_stops: FixedBitSet::with_capacity(count),
            usable: full(map.doors.len()),
            stale: full(count),
            rooms: vec![Room::default(); count],
            links: vec![Link::default(); map.elimination.later.len()],
            gathered: vec![Link::default(); count],
            visits: vec![0.0; count],
        }
    }

    /// Locks or unlocks a door for the walks that follow.
    pub fn set_usable(&mut self, map: &Map, door: DoorId, usable: bool) {
        if self.usable[door.index()] != usable {
            self.usable.set(door.index(), usable);
            let door = map.doors[door.index()];
            self.stale.extend([door.from, door.to].map(|room| map.elimination.rank_of_room[room.index()] as usize));
        }
    }

    /// Solves the walk from `start` that may stop in each of `stops`; read the answer with [`Self::chance`].
    pub fn solve(&mut self, map: &Map, start: RoomId, stops: impl Iterator<Item = RoomId>) {
        let order = &map.elimination;
        self.wanted_stops.clear();
        stops.for_each(|room| self.wanted_stops.insert(order.rank_of_room[room.index()] as usize));
        self.stops.symmetric_difference_with(&self.wanted_stops);
        self.stale.union_with(&self.stops);
        std::mem::swap(&mut self.stops, &mut self.wanted_stops);
        while let Some(rank) = self.stale.minimum() {
            self.stale.remove(rank);
            self.take_out(map, rank);
            if let Some(parent) = order.parent(rank) {
                self.stale.insert(parent);
            }
        }

        self.visits.fill(0.0);
        let start = order.rank_of_room[start.index()] as usize;
        self.visits[start] = 1.0;
        for rank in std::iter::successors(Some(start), |&rank| order.parent(rank)) {
            self.visits[rank] *= self.rooms[rank].per_total_rate;
            let (visits, links) = (self.visits[rank], order.links(rank));
            for (&later, link) in order.later[links.clone()].iter().zip(&self.links[links]) {
                self.visits[later as usize] += visits * link.out;
            }
        }
        for rank in (0..self.rooms.len()).rev() {
            // Without a stop at or below it, nobody reads this room's figure.
            if self.rooms[rank].stop_rate > 0.0 {
                let links = order.links(rank);
                let returning = order.later[links.clone()].iter().zip(&self.links[links]);
                self.visits[rank] +=
                    returning.map(|(&later, link)| self.visits[later as usize] * link.back).sum::<f64>();
            }
        }
    }

    /// The chance that the walk last solved stops in `room`. Behind one-way doors, a walk may never stop.
    #[inline]
    pub fn chance(&self, map: &Map, room: RoomId) -> f64 {
        let rank = map.elimination.rank_of_room[room.index()] as usize;
        self.visits[rank] * self.rooms[rank].own_stop_rate
    }

    fn take_out(&mut self, map: &Map, rank: usize) {
        let order = &map.elimination;
        let own_stop_rate = if self.stops[rank] {
            let exits = map.exits(RoomId::new(order.room_of_rank[rank] as usize));
            let usable_exits = exits.iter().filter(|(_, door)| self.usable[door.index()]).count();
            usable_exits.max(1) as f64 * (STOP_CHANCE / (1.0 - STOP_CHANCE))
        } else {
            0.0
        };
        for &(door, later, leads_out, leads_in) in &order.doors[rank] {
            if self.usable[door as usize] {
                self.gathered[later as usize].out += f64::from(leads_out);
                self.gathered[later as usize].back += f64::from(leads_in);
            }
        }
        let mut stop_rate = own_stop_rate;
        for &(earlier, link) in &order.earlier[rank] {
            let to_here = self.links[link as usize];
            stop_rate += to_here.back * self.rooms[earlier as usize].stop_rate;
            let onward = link as usize + 1..order.links(earlier as usize).end;
            for (&later, to_later) in order.later[onward.clone()].iter().zip(&self.links[onward]) {
                let gathered = &mut self.gathered[later as usize];
                gathered.out += to_here.back * to_later.out;
                gathered.back += to_later.back * to_here.out;
            }
        }
        let later = &order.later[order.links(rank)];
        let mut total_rate = stop_rate + later.iter().map(|&later| self.gathered[later as usize].out).sum::<f64>();
        if total_rate < f64::MIN_POSITIVE {
            // A trap with nothing in it: walks that enter are lost.
            (stop_rate, total_rate) = (1.0, 1.0);
        }
        let per_total_rate = 1.0 / total_rate;
        for (&later, link) in later.iter().zip(&mut self.links[order.links(rank)]) {
            let gathered = std::mem::take(&mut self.gathered[later as usize]);
            *link = Link { out: gathered.out, back: gathered.back * per_total_rate };
        }
        self.rooms[rank] = Room { own_stop_rate, stop_rate, per_total_rate };
    }
}
