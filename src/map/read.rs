//! The map file.

use std::path::Path;

use hashbrown::{HashMap, HashSet};

use super::{Door, Map, RoomId, UNREACHABLE};
use crate::content::{Diagnostics, Document, Node, Record, Sources};
use crate::ids::{Id, Names};

/// The most rooms that a map may have.
pub const MAX_ROOMS: usize = 20_000;
/// The most doors of each kind that a map may have.
pub const MAX_DOORS: usize = 80_000;
const MAX_COORDINATE: i32 = 1_000_000;

impl Map {
    /// Reads and checks a map file, giving it with its warnings.
    pub fn load(path: impl AsRef<Path>, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        let document = Document::open(path.as_ref(), sources)?;
        document.finish(Self::read(&document), Vec::new())
    }

    /// Gives a map even where it has faults, if it can, so that a story's rooms can still be checked against it.
    pub(crate) fn read(document: &Document) -> Option<Self> {
        let record = document.root().record("Map", &["start", "rooms", "doors", "one_way"])?;
        let mut rooms = Names::new("room");
        let (mut positions, mut declarations, mut taken) = (Vec::new(), Vec::new(), HashMap::new());
        for node in record.require("rooms")?.list_of_at_most(MAX_ROOMS, "rooms")? {
            let Some(room) = node.record("Room", &["id", "at"]) else { continue };
            let position = room.require("at").and_then(read_position);
            let Some(id) = room.require("id").and_then(|id| id.declare(&mut rooms)) else { continue };
            if let Some(other) = position.and_then(|position| taken.insert(position, id)) {
                node.warn(format_args!("room {:?} is at the same place as {:?}", rooms.name(id), rooms.name(other)));
            }
            positions.push(position.unwrap_or_default());
            declarations.push(node);
        }
        let start = record.require("start").and_then(|start| start.reference(&rooms));
        let doors = read_doors(&record, &rooms)?;
        if rooms.is_empty() {
            return None;
        }
        let Some(map) = Self::new(rooms, positions, doors, start.unwrap_or(RoomId::new(0))) else {
            record.node.error(
                "the doors are too tangled: walks on this map would pass the limit of 200 million steps to solve",
            );
            return None;
        };
        if let Some(start) = start {
            for room in map.rooms.ids().filter(|room| map.distances(start)[room.index()] == UNREACHABLE) {
                let (name, start) = (map.rooms.name(room), map.rooms.name(start));
                declarations[room.index()]
                    .error(format_args!("room {name:?} cannot be reached from the start, {start:?}"));
            }
        }
        Some(map)
    }
}

fn read_position(node: Node) -> Option<(i32, i32)> {
    let (x, y) = node.pair()?;
    x.whole(-MAX_COORDINATE..=MAX_COORDINATE).zip(y.whole(-MAX_COORDINATE..=MAX_COORDINATE))
}

fn read_doors(record: &Record, rooms: &Names<RoomId>) -> Option<Vec<Door>> {
    let (mut doors, mut ways) = (Vec::new(), HashSet::new());
    for (list, one_way) in [(record.require("doors"), false), (record.get("one_way"), true)] {
        let Some(list) = list else { continue };
        for node in list.list_of_at_most(MAX_DOORS, "doors")? {
            let Some((from, to)) = node.pair().and_then(|(from, to)| from.reference(rooms).zip(to.reference(rooms)))
            else {
                continue;
            };
            if from == to {
                node.error(format_args!("this door leads from {:?} to itself", rooms.name(from)));
            } else if ways.insert((from, to)) {
                ways.extend((!one_way).then_some((to, from)));
                doors.push(Door { from, to, one_way });
            } else {
                node.warn(format_args!(
                    "the door from {:?} to {:?} is listed twice, and counts once",
                    rooms.name(from),
                    rooms.name(to)
                ));
            }
        }
    }
    Some(doors)
}
