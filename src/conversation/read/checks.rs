//! Warnings about lines that load but would never be said.

use crate::conversation::sheet::{Column, Header, Row};
use crate::conversation::talk::REACH;
use crate::conversation::{Line, Scene, Stage};
use crate::ids::{Id, UnknownName};

/// The distance of a line shrinks by at most this, when its topic has all the attention.
const LEAST_STRETCH: f64 = 0.5;

pub(super) fn warn_of_unsayable(header: &Header, rows: &[&Row], scene: &Scene) {
    let mut of_topic: Vec<Vec<(&Line, &Row)>> = vec![Vec::new(); scene.topics.len()];
    let lines = scene.lines.iter().zip(rows.iter().copied());
    lines.filter(|(line, _)| !line.is_protest()).for_each(|pair| of_topic[pair.0.topic.index()].push(pair));
    let is_brought_up = brought_up(scene, &of_topic);
    for (topic, lines) in scene.topic_names.ids().zip(&of_topic) {
        let Some(&(_, first)) = lines.first().filter(|_| !header.sheet.is_full()) else { continue };
        let name = scene.topic_names.name(topic);
        if !is_brought_up[topic.index()] {
            let message = "is not an opening topic, and no tangent leads to it; only the game can bring it up";
            header.cell(first, Column::Topic).warn(format_args!("{name:?} {message}"));
        }
        let can_begin = |line: &Line| Stage::Orientation.admits(line.stage) && LEAST_STRETCH * line.complexity < REACH;
        if !lines.iter().any(|(line, _)| can_begin(line) || !line.answers.is_empty()) {
            let message = "has no line to begin with: one of Orientation or Complication, with a Complexity near 5";
            header.cell(first, Column::Stage).warn(format_args!("{name:?} {message}"));
        }
    }
    for cell in rows.iter().filter_map(|row| header.cell(row, Column::Event).filled()) {
        if scene.topic_names.get(cell.text).is_some_and(|topic| !is_brought_up[topic.index()]) {
            cell.warn("this event is named as a topic that nothing brings up; is it meant for Tangents?");
        }
    }
    warn_of_misspelt_actors(header, rows, scene);
}

/// By topic: whether tangents lead to it from the opening, or the director can open it.
fn brought_up(scene: &Scene, of_topic: &[Vec<(&Line, &Row)>]) -> Vec<bool> {
    let own = scene.actors.iter().flat_map(|actor| &actor.opening);
    let by_protest = scene.lines.iter().filter(|line| line.is_protest()).flat_map(|line| &line.tangents);
    let mut pending: Vec<_> = scene.opening.iter().chain(own).chain(by_protest).copied().collect();
    if let Some(story) = scene.story() {
        let effects = story.actions().ids().flat_map(|action| &story.action(action).effects);
        pending.extend(effects.flat_map(|effect| scene.lines_of(effect.point())).map(|line| scene.line(line).topic));
    }
    let mut is_reached = vec![false; of_topic.len()];
    while let Some(topic) = pending.pop() {
        if !std::mem::replace(&mut is_reached[topic.index()], true) {
            pending.extend(of_topic[topic.index()].iter().flat_map(|(line, _)| &line.tangents));
        }
    }
    is_reached
}

/// A slip in a name makes a new actor, who would join in the talk.
fn warn_of_misspelt_actors(header: &Header, rows: &[&Row], scene: &Scene) {
    let mut mentions = vec![Vec::new(); scene.actors.len()];
    for (line, row) in scene.lines.iter().zip(rows) {
        mentions[line.actor.index()].extend(header.cell(row, Column::Actor).filled());
    }
    let usual = || scene.actor_names.names().zip(&mentions).filter(|(_, cells)| cells.len() > 2).map(|(name, _)| name);
    for cells in &mentions {
        let [cell] = cells[..] else { continue };
        let unknown = UnknownName::among("actor", cell.text, usual());
        if let Some(nearest) = unknown.nearest.filter(|_| !cell.text.ends_with(char::is_numeric)) {
            cell.warn(format_args!("the actor {:?} is named only here; did you mean {nearest:?}?", unknown.name));
        }
    }
}
