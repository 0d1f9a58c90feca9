//! An exchange of lines, with slots for what a game master has to add.

use super::{LineId, MoodId, Script};
use crate::content::Node;
use crate::rules::{Scope, Term, Vocabulary};

/// One step of a dialogue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beat {
    /// A line. With no speaker it is narration.
    Say(Option<Term>, LineId),
    /// A place where something could be revealed in this mood.
    Slot(MoodId),
}

/// Beats in order.
#[derive(Clone, Debug, Default)]
pub struct Dialogue(pub Vec<Beat>);

impl Dialogue {
    /// Its lines, in order.
    pub fn lines(&self) -> impl Iterator<Item = LineId> {
        self.0.iter().filter_map(|beat| if let Beat::Say(_, line) = *beat { Some(line) } else { None })
    }

    /// The moods of its slots, in order.
    pub fn slots(&self) -> impl Iterator<Item = MoodId> {
        self.0.iter().filter_map(|beat| if let Beat::Slot(mood) = *beat { Some(mood) } else { None })
    }
}

impl Script {
    /// Reads a list of `"narration"`, `("speaker", "text")`, `Line(id: ..., speaker: ..., text: ...)` and `Slot("mood")`.
    /// A line with no id of its own gets `prefix` and its number among the lines.
    pub fn read_dialogue(
        &mut self,
        prefix: &str,
        list: Option<Node>,
        scope: &Scope,
        vocabulary: &Vocabulary,
    ) -> Dialogue {
        let mut lines = 0;
        let beat = |node: Node| {
            let (id, speaker, text) = match node.struct_name().as_deref() {
                _ if node.is_text() => (None, None, node),
                Some("Slot") => {
                    let Slot(mood) = node.parse("Slot(\"mood\")")?;
                    return node.resolve(&mood, self.moods()).map(Beat::Slot);
                }
                Some(_) => {
                    let record = node.record("Line", &["id", "speaker", "text"])?;
                    (record.text("id"), record.get("speaker"), record.require("text")?)
                }
                None => node.pair().map(|(speaker, text)| (None, Some(speaker), text))?,
            };
            lines += 1;
            let speaker = speaker
                .and_then(|node| scope.find(&node.text()?, vocabulary).map_err(|unknown| node.error(unknown)).ok());
            let line = self.read_line(&id.unwrap_or_else(|| format!("{prefix}.{lines}")), text, scope, vocabulary)?;
            Some(Beat::Say(speaker, line))
        };
        Dialogue(list.into_iter().flat_map(Node::list).filter_map(beat).collect())
    }
}

#[derive(serde::Deserialize)]
struct Slot(String);
