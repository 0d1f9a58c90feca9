//! The brainstormer's graph: the bundled one, or a file in the folder.

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use serde::Deserialize;

use super::drafts::revision;
use super::{Studio, locked};
use crate::brainstorm::{Graph, index_beside};
use crate::content::Diagnostics;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Source {
    file: Option<String>,
    language: String,
}

/// With its warnings.
type Opened = Arc<(Graph, Diagnostics)>;

/// The latest graph, with what tells whether its file is still the same.
#[derive(Default)]
pub(super) struct Concepts(Mutex<Option<(String, Opened)>>);

impl Concepts {
    pub fn open(&self, Source { file, language }: &Source, studio: &Studio) -> Result<Opened> {
        let Some(file) = file else {
            return self.kept_or(String::new(), || Ok((Graph::adventure(), Default::default())));
        };
        let name = studio.folder.editable_name(file)?;
        let draft = locked(&studio.drafts).unsaved().find(|&(own, _)| *own == name).map(|(_, text)| text.clone());
        if let Some(text) = draft {
            let read = || Graph::read(Path::new(&name), text.as_bytes(), language);
            return self.kept_or(format!("{language} {}", revision(&text)), read);
        }
        let (path, index) = (Path::new(&name), index_beside(Path::new(&name), language));
        let (path, index) = (studio.folder.plain_path(path)?, studio.folder.plain_path(&index)?);
        let facts = path.metadata()?;
        let open =
            || studio.sessions.reporting(|report| Graph::open(&path, &index, language, &mut |share| report(share)));
        self.kept_or(format!("{:?}", (&name, language, facts.len(), facts.modified()?)), open)
    }

    /// Those who ask meanwhile wait, so that an index is built only once.
    fn kept_or(
        &self,
        stamp: String,
        open: impl FnOnce() -> Result<(Graph, Diagnostics), Diagnostics>,
    ) -> Result<Opened> {
        let mut kept = locked(&self.0);
        let opened = match kept.take().filter(|(own, _)| *own == stamp) {
            Some((_, opened)) => opened,
            None => Arc::new(open()?),
        };
        *kept = Some((stamp, opened.clone()));
        Ok(opened)
    }
}
