//! The sheet of topics and their parents.

use super::excess;
use crate::conversation::Scene;
use crate::conversation::sheet::{Column, Header};
use crate::ids::Id;

const MAX_LEVELS: usize = 32;

pub(super) fn read(mut header: Header, scene: &mut Scene) {
    if !header.check(&[Column::Topic, Column::Parent]) {
        return;
    }
    let mut parents = Vec::new();
    for row in header.rows() {
        let (name, parent) = (header.cell(row, Column::Topic), header.cell(row, Column::Parent).filled());
        match (name.filled(), parent) {
            (Some(name), _) if scene.topic_names.get(name.text).is_some() => {
                name.warn(format_args!("the topic {:?} is listed already; this row is left out", name.text));
            }
            (Some(name), _) => parents.push((scene.declare_topic(name.text), parent)),
            (None, Some(_)) => name.warn("this parent has no topic beside it, and is left out"),
            (None, None) => {}
        }
        if let Some(excess) = excess(scene) {
            return name.error(format_args!("the scene has {excess}"));
        }
    }
    for &(topic, cell) in &parents {
        let Some(cell) = cell else { continue };
        let parent = scene.topic_names.get(cell.text).unwrap_or_else(|| {
            if !header.sheet.is_full()
                && let Err(unknown) = scene.topic_names.find(cell.text)
            {
                cell.warn(format_args!("this parent is not listed, and is taken as a new topic: {unknown}"));
            }
            scene.declare_topic(cell.text)
        });
        scene.topics[topic.index()].parent = Some(parent);
    }
    for (topic, cell) in parents {
        let ancestors = || scene.lineage(topic).skip(1).take(MAX_LEVELS);
        let message = match () {
            () if ancestors().any(|(ancestor, _)| ancestor == topic) => "this makes the topic its own ancestor".into(),
            () if ancestors().count() == MAX_LEVELS => {
                format!("topics are nested past the limit of {MAX_LEVELS} levels")
            }
            () => continue,
        };
        cell.into_iter().for_each(|cell| cell.error(&message));
        scene.topics[topic.index()].parent = None;
    }
}
