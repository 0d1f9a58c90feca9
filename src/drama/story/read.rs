//! The story file.

use std::path::Path;

use super::read_actions::read_actions;
use super::read_points::{Rooms, read_points};
use super::{Condition, Lock, PointId, Story, Structure, checks, dead_ends};
use crate::content::{Diagnostic, Diagnostics, Disk, Document, Node, Record, Sources};
use crate::drama::features::Evaluation;
use crate::drama::players::PlayerKind;
use crate::ids::{Id, Names};
use crate::map::{Map, RoomId};

/// The most plot points that a story may have.
pub const MAX_PLOT_POINTS: usize = 10_000;
/// The most actions that a story may have.
pub const MAX_ACTIONS: usize = 50_000;

const FIELDS: &[&str] =
    &["name", "map", "plot_points", "actions", "locks", "evaluation", "player", "lost_after", "variety", "game"];

impl Story {
    /// Reads a story and its map from disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::load(path, &Disk)
    }

    /// Reads a story and its map from `sources`.
    pub fn load(path: impl AsRef<Path>, sources: &dyn Sources) -> Result<Self, Diagnostics> {
        read_file(path.as_ref(), sources, false).map(|(story, _)| story)
    }

    /// Like [`Self::load`], but also gives the warnings.
    pub fn load_with_warnings(
        path: impl AsRef<Path>,
        sources: &dyn Sources,
    ) -> Result<(Self, Diagnostics), Diagnostics> {
        read_file(path.as_ref(), sources, false)
    }

    /// Like [`Self::load_with_warnings`], but also searches for ways in which the player can lose every ending.
    pub fn check(path: impl AsRef<Path>, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        read_file(path.as_ref(), sources, true)
    }
}

fn read_file(path: &Path, sources: &dyn Sources, seek_dead_ends: bool) -> Result<(Story, Diagnostics), Diagnostics> {
    let document = Document::open(path, sources)?;
    let mut of_map = Diagnostics::default();
    let story = document.root().record("Story", FIELDS).and_then(|record| {
        let map = record.get("map").map(|node| read_map(node, &document, sources, &mut of_map.0));
        let (story, declarations) = read_story(&record, map, &document)?;
        checks::check(&story, record.get("plot_points")?, &declarations, !of_map.has_errors());
        if seek_dead_ends && !document.has_errors() && !of_map.has_errors() {
            dead_ends::report(&story, record.node, &declarations);
        }
        Some(story)
    });
    document.finish(story, of_map.0)
}

fn read_map(node: Node, story: &Document, sources: &dyn Sources, diagnostics: &mut Vec<Diagnostic>) -> Option<Map> {
    let document = Document::read(&story.beside(&node.text()?), sources).map_err(|message| node.error(message)).ok()?;
    let map = Map::read(&document);
    diagnostics.extend(document.take_diagnostics());
    map
}

/// `map` is `Some(None)` where the story names a map that could not be read.
fn read_story<'a>(
    record: &Record<'a>,
    map: Option<Option<Map>>,
    document: &Document,
) -> Option<(Story, Vec<Node<'a>>)> {
    let names_a_map = map.is_some();
    let map = map.flatten();
    let mut rooms = match &map {
        Some(map) => Rooms::OnMap(map.rooms()),
        None => Rooms::free(names_a_map),
    };
    let plot = read_points(record.require("plot_points")?.list_of_at_most(MAX_PLOT_POINTS, "plot points")?, &mut rooms);
    let actions = record.require("actions").and_then(|list| list.list_of_at_most(MAX_ACTIONS, "actions"));
    let (action_names, actions) = read_actions(actions.unwrap_or_default(), &plot.names);
    let has_map = map.is_some();
    let map = match rooms {
        Rooms::Free { names, .. } => {
            let positions = vec![(0, 0); names.len()];
            Map::new(names, positions, Vec::new(), RoomId::new(0))?
        }
        Rooms::OnMap(_) => map?,
    };
    let locks = match record.get("locks") {
        Some(locks) if has_map => read_locks(locks, &map, &plot.names),
        Some(locks) if !names_a_map => {
            locks.error("a story with locks needs a map");
            Vec::new()
        }
        _ => Vec::new(),
    };
    let mut story = Story {
        name: record.require("name").and_then(Node::text).unwrap_or_default(),
        structure: Structure::of(&plot.points, &actions, &locks, &map),
        evaluation: Evaluation::read(record.require("evaluation"), &plot.points, names_a_map),
        player: record.get("player").and_then(PlayerKind::read).unwrap_or_default(),
        lost_after: record.get("lost_after").and_then(|doors| doors.whole(1..=1_000_000)).map(|doors| doors as u32),
        variety: record.get("variety").and_then(Node::fraction).unwrap_or(0.0),
        game_file: record.text("game").map(|file| document.beside(&file)),
        map,
        has_map,
        point_names: plot.names,
        points: plot.points,
        action_names,
        actions,
        thoughts: plot.thoughts,
        locations: plot.locations,
        locks,
        fingerprint: 0,
    };
    story.seal();
    Some((story, plot.declarations))
}

fn read_locks(list: Node, map: &Map, points: &Names<PointId>) -> Vec<Lock> {
    let mut is_locked = vec![false; map.doors().len()];
    let read_lock = |node: Node| {
        let record = node.record("Lock", &["door", "open_when"])?;
        let open_when = record.require("open_when").map(|condition| Condition::read(condition, points));
        let named = record.require("door")?;
        let (from, to) = named.pair()?;
        let (from, to) = from.reference(map.rooms()).zip(to.reference(map.rooms()))?;
        let door_between = |from, to| map.exits(from).iter().find(|&&(room, _)| room == to).map(|&(_, door)| door);
        let Some(door) = door_between(from, to).or_else(|| door_between(to, from)) else {
            named.error(format_args!(
                "the map has no door between {:?} and {:?}",
                map.rooms().name(from),
                map.rooms().name(to)
            ));
            return None;
        };
        if std::mem::replace(&mut is_locked[door.index()], true) {
            named.error("this door already has a lock; join the conditions with \"and\" or \"or\"");
        }
        Some(Lock { door, open_when: open_when? })
    };
    list.list().into_iter().filter_map(read_lock).collect()
}
