//! The stretches of open floor in a world, and the ways between them.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;

use super::world::{Area, Floor, Point, Spot, World};

const SOLID: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX - 1;
/// An object that is drawn on a wall belongs to the floor within this many cells.
const REACH: usize = 2;
/// Where two levels meet, at most this many points are tried each way.
const MAX_SAMPLES: f64 = 4096.0;

pub(super) struct Region {
    pub level: usize,
    /// Measured from its level's origin.
    pub area: Area,
    pub cells: usize,
    /// The number of the level's gate that covers it.
    pub gate: Option<usize>,
    /// Joined to floor where some object stands. The blank outside a level's walls is open too, but is not.
    pub inhabited: bool,
}

/// Leads in one direction.
pub(super) struct Way<'a> {
    pub from: usize,
    pub to: usize,
    pub lock: Option<&'a str>,
}

pub(super) struct Regions<'a> {
    world: &'a World,
    pub all: Vec<Region>,
    pub ways: Vec<Way<'a>>,
    /// Pairs of levels that share an edge, whether or not a way leads across it.
    pub touching: Vec<(usize, usize)>,
    /// By level: its regions, of which it has at least one.
    pub of_level: Vec<Range<usize>>,
    /// By level and cell.
    labels: Vec<Vec<u32>>,
}

impl<'a> Regions<'a> {
    pub fn of(world: &'a World) -> Self {
        let mut regions = Self {
            world,
            all: Vec::new(),
            ways: Vec::new(),
            touching: Vec::new(),
            of_level: Vec::new(),
            labels: Vec::new(),
        };
        let mut openings = BTreeSet::new();
        (0..world.levels.len()).for_each(|level| regions.fill(level, &mut openings));
        for one in 0..world.levels.len() {
            (one + 1..world.levels.len()).for_each(|other| regions.cross(one, other, &mut openings));
        }
        regions.find_inhabited(&openings);

        // Between levels with no objects at all, every opening must be believed.
        let is_bare: Vec<_> = regions
            .of_level
            .iter()
            .map(|own| !regions.all[own.clone()].iter().any(|region| region.inhabited))
            .collect();
        for (one, other) in openings {
            let ends = [&regions.all[one], &regions.all[other]];
            if ends.iter().all(|end| end.inhabited || is_bare[end.level]) {
                let lock = ends.iter().find_map(|end| world.levels[end.level].gates[end.gate?].1.as_deref());
                regions.ways.extend([Way { from: one, to: other, lock }, Way { from: other, to: one, lock }]);
            }
        }
        // A door that does not say where it comes out is taken to arrive at the door that leads back.
        let departures: HashMap<_, _> =
            world.passages.iter().map(|way| ((way.from.level, way.to.level), way.from.at)).collect();
        for passage in &world.passages {
            let back = departures.get(&(passage.to.level, passage.from.level)).copied().flatten();
            let arrival = Spot { at: passage.to.at.or(back), ..passage.to };
            let (from, to) = (regions.at(passage.from), regions.at(arrival));
            regions.ways.push(Way { from, to, lock: passage.lock.as_deref() });
        }
        regions
    }

    /// The region at a spot, or else its level's main one.
    pub fn at(&self, spot: Spot) -> usize {
        let size = |&region: &usize| (self.all[region].inhabited, self.all[region].cells);
        let main = || self.of_level[spot.level].clone().max_by_key(size).unwrap_or_default();
        spot.at.and_then(|point| self.near(spot.level, point, REACH)).unwrap_or_else(main)
    }

    fn near(&self, level: usize, point: Point, reach: usize) -> Option<usize> {
        let floor = &self.world.levels[level].floor;
        let (column, row) = floor.cell_at(point);
        let around = |middle: usize, count: usize| middle.saturating_sub(reach)..count.min(middle + reach + 1);
        let cells = around(row, floor.rows).flat_map(|y| around(column, floor.columns).map(move |x| (x, y)));
        let labelled =
            cells.map(|(x, y)| (x.abs_diff(column) + y.abs_diff(row), self.labels[level][y * floor.columns + x]));
        let open = labelled.filter(|&(_, label)| label != SOLID).map(|(distance, label)| (distance, label as usize));
        open.min_by_key(|&(distance, region)| (!self.all[region].inhabited && distance > 0, distance))
            .map(|(_, region)| region)
    }

