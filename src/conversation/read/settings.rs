//! The optional RON file beside a sheet.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::content::{Diagnostic, Document, Node, Record, Sources};
use crate::conversation::scene::{PACES, STRONGEST, Stirring};
use crate::conversation::{EventId, FauxPas, Roster, Scene};
use crate::drama::Story;
use crate::ids::Id;

pub(super) const FIELDS: &[&str] = &[
    "name",
    "introduction",
    "sheet",
    "topics",
    "story",
    "player",
    "opening",
    "actors",
    "endings",
    "manners",
    "pace",
    "turn_by_turn",
    "separate_depth",
    "characters_a_second",
    "wait",
    "pause",
    "decay",
    "stale_after",
    "sway",
    "whim",
];

pub(super) fn read(record: &Record, scene: &mut Scene) {
    record.text("name").into_iter().for_each(|name| scene.name = name);
    scene.introduction = record.text("introduction");
    scene.player = record.get("player").map_or(scene.player, |node| find(node, &scene.actor_names));
    if let Some(list) = record.get("opening") {
        scene.opening = list.list().into_iter().filter_map(|node| find(node, &scene.topic_names)).collect();
    }
    record.list("actors").into_iter().for_each(|node| _ = read_actor(node, scene));
    if scene.opening.is_empty() && scene.actors.iter().all(|actor| actor.opening.is_empty()) {
        record.get("opening").into_iter().for_each(|list| list.error("at least one topic must be open at the start"));
    }
    record.list("endings").into_iter().for_each(|node| _ = read_ending(node, scene));
    record.get("manners").into_iter().for_each(|node| _ = read_manners(node, scene));

    let rules = &mut scene.rules;
    (rules.turn_by_turn, rules.separate_depth) = (record.flag("turn_by_turn"), record.flag("separate_depth"));
    for (field, value, range) in [
        ("pace", &mut rules.pace, PACES),
        ("characters_a_second", &mut rules.characters_a_second, 1.0..=1000.0),
        ("wait", &mut rules.wait, 0.0..=600.0),
        ("pause", &mut rules.pause, 0.0..=600.0),
        ("decay", &mut rules.decay, 0.0..=1.0),
        ("sway", &mut rules.sway, 0.0..=100.0),
        ("whim", &mut rules.whim, 0.0..=100.0),
    ] {
        *value = record.get(field).and_then(|node| within(node, range)).unwrap_or(*value);
    }
    let stale_after = record.get("stale_after").and_then(|node| node.whole(1..=1_000_000));
    rules.stale_after = stale_after.map_or(rules.stale_after, |lines| lines as u32);
}

fn find<I: Id>(node: Node, roster: &Roster<I>) -> Option<I> {
    let name = node.text()?;
    roster.get(&name).or_else(|| node.resolve(&name, roster))
}

fn within(node: Node, range: RangeInclusive<f64>) -> Option<f64> {
    node.number_where(&format!("from {} to {}", range.start(), range.end()), |number| range.contains(&number))
}

fn read_levels(list: Node, scene: &Scene) -> Stirring {
    let level = |(name, level)| find(name, &scene.emotion_names).zip(within(level, -STRONGEST..=STRONGEST));
    list.list().into_iter().filter_map(Node::pair).filter_map(level).collect()
}

fn read_actor(node: Node, scene: &mut Scene) -> Option<()> {
    let record = node.record("Actor", &["id", "emotions", "opening"])?;
    let emotions = record.get("emotions").map(|list| read_levels(list, scene)).unwrap_or_default();
    let opening = record.list("opening").into_iter().filter_map(|node| find(node, &scene.topic_names));
    let actor = &mut scene.actors[find(record.require("id")?, &scene.actor_names)?.index()];
    actor.emotions.extend(emotions);
    actor.opening.extend(opening);
    Some(())
}

/// An event's name, or a record with the text to show.
fn read_ending(node: Node, scene: &mut Scene) -> Option<()> {
    let (name, text) = match node.parse::<ron::Value>("an event, or (event: ..., text: ...)")? {
        ron::Value::String(_) => (node, None),
        _ => node.record("Ending", &["event", "text"]).and_then(|it| Some((it.require("event")?, it.text("text"))))?,
    };
    let event = find(name, &scene.event_names)?;
    if scene.endings().any(|earlier| earlier == event) {
        name.error("this ending is listed twice");
    }
    scene.endings.push((event, text));
    Some(())
}

fn read_manners(node: Node, scene: &mut Scene) -> Option<()> {
    let record = node.record("Manners", &["interrupted", "ignored", "evaded", "answered"])?;
    for kind in FauxPas::ALL {
        if let Some(list) = record.get(kind.name()) {
            scene.rules.offence[kind as usize] = read_levels(list, scene);
        }
    }
    scene.rules.answered = read_levels(record.get("answered")?, scene);
    Some(())
}

/// The drama manager's story, and the event of each of its plot points.
pub(super) fn read_story(
    document: &Document,
    record: &Record,
    scene: &Scene,
    sources: &dyn Sources,
    found: &mut Vec<Diagnostic>,
) -> Option<(Arc<Story>, Vec<EventId>)> {
    let node = record.get("story")?;
    let story = Story::load(document.beside(&node.text()?), sources).map_err(|faults| found.extend(faults.0)).ok()?;
    let event_of = |point: &str| {
        let event = scene.event_names.find(point);
        event.map_err(|unknown| node.error(format_args!("a plot point must be a line's event: {unknown}"))).ok()
    };
    let events: Vec<_> = story.points().names().map(event_of).collect();
    Some((Arc::new(story), events.into_iter().collect::<Option<_>>()?))
}
