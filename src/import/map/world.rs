//! What every editor's files come to: levels with walls, and passages between them.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;

use super::Options;
use super::conventions::{self, Thing};
use crate::content::Diagnostic;
use crate::map::MAX_ROOMS;

/// The most cells of wall layers that a world may have, in all its levels together.
pub const MAX_CELLS: usize = 32_000_000;

/// In pixels; y runs down.
pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Area {
    pub corner: Point,
    pub size: Point,
}

impl Area {
    pub fn between(near: Point, far: Point) -> Self {
        Self { corner: near, size: (far.0 - near.0, far.1 - near.1) }
    }

    pub fn far_corner(self) -> Point {
        (self.corner.0 + self.size.0, self.corner.1 + self.size.1)
    }

    pub fn centre(self) -> Point {
        (self.corner.0 + self.size.0 / 2.0, self.corner.1 + self.size.1 / 2.0)
    }

    pub fn moved(self, by: Point) -> Self {
        Self { corner: (self.corner.0 + by.0, self.corner.1 + by.1), ..self }
    }

    pub fn joined(self, other: Self) -> Self {
        let (far, other_far) = (self.far_corner(), other.far_corner());
        let near = (self.corner.0.min(other.corner.0), self.corner.1.min(other.corner.1));
        Self::between(near, (far.0.max(other_far.0), far.1.max(other_far.1)))
    }

    /// What both cover, which is a line or a point where they only touch.
    pub fn shared(self, other: Self) -> Option<Self> {
        let (far, other_far) = (self.far_corner(), other.far_corner());
        let near = (self.corner.0.max(other.corner.0), self.corner.1.max(other.corner.1));
        let shared = Self::between(near, (far.0.min(other_far.0), far.1.min(other_far.1)));
        (shared.size.0 >= 0.0 && shared.size.1 >= 0.0).then_some(shared)
    }
}

/// Which cells of a level are solid. A level with no known walls is one open cell.
pub(super) struct Floor {
    pub area: Area,
    pub cell: Point,
    pub columns: usize,
    pub rows: usize,
    pub solid: FixedBitSet,
}

impl Floor {
    /// The column and row of the cell nearest to `point`.
    pub fn cell_at(&self, (x, y): Point) -> (usize, usize) {
        let (column, row) = ((x - self.area.corner.0) / self.cell.0, (y - self.area.corner.1) / self.cell.1);
        ((column as usize).min(self.columns - 1), (row as usize).min(self.rows - 1))
    }

    /// For each row, the numbers of the cells whose centres lie in `area`.
    pub fn cells_in(&self, area: Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let [(left, top), (right, bottom)] = [area.corner, area.far_corner()].map(|(x, y)| {
            let (column, row) = ((x - self.area.corner.0) / self.cell.0, (y - self.area.corner.1) / self.cell.1);
            ((column.round() as usize).min(self.columns), (row.round() as usize).min(self.rows))
        });
        let columns = self.columns;
        (top..bottom).map(move |row| row * columns + left..row * columns + right.max(left))
    }

    pub fn block(&mut self, area: Area) {
        self.cells_in(area).for_each(|cells| self.solid.insert_range(cells));
    }
}

/// Where a level lies. Levels touch only within one world and at one depth.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub world: usize,
    pub depth: i64,
    pub origin: Point,
}

/// Everything in it is measured from its own origin.
pub(super) struct Level {
    pub name: String,
    pub placing: Option<Placing>,
    pub floor: Floor,
    /// Where objects stand, which tells the inside of a level from the blank around it.
    pub occupied: Vec<Point>,
    /// Doors that lead to no other level, each with what it says of its lock.
    pub gates: Vec<(Area, Option<String>)>,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub level: usize,
    pub at: Option<Point>,
}

/// A way that leads in one direction.
pub(super) struct Passage {
    pub from: Spot,
    pub to: Spot,
    pub lock: Option<String>,
}

#[derive(Default)]
pub(super) struct World {
    pub levels: Vec<Level>,
    pub passages: Vec<Passage>,
    /// Where the player may begin, likeliest first.
    pub starts: Vec<Spot>,
    pub warnings: Vec<Diagnostic>,
    /// Those of [`Options::walls`] that the files have.
    pub wall_names_met: HashSet<String>,
    cells: usize,
}

impl World {
    /// Adds a level with no walls yet. `cell` is the size of its walls' cells, if it is to have any.
    pub fn add_level(
        &mut self,
        name: String,
        placing: Option<Placing>,
        area: Area,
        cell: Option<Point>,
    ) -> Result<&mut Level, String> {
        let cell = cell.unwrap_or(area.size);
        if ![area.size.0, area.size.1, cell.0, cell.1].iter().all(|length| (1.0..1e9).contains(length)) {
            return Err(format!("the size of {name:?}, or of its cells, is not from 1 to a billion pixels"));
        }
        let (columns, rows) = ((area.size.0 / cell.0).ceil() as usize, (area.size.1 / cell.1).ceil() as usize);
        self.cells = self.cells.saturating_add(columns.saturating_mul(rows));
        if self.cells > MAX_CELLS {
            return Err(format!("with {name:?}, the walls pass the limit of {MAX_CELLS} cells"));
        } else if self.levels.len() == MAX_ROOMS {
            return Err(format!("there are more levels than the limit of {MAX_ROOMS}"));
        }
        let floor = Floor { area, cell, columns, rows, solid: FixedBitSet::with_capacity(columns * rows) };
        Ok(self.levels.push_mut(Level { name, placing, floor, occupied: Vec::new(), gates: Vec::new() }))
    }

    /// Adds an object to a level, with the places that it leads to.
    pub fn add_thing(&mut self, level: usize, thing: &Thing, leads_to: Vec<Spot>) {
        let from = Spot { level, at: Some(thing.area.centre()) };
        self.levels[level].occupied.extend(from.at);
        self.starts.extend(thing.is_start().then_some(from));
        if leads_to.is_empty() && thing.is_gate() {
            self.levels[level].gates.push((thing.area, thing.lock()));
        }
        self.passages.extend(leads_to.into_iter().map(|to| Passage { from, to, lock: thing.lock() }));
    }

    /// Whether something with these names is solid; `by_convention` is the answer where the user has named none.
    pub fn is_wall(&mut self, names: &[&str], by_convention: bool, options: &Options) -> bool {
        let is_named = |wanted: &&String| names.iter().any(|name| conventions::same_name(name, wanted));
        let named: Vec<_> = options.walls.iter().filter(is_named).cloned().collect();
        let is_wall = if options.walls.is_empty() { by_convention } else { !named.is_empty() };
        self.wall_names_met.extend(named);
        is_wall && !options.ignore_walls
    }
}
