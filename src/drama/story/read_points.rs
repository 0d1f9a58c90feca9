//! The `plot_points` of a story file.

use hashbrown::HashSet;

use super::{Condition, LocationId, PlotPoint, PointId, ThoughtId};
use crate::content::{Node, Record};
use crate::ids::{Id, Names};
use crate::map::RoomId;

const FIELDS: &[&str] = &[
    "id",
    "room",
    "location",
    "thought",
    "requires",
    "requires_any",
    "when",
    "excludes",
    "unlocked_by",
    "motivated_by",
    "sets_up",
    "ending",
    "optional",
    "tension",
    "text",
];

/// Where the plot points' rooms come from.
pub(super) enum Rooms<'a> {
    OnMap(&'a Names<RoomId>),
    /// With no map to check against, any name is a room.
    Free {
        names: Names<RoomId>,
        required: bool,
    },
}

impl Rooms<'_> {
    pub fn free(required: bool) -> Self {
        let mut names = Names::new("room");
        names.intern("anywhere");
        Self::Free { names, required }
    }

    fn read(&mut self, record: &Record) -> (RoomId, &str) {
        let (room, names) = match self {
            Self::OnMap(names) => (record.require("room").and_then(|room| room.reference(names)), &**names),
            Self::Free { names, required } => {
                let room = if *required { record.require("room") } else { record.get("room") };
                (room.and_then(Node::text).map(|name| names.intern(&name)), &*names)
            }
        };
        let room = room.unwrap_or(RoomId::new(0));
        (room, names.name(room))
    }
}

pub(super) struct Plot<'a> {
    pub names: Names<PointId>,
    pub points: Vec<PlotPoint>,
    pub thoughts: Names<ThoughtId>,
    pub locations: Names<LocationId>,
    pub declarations: Vec<Node<'a>>,
}

pub(super) fn read_points<'a>(nodes: Vec<Node<'a>>, rooms: &mut Rooms) -> Plot<'a> {
    let mut names = Names::new("plot point");
    // Every name first, since a point may name a later one.
    let records: Vec<(Record, Option<PointId>)> = nodes
        .into_iter()
        .filter_map(|node| node.record("PlotPoint", FIELDS))
        .map(|record| {
            let id = record.require("id").and_then(|id| id.declare(&mut names));
            (record, id)
        })
        .collect();
    let (mut thoughts, mut locations) = (Names::new("thought"), Names::new("location"));
    let (mut points, mut declarations, mut exclusions) = (Vec::new(), Vec::new(), Vec::new());
    for (record, id) in &records {
        let list = |field| read_others(record, field, *id, &names);
        let happened = |field| list(field).into_iter().map(Condition::Happened).collect::<Vec<_>>();
        let mut requires = happened("requires");
        requires.extend(Some(happened("requires_any")).filter(|any| !any.is_empty()).map(Condition::Any));
        requires.extend(record.get("when").map(|when| Condition::read(when, &names)));
        let (room, room_name) = rooms.read(record);
        let point = PlotPoint {
            room,
            location: locations.intern(record.text("location").as_deref().unwrap_or(room_name)),
            thought: record.text("thought").map(|thought| thoughts.intern(&thought)),
            requires: Condition::All(requires),
            unlocked_by: list("unlocked_by"),
            motivated_by: list("motivated_by"),
            sets_up: list("sets_up"),
            ending: record.flag("ending"),
            optional: record.flag("optional"),
            tension: record.get("tension").and_then(Node::fraction),
            text: record.text("text"),
        };
        let excludes = list("excludes");
        if let Some(id) = *id {
            exclusions.extend(excludes.into_iter().flat_map(|other| [(id, other), (other, id)]));
            points.push(point);
            declarations.push(record.node);
        }
    }
    exclusions.sort();
    exclusions.dedup();
    for (point, rival) in exclusions {
        if let Condition::All(parts) = &mut points[point.index()].requires {
            parts.push(Condition::NotYet(rival));
        }
    }
    Plot { names, points, thoughts, locations, declarations }
}

fn read_others(record: &Record, field: &str, own_id: Option<PointId>, names: &Names<PointId>) -> Vec<PointId> {
    let mut seen = HashSet::new();
    let read = |node: Node| {
        let other = node.reference(names)?;
        let name = names.name(other);
        if Some(other) == own_id {
            node.error(format_args!("a plot point cannot name itself in {field}; that is the cycle {name} -> {name}"));
        } else if seen.insert(other) {
            return Some(other);
        } else {
            node.warn(format_args!("{name:?} is listed twice in {field}, and counts once"));
        }
        None
    };
    record.list(field).into_iter().filter_map(read).collect()
}
