//! A conversation's happenings as JSON, by name.

use std::time::Duration;

use serde_json::{Value, json};

use crate::conversation::{Happening, LineId, Scene, What};

#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub &'a Scene);

impl Json<'_> {
    pub fn millis(time: Duration) -> Value {
        (time.as_millis() as u64).into()
    }

    /// All that a game needs to show a line, and some more fields.
    pub fn line(self, id: LineId, more: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
        let (scene, line) = (self.0, self.0.line(id));
        let own = [
            ("line", scene.lines().name(id)),
            ("actor", scene.actors().name(line.actor)),
            ("topic", scene.topics().name(line.topic)),
            ("text", &line.text),
        ];
        own.into_iter().map(|(key, text)| (key, text.into())).chain(more).collect()
    }

    pub fn happenings(self, happenings: &[Happening]) -> Value {
        let happening = |happening: &Happening| {
            let (kind, mut fields) = self.what(happening.what);
            let first = [("at".to_owned(), Self::millis(happening.at)), ("kind".to_owned(), kind.into())];
            first.into_iter().chain(fields.as_object_mut().into_iter().flat_map(std::mem::take)).collect::<Value>()
        };
        happenings.iter().map(happening).collect()
    }

    fn what(self, what: What) -> (&'static str, Value) {
        let (scene, story) = (self.0, self.0.story());
        let (lines, actors, events) = (scene.lines(), scene.actors(), scene.events());
        match what {
            What::Began(line, length) => ("began", self.line(line, [("ms", Self::millis(length))])),
            What::Heard(line) => ("heard", json!({ "line": lines.name(line) })),
            What::Finished(line) => ("finished", json!({ "line": lines.name(line) })),
            What::CutOff { line, by, spoken } => {
                ("cut_off", json!({ "line": lines.name(line), "by": actors.name(by), "spoken": spoken }))
            }
            What::FauxPas { kind, by, against, provoked } => (
                "faux_pas",
                json!({ "how": kind, "by": actors.name(by), "against": actors.name(against), "provoked": provoked }),
            ),
            What::Event(event) => ("event", json!({ "event": events.name(event) })),
            What::Stage(topic, stage) => ("stage", json!({ "topic": scene.topics().name(topic), "stage": stage })),
            What::PlayersTurn => ("players_turn", json!({})),
            What::TalkedOut => ("talked_out", json!({})),
            What::Ended(event) => ("ended", json!({ "ending": events.name(event), "text": scene.epilogue(event) })),
            What::PlotPoint(point) => ("plot_point", json!({ "plot_point": story.map(|it| it.points().name(point)) })),
            What::Move(action) => {
                let text = story.and_then(|story| story.action(action).text.as_ref());
                ("move", json!({ "move": story.map(|story| story.actions().name(action)), "text": text }))
            }
        }
    }
}
