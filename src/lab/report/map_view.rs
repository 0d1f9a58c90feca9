//! The map as boxes and lines, with the plot points of each room.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::drama::Story;
use crate::ids::Id;

/// Past either of these, a drawing could not be read.
const MAX_ROOMS: usize = 2000;
const MAX_DOORS: usize = 8000;
const BOX: (f64, f64) = (108.0, 46.0);
const CELL: (f64, f64) = (136.0, 74.0);

/// For the `map_view` macro.
#[derive(Serialize)]
pub(crate) struct MapView<'a> {
    size: (f64, f64),
    box_size: (f64, f64),
    rooms: Vec<Room<'a>>,
    doors: Vec<Door>,
}

#[derive(Serialize)]
struct Room<'a> {
    name: &'a str,
    corner: (f64, f64),
    is_start: bool,
    /// Numbers of plot points.
    points: Vec<usize>,
}

#[derive(Serialize)]
struct Door {
    path: String,
    one_way: bool,
    locked: bool,
}

impl<'a> MapView<'a> {
    /// `None` if the story has no map, or one too large to draw.
    pub fn of(story: &'a Story) -> Option<Self> {
        let map = story.map();
        if !story.has_map() || map.rooms().len() > MAX_ROOMS || map.doors().len() > MAX_DOORS {
            return None;
        }
        // Empty rows and columns are closed up, and a room that shares its place gets a row of its own.
        let mut sharers = BTreeMap::new();
        let place = |(x, y)| (x, (y, *sharers.entry((x, y)).and_modify(|count| *count += 1).or_insert(0)));
        let (xs, ys): (Vec<_>, Vec<_>) = map.rooms().ids().map(|room| map.position(room)).map(place).unzip();
        let centres: Vec<_> =
            ranks(&xs).zip(ranks(&ys)).map(|(x, y)| ((x + 0.5) * CELL.0, (y + 0.5) * CELL.1)).collect();

        let room = |(id, (name, &(x, y))): (usize, (&'a str, &(f64, f64)))| Room {
            name,
            corner: (x - BOX.0 / 2.0, y - BOX.1 / 2.0),
            is_start: id == map.start().index(),
            points: Vec::new(),
        };
        let mut rooms: Vec<_> = map.rooms().names().zip(&centres).enumerate().map(room).collect();
        story.points().ids().for_each(|point| rooms[story.point(point).room.index()].points.push(point.index()));

        let door = |door: &crate::map::Door| Door {
            path: path(centres[door.from.index()], centres[door.to.index()]),
            one_way: door.one_way,
            locked: false,
        };
        let mut doors: Vec<_> = map.doors().iter().map(door).collect();
        story.locks().iter().for_each(|lock| doors[lock.door.index()].locked = true);

        let far_corner = |(width, height): (f64, f64), &(x, y): &(f64, f64)| {
            (width.max(x + CELL.0 / 2.0), height.max(y + CELL.1 / 2.0))
        };
        Some(Self { size: centres.iter().fold((0.0, 0.0), far_corner), box_size: BOX, rooms, doors })
    }
}

/// For each value, how many different ones are smaller.
fn ranks<T: Ord>(values: &[T]) -> impl Iterator<Item = f64> {
    let distinct: Vec<_> = values.iter().collect::<BTreeSet<_>>().into_iter().collect();
    values.iter().map(move |value| distinct.partition_point(|&other| other < value) as f64)
}

/// An SVG path from the edge of one room to the edge of another. A long one bows, so that it does not seem to join
/// the rooms between.
fn path(from: (f64, f64), to: (f64, f64)) -> String {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let is_long = across.abs() > 1.5 * CELL.0 || down.abs() > 1.5 * CELL.1;
    let bow = if is_long { 1.0 / libm::hypot(across, down) } else { 0.0 };
    let via = (from.0 + across / 2.0 - down * bow * CELL.0, from.1 + down / 2.0 + across * bow * CELL.1);
    let [(x, y), (end_x, end_y)] = [from, to].map(|(x, y)| {
        let boxes = (2.0 * (via.0 - x) / BOX.0).abs().max((2.0 * (via.1 - y) / BOX.1).abs());
        (x + (via.0 - x) / boxes, y + (via.1 - y) / boxes)
    });
    format!("M{x:.0} {y:.0}Q{:.0} {:.0} {end_x:.0} {end_y:.0}", via.0, via.1)
}