    /// Flood-fills one level. The floor under a gate is a region of its own, which opens on those around it.
    fn fill(&mut self, level: usize, openings: &mut BTreeSet<(usize, usize)>) {
        let (floor, gates) = (&self.world.levels[level].floor, &self.world.levels[level].gates);
        let (first, cell_count) = (self.all.len(), floor.solid.len());
        let mut labels: Vec<_> = (0..cell_count).map(|cell| if floor.solid[cell] { SOLID } else { UNSEEN }).collect();
        let covered = |(gate, &(area, _))| floor.cells_in(area).flatten().map(move |cell| (cell, gate));
        let gate_at: HashMap<usize, usize> = gates.iter().enumerate().flat_map(covered).collect();
        for seed in 0..cell_count {
            if labels[seed] != UNSEEN {
                continue;
            }
            let (number, gate) = (self.all.len(), gate_at.get(&seed).copied());
            let mut region = Region { level, area: cell_area(floor, seed), cells: 0, gate, inhabited: false };
            let mut waiting = VecDeque::from([seed]);
            labels[seed] = number as u32;
            while let Some(cell) = waiting.pop_front() {
                (region.area, region.cells) = (region.area.joined(cell_area(floor, cell)), region.cells + 1);
                for next in neighbours(floor, cell) {
                    if labels[next] == UNSEEN && gate_at.get(&next).copied() == gate {
                        labels[next] = number as u32;
                        waiting.push_back(next);
                    } else if labels[next] < number as u32 {
                        openings.insert((labels[next] as usize, number));
                    }
                }
            }
            self.all.push(region);
        }
        if self.all.len() == first {
            self.all.push(Region { level, area: floor.area, cells: 0, gate: None, inhabited: false });
        }
        self.of_level.push(first..self.all.len());
        self.labels.push(labels);
    }

    /// Finds where the floor is open on both sides of what two levels share. A corner alone is no way through.
    fn cross(&mut self, one: usize, other: usize, openings: &mut BTreeSet<(usize, usize)>) {
        let levels = [&self.world.levels[one], &self.world.levels[other]];
        let Some((here, there)) = levels[0].placing.zip(levels[1].placing) else { return };
        let shared = levels[0].floor.area.moved(here.origin).shared(levels[1].floor.area.moved(there.origin));
        let is_level_with = (here.world, here.depth) == (there.world, there.depth);
        let Some(shared) = shared.filter(|shared| is_level_with && shared.size != (0.0, 0.0)) else { return };
        self.touching.push((one, other));
        let step = levels.iter().map(|level| level.floor.cell.0.min(level.floor.cell.1)).fold(f64::MAX, f64::min);
        let samples = |start: f64, length: f64| {
            let count = (length / step).ceil().clamp(1.0, MAX_SAMPLES);
            (0..count as usize).map(move |sample| start + length * (sample as f64 + 0.5) / count)
        };
        for y in samples(shared.corner.1, shared.size.1) {
            for x in samples(shared.corner.0, shared.size.0) {
                let region = |level, origin: Point| self.near(level, (x - origin.0, y - origin.1), 0);
                openings.extend(region(one, here.origin).zip(region(other, there.origin)));
            }
        }
    }

    fn find_inhabited(&mut self, openings: &BTreeSet<(usize, usize)>) {
        let mut joined = UnionFind::new(self.all.len());
        openings.iter().for_each(|&(one, other)| _ = joined.union(one, other));
        let levels = self.world.levels.iter().enumerate();
        let objects = levels.flat_map(|(level, content)| content.occupied.iter().map(move |&point| (level, point)));
        let arrivals = self.world.passages.iter().filter_map(|passage| Some((passage.to.level, passage.to.at?)));
        let homes = objects.chain(arrivals).filter_map(|(level, point)| self.near(level, point, 0));
        let inhabited: BTreeSet<_> = homes.map(|region| joined.find(region)).collect();
        for (number, region) in self.all.iter_mut().enumerate() {
            region.inhabited = inhabited.contains(&joined.find(number));
        }
    }
}

fn cell_area(floor: &Floor, cell: usize) -> Area {
    let corner = ((cell % floor.columns) as f64 * floor.cell.0, (cell / floor.columns) as f64 * floor.cell.1);
    Area { corner, size: floor.cell }.moved(floor.area.corner)
}

fn neighbours(floor: &Floor, cell: usize) -> impl Iterator<Item = usize> {
    let column = cell % floor.columns;
    let beside = [(column > 0).then(|| cell - 1), (column + 1 < floor.columns).then_some(cell + 1)];
    let below = Some(cell + floor.columns).filter(|&below| below < floor.solid.len());
    beside.into_iter().chain([cell.checked_sub(floor.columns), below]).flatten()
}
