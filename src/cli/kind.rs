//! The one place that tells kinds of content apart.

use std::path::Path;

use super::bundle::sources_for;
use crate::content::Document;
use crate::mediation::is_pddl;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Story,
    Map,
    Dungeon,
    Mediation,
    Pddl,
}

impl Kind {
    /// A file that says nothing else, or cannot be read, is left to the story's reader to complain of.
    pub fn of(path: &Path) -> Self {
        // A pipe can be read only once.
        let is_pipe = path.metadata().is_ok_and(|file| !file.is_file());
        let Some(Ok(document)) = (!is_pipe).then(|| Document::open(path, sources_for(path))) else {
            return Self::Story;
        };
        if is_pddl(path, &document) {
            return Self::Pddl;
        }
        match document.root().struct_name().as_deref() {
            Some("Map") => Self::Map,
            Some("Dungeon") => Self::Dungeon,
            Some("Mediation") => Self::Mediation,
            None if path.ends_with("mediation.ron") => Self::Mediation,
            _ => Self::Story,
        }
    }

    pub fn is_mediated(self) -> bool {
        matches!(self, Self::Mediation | Self::Pddl)
    }
}
