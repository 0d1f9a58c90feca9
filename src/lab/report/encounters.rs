//! An adventure's playtest as one HTML page.

use serde::Serialize;

use super::charts::Intervals;
use super::page::render;
use crate::encounters::{Adventure, SceneId};
use crate::lab::encounters::{ConditionResult, PlaytestResult};

/// Short enough for a chart.
const LABELS: [&str; 3] = ["adaptive", "fixed", "fixed, default"];

#[derive(Serialize)]
struct Page<'a> {
    result: &'a PlaytestResult,
    styles: Vec<&'a str>,
    taken: Intervals,
    hinted: Intervals,
    /// Scenes are each an id and a name.
    phases: Vec<(&'a str, Vec<(&'a str, &'a str)>)>,
    endings: Vec<(&'a str, &'a str)>,
}

impl PlaytestResult {
    /// The result of playtesting `adventure`, as a page that needs no other file.
    pub fn html(&self, adventure: &Adventure) -> String {
        let text = |line| adventure.script().source(line);
        let named = |ids: &[SceneId]| {
            ids.iter().map(|&id| (adventure.scenes().name(id), text(adventure.scene(id).title))).collect()
        };
        let chart = |figure: fn(&ConditionResult) -> _| {
            Intervals::of(&LABELS.into_iter().zip(self.conditions.iter().map(figure)).collect::<Vec<_>>(), None)
        };
        let phases = adventure.phases().ids().map(|id| adventure.phase(id));
        let page = Page {
            result: self,
            styles: adventure.styles().ids().map(|id| text(adventure.style_title(id))).collect(),
            taken: chart(|condition| condition.fit),
            hinted: chart(|condition| condition.hinted_fit),
            phases: phases.map(|phase| (text(phase.title), named(&phase.encounters))).collect(),
            endings: named(adventure.endings()),
        };
        render(include_str!("templates/encounters.html"), &page)
    }
}
