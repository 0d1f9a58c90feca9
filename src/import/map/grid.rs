//! A place of its own on the grid for each room, keeping the world's shape as far as that allows.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use pathfinding::prelude::bfs_reach;

use super::rooms::{Door, Room};
use super::world::Area;

/// Well within what a map file allows.
const FURTHEST: f64 = 500_000.0;

type Position = (i32, i32);

/// Every room must be reachable from `start`.
pub(super) fn positions(rooms: &[Room], doors: &[Door], start: usize) -> Vec<Position> {
    let mut grid = Grid::default();
    let mut found: Vec<_> = wanted(rooms).into_iter().map(|wanted| wanted.map(|at| grid.take_near(at))).collect();

    // Rooms that the editor does not place go beside one that they share a door with.
    let mut neighbours = vec![Vec::new(); rooms.len()];
    for door in doors {
        neighbours[door.from].push(door.to);
        neighbours[door.to].push(door.from);
    }
    for room in bfs_reach(start, |&room| neighbours[room].iter().copied()) {
        let beside = neighbours[room].iter().find_map(|&other| found[other]).unwrap_or_default();
        found[room].get_or_insert_with(|| grid.take_near(beside));
    }
    let (left, top) =
        found.iter().flatten().fold((i32::MAX, i32::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    found.into_iter().flatten().map(|(x, y)| (x - left, y - top)).collect()
}

/// One step of the grid is the size of a middling room, and worlds stand side by side.
fn wanted(rooms: &[Room]) -> Vec<Option<Position>> {
    let places = || rooms.iter().filter_map(|room| room.place);
    let median = |length: fn(Area) -> f64| {
        let mut lengths: Vec<_> = places().map(|(_, area)| length(area)).collect();
        lengths.sort_by(f64::total_cmp);
        lengths.get(lengths.len().saturating_sub(1) / 2).copied().unwrap_or(1.0)
    };
    let step = (median(|area| area.size.0), median(|area| area.size.1));
    let mut worlds: BTreeMap<usize, Area> = BTreeMap::new();
    for (world, area) in places() {
        worlds.entry(world).and_modify(|whole| *whole = whole.joined(area)).or_insert(area);
    }
    let mut taken = 0.0;
    for whole in worlds.values_mut() {
        whole.corner.0 -= taken;
        taken += ((whole.size.0 / step.0).ceil() + 1.0) * step.0;
    }
    let position = |(world, area): (usize, Area)| {
        let ((x, y), (left, top)) = (area.centre(), worlds[&world].corner);
        (((x - left) / step.0).min(FURTHEST) as i32, ((y - top) / step.1).min(FURTHEST) as i32)
    };
    rooms.iter().map(|room| room.place.map(position)).collect()
}

#[derive(Default)]
struct Grid {
    taken: HashSet<Position>,
    /// How far from each place all is known to be taken, so that a crowd does not search the same ground again.
    searched: HashMap<Position, i32>,
}

impl Grid {
    fn take_near(&mut self, (x, y): Position) -> Position {
        let distance = self.searched.entry((x, y)).or_default();
        loop {
            let mut ring = (0..=*distance).flat_map(|down| {
                let across = *distance - down;
                [(x + across, y + down), (x - down, y + across), (x - across, y - down), (x + down, y - across)]
            });
            match ring.find(|&place| self.taken.insert(place)) {
                Some(place) => return place,
                None => *distance += 1,
            }
        }
    }
}
