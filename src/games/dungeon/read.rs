//! The game file that a story names, with defaults for all that it leaves out.

use super::{Part, Refinement, Role};
use crate::content::{Diagnostics, Document, Node, Record, Sources};
use crate::drama::PointId;
use crate::ids::Names;
use crate::{Id, Story};

const PART_FIELDS: &[&str] = &["id", "role", "name", "glyph", "reveals", "waiting", "consolation", "health", "throws"];

pub(super) struct GameFile {
    pub intro: Option<String>,
    pub parts: Vec<Part>,
    /// By action, where the file chooses one.
    pub refinements: Vec<Option<Refinement>>,
}

pub(super) fn game_file(story: &Story, sources: &dyn Sources) -> Result<(GameFile, Diagnostics), Diagnostics> {
    let Some(path) = story.game_file() else { return Ok((read(story, None), Diagnostics::default())) };
    let document = Document::open(path, sources)?;
    let root = document.root().record("Dungeon", &["intro", "plot_points", "actions"]);
    document.finish(Some(read(story, root.as_ref())), Vec::new())
}

fn read(story: &Story, root: Option<&Record>) -> GameFile {
    let list = |field| root.map(|root| root.list(field)).unwrap_or_default();
    let parts = read_parts(story, &by_id(list("plot_points"), "PlotPoint", PART_FIELDS, story.points()));
    let actions = by_id(list("actions"), "Action", &["id", "refinement"], story.actions());
    let refinement = |(action, record): (_, Option<Record>)| {
        let node = record?.require("refinement")?;
        let chosen: Refinement =
            node.parse("NextRoom, Drop, Call, Chase, Talk, Gift, Loot, Hide, Lock, Sleep or Restore")?;
        let effects = &story.action(action).effects;
        if !effects.iter().any(|&effect| chosen.suits(effect, parts[effect.point().index()].role)) {
            let (verb, point) = (effects[0].verb(), effects[0].point());
            let (name, role) = (story.points().name(point), parts[point.index()].role);
            node.error(format_args!("{chosen:?} cannot {verb} {name:?}, whose role is {role:?}"));
        }
        Some(chosen)
    };
    let refinements = story.actions().ids().zip(actions).map(refinement).collect();
    GameFile { intro: root.and_then(|root| root.text("intro")), parts, refinements }
}

/// Each entry in the place of the name that its `id` gives.
fn by_id<'a, I: Id>(
    entries: Vec<Node<'a>>,
    kind: &'static str,
    fields: &[&'static str],
    names: &Names<I>,
) -> Vec<Option<Record<'a>>> {
    let mut records: Vec<_> = names.ids().map(|_| None).collect();
    for record in entries.into_iter().filter_map(|entry| entry.record(kind, fields)) {
        let Some(id) = record.require("id").and_then(|id| id.reference(names)) else { continue };
        match &mut records[id.index()] {
            Some(_) => record.node.error(format_args!("{:?} is described twice", names.name(id))),
            free => *free = Some(record),
        }
    }
    records
}

fn read_parts(story: &Story, records: &[Option<Record>]) -> Vec<Part> {
    let points = story.points().ids();
    let mut guards_something = vec![false; records.len()];
    let mut leads_to: Vec<_> = points.clone().map(|point| story.point(point).sets_up.clone()).collect();
    for id in points.clone() {
        let point = story.point(id);
        for &guard in &point.unlocked_by {
            guards_something[guard.index()] |= story.point(guard).room == point.room;
        }
        point.motivated_by.iter().for_each(|motive| leads_to[motive.index()].push(id));
    }
    let role = |(point, record): (PointId, &Option<Record>)| {
        let written =
            record.as_ref().and_then(|record| record.get("role")?.parse("Note, Item, Boss, Prisoner or Stairs"));
        written.unwrap_or_else(|| Part::usual_role(story, point, guards_something[point.index()]))
    };
    let roles: Vec<Role> = points.clone().zip(records).map(role).collect();
    let part = |((point, record), mut reveals): ((PointId, &Option<Record>), Vec<_>)| {
        // What is on the player's map can no longer be moved or hidden, so by default only fixtures are put there.
        reveals.retain(|other: &PointId| !roles[other.index()].is_portable());
        let usual = Part { reveals, ..Part::usual(story, point, roles[point.index()]) };
        match record {
            Some(record) => read_part(story, record, usual),
            None => usual,
        }
    };
    points.zip(records).zip(leads_to).map(part).collect()
}

fn read_part(story: &Story, record: &Record, usual: Part) -> Part {
    for node in ["health", "throws", "consolation"].into_iter().filter_map(|field| record.get(field)) {
        if usual.role != Role::Boss {
            node.warn(format_args!("only a Boss uses this field, and the role here is {:?}", usual.role));
        }
    }
    let points = |list: Node| list.list().into_iter().filter_map(|point| point.reference(story.points())).collect();
    Part {
        role: usual.role,
        name: record.text("name").unwrap_or(usual.name),
        glyph: record.get("glyph").and_then(read_glyph).unwrap_or(usual.glyph),
        reveals: record.get("reveals").map_or(usual.reveals, points),
        waiting: record.text("waiting"),
        consolation: record.text("consolation"),
        health: record
            .get("health")
            .and_then(|health| health.whole(1..=99))
            .map_or(usual.health, |health| health as u8),
        throws: record.get("throws").and_then(Node::flag).unwrap_or(usual.throws),
    }
}

fn read_glyph(node: Node) -> Option<char> {
    match *node.text()?.as_bytes() {
        [glyph] if glyph.is_ascii_graphic() => Some(glyph.into()),
        _ => {
            node.error("a glyph is one ASCII letter, digit or sign");
            None
        }
    }
}
