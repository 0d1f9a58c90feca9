//! Rooms, doors, distances and random walks.

mod elimination;
mod read;
mod walk;

use std::sync::OnceLock;

pub(crate) use elimination::Elimination;
pub use read::{MAX_DOORS, MAX_ROOMS};
pub use walk::{STOP_CHANCE, Walk};

use crate::ids::{Id, Names, dense_id};

dense_id!(
    /// A room of a [`Map`].
    RoomId
);
dense_id!(
    /// A door of a [`Map`].
    DoorId
);

/// The distance to a room that no way leads to.
pub const UNREACHABLE: u16 = u16::MAX;

/// A way between two rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Door {
    /// The room on one side.
    pub from: RoomId,
    /// The room on the other.
    pub to: RoomId,
    /// Whether it only leads from `from` to `to`.
    pub one_way: bool,
}

/// Rooms on a grid and the doors between them.
#[derive(Debug)]
pub struct Map {
    rooms: Names<RoomId>,
    positions: Vec<(i32, i32)>,
    doors: Vec<Door>,
    start: RoomId,
    exits: Vec<Vec<(RoomId, DoorId)>>,
    /// A row is filled when first asked for, so a large map costs memory only where it is played.
    distances: Vec<OnceLock<Box<[u16]>>>,
    elimination: Elimination,
}

impl Map {
    /// `None` if the doors are too tangled for walks to be solved in good time.
    pub(crate) fn new(
        rooms: Names<RoomId>,
        positions: Vec<(i32, i32)>,
        doors: Vec<Door>,
        start: RoomId,
    ) -> Option<Self> {
        let mut exits = vec![Vec::new(); rooms.len()];
        for (index, door) in doors.iter().enumerate() {
            exits[door.from.index()].push((door.to, DoorId::new(index)));
            if !door.one_way {
                exits[door.to.index()].push((door.from, DoorId::new(index)));
            }
        }
        // Not cloned: an optimised clone of an empty cell reads its unset part, which valgrind reports.
        let distances = std::iter::repeat_with(OnceLock::new).take(rooms.len()).collect();
        let elimination = Elimination::plan(rooms.len(), &doors)?;
        Some(Self { rooms, positions, doors, start, exits, distances, elimination })
    }

    /// The rooms' names.
    pub fn rooms(&self) -> &Names<RoomId> {
        &self.rooms
    }

    /// Where the player begins.
    pub fn start(&self) -> RoomId {
        self.start
    }

    /// A room's place on the grid.
    pub fn position(&self, room: RoomId) -> (i32, i32) {
        self.positions[room.index()]
    }

    /// Every door, in the order of their ids.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// The rooms that one door leads to from `room`, each with that door.
    pub fn exits(&self, room: RoomId) -> &[(RoomId, DoorId)] {
        &self.exits[room.index()]
    }

    /// The distance along the grid's axes, walls ignored.
    pub fn manhattan(&self, from: RoomId, to: RoomId) -> f64 {
        let ((x, y), (other_x, other_y)) = (self.position(from), self.position(to));
        f64::from(x.abs_diff(other_x)) + f64::from(y.abs_diff(other_y))
    }

    /// Doors on the shortest way from `from` to each room, with every door unlocked.
    #[inline]
    pub fn distances(&self, from: RoomId) -> &[u16] {
        self.distances[from.index()].get_or_init(|| {
            let mut distances = vec![0; self.rooms.len()].into_boxed_slice();
            self.measure(from, |_| true, &mut distances, &mut Vec::new());
            distances
        })
    }

    /// Like [`Self::distances`] through usable doors only, into the caller's buffers so that nothing is allocated.
    /// `queue` is left holding the rooms reached, nearest first.
    pub fn measure(
        &self,
        from: RoomId,
        is_usable: impl Fn(DoorId) -> bool,
        distances: &mut [u16],
        queue: &mut Vec<RoomId>,
    ) {
        distances.fill(UNREACHABLE);
        distances[from.index()] = 0;
        queue.clear();
        queue.reserve(distances.len());
        queue.push(from);
        let mut next = 0;
        while let Some(&room) = queue.get(next) {
            next += 1;
            for &(beyond, door) in self.exits(room) {
                if distances[beyond.index()] == UNREACHABLE && is_usable(door) {
                    distances[beyond.index()] = distances[room.index()] + 1;
                    queue.push(beyond);
                }
            }
        }
    }
}
