//! The cells that name other things: Tangents, Answers and Needs.

use super::cells::Values;
use crate::conversation::sheet::{Cell, Column, Header, Row};
use crate::conversation::{FauxPas, Need, Scene, TopicId};
use crate::ids::UnknownName;

const MOST_COMPARED: usize = 5_000;

/// The search for the nearest match is slow, so it is made only while its result can be shown.
fn unknown<'a>(header: &Header, kind: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> UnknownName {
    UnknownName::among(kind, name, known.take(if header.sheet.is_full() { 0 } else { MOST_COMPARED }))
}

pub(super) fn tangents(values: Values, cell: Cell) -> Vec<TopicId> {
    let (topics, mut tangents) = (&values.scene.topic_names, Vec::new());
    for item in cell.items(';') {
        let by_commas = || item.items(',').map(|part| topics.get(part.text)).collect::<Option<Vec<_>>>();
        match topics.get(item.text).map(|topic| vec![topic]).or_else(by_commas) {
            Some(named) => tangents.extend(named),
            None => {
                let unknown = unknown(values.header, "topic", item.text, topics.names());
                let hint = values.astray(item).filter(|_| unknown.nearest.is_none()).unwrap_or_default();
                item.warn(format_args!("this tangent is left out: {unknown}{hint}"));
            }
        }
    }
    tangents.sort_unstable();
    tangents.dedup();
    tangents
}

/// Answers and Needs, once every line and event has its name.
pub(super) fn read(header: &Header, rows: &[&Row], scene: &mut Scene) {
    for (index, row) in rows.iter().enumerate() {
        let needs = header.cell(row, Column::Needs).items(';').filter_map(|item| need(header, item, scene)).collect();
        let line = &mut scene.lines[index];
        line.needs = needs;
        for item in header.cell(row, Column::Answers).items(';') {
            let faux_pas = FauxPas::ALL.into_iter().find(|kind| item.text.eq_ignore_ascii_case(kind.name()));
            match (scene.line_names.get(item.text), faux_pas) {
                (Some(prompt), _) if line.answers.contains(&prompt) => {}
                (Some(prompt), _) => line.answers.push(prompt),
                (None, Some(kind)) => line.protests.push(kind),
                (None, None) => {
                    let known = scene.line_names.names().chain(FauxPas::ALL.map(FauxPas::name));
                    item.error(unknown(header, "line", item.text, known));
                }
            }
        }
        if line.is_protest() && !line.answers.is_empty() {
            header.cell(row, Column::Answers).error("a line answers either other lines or faux pas, not both");
        }
    }
}

fn need(header: &Header, item: Cell, scene: &Scene) -> Option<Need> {
    if let Some(at) = item.text.find(['<', '>']) {
        return comparison(item, at, scene);
    }
    let negated = item.text.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("not"));
    let (name, wanted) = negated.map_or((item.text, true), |(_, name)| (name, false));
    let event = scene.event_names.get(name).map(|event| Need::Event(event, wanted));
    let need = event.or_else(|| Some(Need::Said(scene.line_names.get(name)?, wanted)));
    if need.is_none() {
        item.error(unknown(header, "event or line", name, scene.event_names.names().chain(scene.line_names.names())));
    }
    need
}

/// `at` is where the sign begins.
fn comparison(item: Cell, at: usize, scene: &Scene) -> Option<Need> {
    let (name, test) = item.text.split_at(at);
    let emotion = scene.emotion_names.find(name.trim()).map_err(|unknown| item.error(unknown)).ok()?;
    let inclusive = test[1..].strip_prefix('=');
    let Some(level) = item.part(inclusive.unwrap_or(&test[1..])).number() else {
        item.error("expected a comparison with a number, such as Anger >= 50");
        return None;
    };
    Some(match (test.starts_with('<'), inclusive.is_some()) {
        (true, true) => Need::Emotion(emotion, f64::MIN, level),
        (true, false) => Need::Emotion(emotion, f64::MIN, level.next_down()),
        (false, true) => Need::Emotion(emotion, level, f64::MAX),
        (false, false) => Need::Emotion(emotion, level.next_up(), f64::MAX),
    })
}
