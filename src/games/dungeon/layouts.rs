//! Generated layouts: a story's own rooms, shuffled into a new maze.

use std::io;
use std::path::Path;

use petgraph::unionfind::UnionFind;
use rand::seq::SliceRandom;

use super::{Dungeon, Role};
use crate::content::{Diagnostics, Sources};
use crate::map::RoomId;
use crate::random::{Random, stream};
use crate::{Id, Story};

/// A generated map for one story. Plot points keep their rooms, and the rooms move.
#[derive(Clone, Debug)]
pub struct Layout {
    seed: u64,
    map: String,
}

/// Why no layout can be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("layouts cannot be generated for a story with locks, since a lock names a door of the story's own map")]
pub struct LayoutError;

impl Layout {
    /// A maze on a square grid with as many doors as the story's map, where the grid has room for them. Bosses get
    /// dead ends while there are any, and every other room falls where it may.
    pub fn generate(dungeon: &Dungeon, seed: u64) -> Result<Self, LayoutError> {
        let story = dungeon.story();
        if !story.locks().is_empty() {
            return Err(LayoutError);
        }
        let (map, mut random) = (story.map(), stream(seed, 0));
        let count = map.rooms().len();
        let width = (count - 1).isqrt() + 1;
        let doors = maze(count, width, map.doors().len(), &mut random);

        let mut door_counts = vec![0; count];
        doors.iter().flat_map(|&(from, to)| [from, to]).for_each(|cell| door_counts[cell] += 1);
        let mut is_lair = vec![false; count];
        for boss in story.points().ids().filter(|&point| dungeon.part(point).role == Role::Boss) {
            is_lair[story.point(boss).room.index()] = true;
        }
        let mut rooms: Vec<RoomId> = map.rooms().ids().collect();
        rooms.sort_by_key(|room| !is_lair[room.index()]);
        let mut cells: Vec<usize> = (0..count).collect();
        cells.shuffle(&mut random);
        cells.sort_by_key(|&cell| door_counts[cell] > 1);
        cells[is_lair.iter().filter(|&&is_lair| is_lair).count()..].shuffle(&mut random);
        let mut by_cell: Vec<_> = cells.into_iter().zip(rooms).collect();
        by_cell.sort();

        let quoted = |room| ron::to_string(map.rooms().name(room)).expect("text always serialises");
        let rooms = by_cell
            .iter()
            .map(|&(cell, room)| format!("(id: {}, at: ({}, {}))", quoted(room), cell % width, cell / width));
        let doors = doors.iter().map(|&(from, to)| format!("({}, {})", quoted(by_cell[from].1), quoted(by_cell[to].1)));
        let (rooms, doors) = (rooms.collect::<Vec<_>>().join(", "), doors.collect::<Vec<_>>().join(", "));
        Ok(Self { seed, map: format!("Map(start: {}, rooms: [{rooms}], doors: [{doors}])", quoted(map.start())) })
    }

    /// The story at `path`, on this layout.
    pub fn story(&self, path: &Path, sources: &dyn Sources) -> Result<Story, Diagnostics> {
        Story::load(path, &WithMap { story: path, sources, map: &self.map })
    }

    /// The dungeon for a story that [`Self::story`] gave. Its games' logs name this layout.
    pub fn dungeon(&self, story: Story, path: &Path, sources: &dyn Sources) -> Result<Dungeon, Diagnostics> {
        let (mut dungeon, _) = Dungeon::of(story, path, sources)?;
        dungeon.layout = Some(self.seed);
        Ok(dungeon)
    }
}

/// A random spanning tree of the grid's cells, with loops added until it has `door_count` doors.
fn maze(cells: usize, width: usize, door_count: usize, random: &mut Random) -> Vec<(usize, usize)> {
    let across = (1..cells).filter(|cell| cell % width > 0).map(|cell| (cell - 1, cell));
    let mut walls: Vec<_> = across.chain((width..cells).map(|cell| (cell - width, cell))).collect();
    walls.shuffle(random);
    let mut joined = UnionFind::new(cells);
    let (mut doors, loops): (Vec<_>, Vec<_>) = walls.into_iter().partition(|&(from, to)| joined.union(from, to));
    doors.extend(loops.into_iter().take(door_count.saturating_sub(doors.len())));
    doors
}

/// A story reads one file besides its own, and that is its map.
struct WithMap<'a> {
    story: &'a Path,
    sources: &'a dyn Sources,
    map: &'a str,
}

impl Sources for WithMap<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path == self.story { self.sources.read(path) } else { Ok(self.map.into()) }
    }
}
