//! Reading the plot points, and the drama manager's story that they make.

use super::game::{Plot, PlotPoint, Telling};
use super::read::{GameReader, scope_with};
use crate::content::{Memory, Node, Parts, Record, Severity};
use crate::drama::strategies::{ACTIVE_POINTS, Heuristics};
use crate::drama::{Story, ThoughtId};
use crate::ids::{Id, Names};
use crate::rules::ObjectId;
use crate::social::World;

pub(super) const POINT_FIELDS: [&str; 14] = [
    "name",
    "pronouns",
    "words",
    "storylines",
    "requires",
    "motivated_by",
    "sets_up",
    "roles",
    "when",
    "mentions",
    "optional",
    "ending",
    "changes",
    "told",
];
const USUAL_PAUSE: i32 = 6;
/// The lines of the story's text before its first plot point.
const STORY_HEADING: usize = 1;

impl<'a> GameReader<'a> {
    /// The plot, and where each point is declared.
    pub(super) fn read_plot(&mut self, parts: &Parts) -> Option<(Plot, Vec<Node<'a>>)> {
        let records = self.world.take_added();
        let (mut storylines, mut entries, mut points) = (Names::<ThoughtId>::new("storyline"), Vec::new(), Vec::new());
        for (object, record) in &records {
            let id = self.world.vocabulary.objects().name(*object).to_owned();
            let texts = |field| record.list(field).into_iter().filter_map(Node::text).collect::<Vec<_>>();
            let (lines, title) = (texts("storylines"), self.world.script.name(*object, &Default::default()).to_owned());
            let thought = lines.first().map(|line| format!("thought: {line:?}, ")).unwrap_or_default();
            let links =
                ["requires", "motivated_by", "sets_up"].map(|field| format!("{field}: {:?}", texts(field))).join(", ");
            let entry = format!(
                "(id: {id:?}, text: {title:?}, {thought}{links}, optional: {}, ending: {}),\n",
                record.flag("optional"),
                record.flag("ending")
            );
            entries.push((entry, format!("(id: {id:?}, effect: Cause({id:?}), manipulation: 0),")));
            points.push(self.read_point(
                *object,
                &id,
                record,
                lines.iter().map(|line| storylines.intern(line).index()).collect(),
            ));
        }
        let declarations: Vec<_> = records.iter().map(|(_, record)| record.node).collect();
        let story = self.read_story(entries, parts, &declarations)?;

        let settings = parts.get("plot").and_then(|node| {
            node.record("Plot", &["active", "pause", "cohesion", "mixing", "concentration", "lookahead"])
        });
        let (field, usual) = (|name| settings.as_ref()?.get(name), Heuristics::default());
        let span = |node: Node| node.pair().and_then(|(start, end)| start.not_negative().zip(end.not_negative()));
        let plot = Plot {
            depths: Heuristics::depths(&story),
            story: story.into(),
            points,
            heuristics: Heuristics {
                cohesion: field("cohesion").and_then(Node::not_negative).unwrap_or(usual.cohesion),
                mixing: field("mixing").and_then(span).unwrap_or(usual.mixing),
                concentration: field("concentration").and_then(span).unwrap_or(usual.concentration),
            },
            active: field("active")
                .and_then(|node| node.whole(1..=1_000_000))
                .map_or(ACTIVE_POINTS, |active| active as usize),
            pause: field("pause").and_then(|node| node.whole(0..=1_000_000)).unwrap_or(USUAL_PAUSE) as u64,
            looks_ahead: field("lookahead").and_then(Node::flag).unwrap_or(false),
        };
        Some((plot, declarations))
    }

    fn read_point(&mut self, object: ObjectId, id: &str, record: &Record, storylines: Vec<usize>) -> PlotPoint {
        let with_speaker = scope_with(&["speaker"]);
        let telling = |(index, node): (usize, Node)| {
            let record = node.record("Telling", &["by", "moods", "lines"])?;
            Some(Telling {
                by: record.list("by").into_iter().filter_map(|node| self.character(node)).collect(),
                moods: record
                    .require("moods")?
                    .list()
                    .into_iter()
                    .filter_map(|node| node.reference(self.world.script.moods()))
                    .collect(),
                dialogue: self.dialogue(&format!("plot.{id}.{}", index + 1), record.get("lines"), &with_speaker),
            })
        };
        let told = record.list("told").into_iter().enumerate().filter_map(telling).collect();
        let changes = crate::rules::Draft::new(&with_speaker).changes(record.get("changes"), &self.world.vocabulary);
        PlotPoint {
            object,
            storylines,
            when: self.condition(record, &scope_with(&[]), "").0,
            mentions: self.mentions(record),
            changes,
            told,
        }
    }

    /// The story's own reader checks the links. With a point on each line, its faults lead back to our declarations.
    fn read_story(&self, entries: Vec<(String, String)>, parts: &Parts, declarations: &[Node]) -> Option<Story> {
        let (points, actions): (String, String) = entries.into_iter().unzip();
        let name = parts.each("name").next().filter(|name| name.is_text()).and_then(Node::text).unwrap_or_default();
        let text = format!(
            "Story(name: {name:?}, plot_points: [\n{points}], actions: [{actions}], evaluation: (motivation: 1, thought_flow: 1, manipulation: 1))"
        );
        let (story, diagnostics) = Story::check("plot", &Memory::default().with("plot", text))
            .map_or_else(|faults| (None, faults), |(story, warnings)| (Some(story), warnings));
        for fault in diagnostics.0 {
            let place = fault
                .line
                .checked_sub(STORY_HEADING + 1)
                .and_then(|index| declarations.get(index).copied())
                .unwrap_or(parts.root());
            match fault.severity {
                Severity::Error => place.error(fault.message),
                Severity::Warning if self.world.lints => place.warn(fault.message),
                Severity::Warning => {}
            }
        }
        story
    }
}

impl Plot {
    /// A point that cannot be told holds its place among the active ones for good.
    pub(super) fn lint(&self, declarations: &[Node], world: &World, player: ObjectId) {
        let slots: Vec<_> = world.effects().ids().flat_map(|effect| world.effect(effect).dialogue.slots()).collect();
        for (point, declaration) in self.points.iter().zip(declarations) {
            if !point
                .told
                .iter()
                .any(|telling| telling.by != [player] && telling.moods.iter().any(|mood| slots.contains(mood)))
            {
                declaration.warn(
                    "this plot point can never be revealed: no move has a slot in a mood in which someone tells it",
                );
            }
        }
    }
}
