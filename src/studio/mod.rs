//! The authoring studio: one page, and the requests behind it. It only translates between the page and the library.
//!
//! A [`Studio`] answers requests about one folder, and [`serve`] puts it and the page on a loopback port.

mod concepts;
mod drafts;
mod examples;
mod folder;
mod glossary;
mod history;
mod patch;
mod rehearsal;
mod requests;
mod server;
mod sessions;
mod simulate;
mod snapshot;
mod source;
mod text_file;
mod tree;
mod uses;
mod works;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
pub use server::serve;

use self::concepts::Concepts;
use self::drafts::Drafts;
use self::folder::Folder;
use self::sessions::Sessions;
use self::snapshot::Snapshot;
use crate::content::Memory;

/// One folder, with the edits to it that are not saved yet. It reads and writes nothing outside that folder.
pub struct Studio {
    folder: Arc<Folder>,
    drafts: Mutex<Drafts>,
    sessions: Sessions,
    concepts: Concepts,
    examples: Memory,
}

impl Studio {
    /// `examples` holds the bundled content, under the paths that it has in the repository. It may be empty.
    pub fn open(folder: &Path, examples: Memory) -> std::io::Result<Self> {
        let (drafts, sessions, concepts) = Default::default();
        Ok(Self { folder: Folder::open(folder)?.into(), drafts, sessions, concepts, examples })
    }

    /// Answers one of the page's requests, as JSON with `ok`. They are the page's own, and may change with it.
    pub fn request(&self, json: &[u8]) -> Value {
        let answer = serde_json::from_slice(json).map_err(Into::into).and_then(|request| self.answer(request));
        let is_done = answer.is_ok();
        let mut reply = answer.unwrap_or_else(|refusal| json!({ "error": format!("{refusal:#}") }));
        reply["ok"] = is_done.into();
        reply
    }

    /// The files with edits that are not saved.
    pub fn unsaved(&self) -> Vec<String> {
        locked(&self.drafts).status().unsaved
    }

    fn snapshot(&self, is_of_saved: bool) -> Snapshot {
        let drafts = locked(&self.drafts);
        let unsaved = drafts.unsaved().filter(|_| !is_of_saved).map(|(name, text)| (name.clone(), text.clone()));
        Snapshot::new(self.folder.clone(), unsaved.collect())
    }
}

/// A request that has panicked must not lock an author out of unsaved work.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
