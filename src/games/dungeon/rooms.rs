//! A map's rooms laid out in tiles: where the doors are, and where each plot point stands.

use petgraph::unionfind::UnionFind;
use rand::RngExt;

use super::{Direction, Floor, Ground, HEIGHT, Part, Role, Tile, WIDTH};
use crate::map::{DoorId, RoomId};
use crate::random::{Random, stream};
use crate::{Id, Story};

/// One end of a door.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// Where it is in the outer wall.
    pub tile: Tile,
    /// The room beyond.
    pub to: RoomId,
    /// False at the far end of a one-way door.
    pub leads_out: bool,
    pub(super) door: DoorId,
    /// The floor tile on the other side.
    pub(super) landing: Tile,
}

#[derive(Debug)]
pub(super) struct Room {
    pub floor: &'static Floor,
    pub gates: Vec<Gate>,
    /// Rooms joined by doors that always open both ways share a ward. The manager moves nothing out of its ward, so
    /// whoever could have reached a thing still can.
    pub ward: usize,
}

/// The rooms and each plot point's tile, or else a room whose walls cannot hold all its doors and niches.
pub(super) fn lay_out(story: &Story, parts: &[Part]) -> Result<(Vec<Room>, Vec<Tile>), RoomId> {
    let map = story.map();
    let mut wards = UnionFind::new(map.rooms().len());
    let mut has_lock = vec![false; map.doors().len()];
    story.locks().iter().for_each(|lock| has_lock[lock.door.index()] = true);
    for (door, _) in map.doors().iter().zip(has_lock).filter(|(door, has_lock)| !door.one_way && !has_lock) {
        wards.union(door.from.index(), door.to.index());
    }
    // The same dungeon for every seed, as in a game built by hand.
    let mut random = stream(0, 0);
    let bare_room = |room: RoomId| Room {
        floor: if room == map.start() { Floor::hall() } else { Floor::ordinary(random.random::<u16>().into()) },
        gates: Vec::new(),
        ward: wards.find(room.index()),
    };
    let mut rooms: Vec<Room> = map.rooms().ids().map(bare_room).collect();
    for point in story.points().ids().filter(|point| parts[point.index()].role == Role::Boss) {
        rooms[story.point(point).room.index()].floor = Floor::arena();
    }

    let mut taken = vec![Vec::new(); rooms.len()];
    for (index, door) in map.doors().iter().enumerate() {
        let (from, to) = (map.position(door.from), map.position(door.to));
        let near = take_wall(&mut taken[door.from.index()], Direction::between(from, to)).ok_or(door.from)?;
        let far = take_wall(&mut taken[door.to.index()], Direction::between(to, from)).ok_or(door.to)?;
        let gate = |tile, to, leads_out, beyond: Tile| Gate {
            tile,
            to,
            leads_out,
            door: DoorId::new(index),
            landing: beyond.inside(),
        };
        rooms[door.from.index()].gates.push(gate(near, door.to, true, far));
        rooms[door.to.index()].gates.push(gate(far, door.from, !door.one_way, near));
    }
    let spot = |(point, part): (_, &Part)| {
        let room = story.point(point).room;
        match part.role {
            Role::Prisoner | Role::Stairs => take_wall(&mut taken[room.index()], Direction::North).ok_or(room),
            Role::Boss if room != map.start() => Ok(Tile::CENTRE),
            _ => Ok(rooms[room.index()].open_tile(Tile::CENTRE, &mut random)),
        }
    };
    let spots = story.points().ids().zip(parts).map(spot).collect::<Result<_, _>>()?;
    Ok((rooms, spots))
}

/// The free tile of the outer wall that is nearest the middle of a side, with a gap beside it while there is room.
fn take_wall(taken: &mut Vec<Tile>, side: Direction) -> Option<Tile> {
    let middle = (0..WIDTH).fold(Tile::CENTRE, |tile, _| tile.step(side));
    let across = (1..WIDTH - 1).flat_map(|x| [Tile { x, y: 0 }, Tile { x, y: HEIGHT - 1 }]);
    let down = (1..HEIGHT - 1).flat_map(|y| [Tile { x: 0, y }, Tile { x: WIDTH - 1, y }]);
    let is_crowded = |tile: Tile| taken.iter().any(|other| other.reach_to(tile) < 3);
    let tile = across
        .chain(down)
        .filter(|tile| !taken.contains(tile))
        .min_by_key(|&tile| (is_crowded(tile), tile.x.abs_diff(middle.x) + tile.y.abs_diff(middle.y)))?;
    taken.push(tile);
    Some(tile)
}

impl Room {
    /// A bare tile away from the walls, and a few steps from `clear_of`.
    pub fn open_tile(&self, clear_of: Tile, random: &mut Random) -> Tile {
        loop {
            let tile = Tile { x: random.random_range(3..WIDTH - 3), y: random.random_range(2..HEIGHT - 2) };
            if self.floor.ground(tile) == Ground::Open && tile.reach_to(clear_of) > 3 {
                return tile;
            }
        }
    }

    /// Whether all its doors lead to one room, so that no way passes through it.
    pub fn is_dead_end(&self) -> bool {
        self.gates.iter().all(|gate| gate.to == self.gates[0].to)
    }
}
