//! The files that are open, with the edits that are not saved yet.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use super::folder::Folder;
use super::history::{Direction, History};
use super::text_file::TextFile;
use crate::content::{MAX_FILE_BYTES, Sources};

struct Draft {
    /// The file as it was last read or written.
    base: TextFile,
    text: String,
    /// Whether the file has since changed outside, in a way that cannot be merged.
    is_in_conflict: bool,
}

impl Draft {
    fn of(base: TextFile) -> Self {
        Self { text: base.text.clone(), base, is_in_conflict: false }
    }

    fn is_unsaved(&self) -> bool {
        self.text != self.base.text
    }
}

/// By each file's real name.
#[derive(Default)]
pub(super) struct Drafts {
    open: BTreeMap<String, Draft>,
    history: History,
}

#[derive(Serialize)]
pub(super) struct Status {
    pub unsaved: Vec<String>,
    conflicts: Vec<String>,
    can_undo: bool,
    can_redo: bool,
}

/// Names a text, so that an edit can say which one it was made to.
pub(super) fn revision(text: impl AsRef<[u8]>) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_ref()))
}

impl Drafts {
    /// The file's real name, and its text.
    pub fn text(&mut self, folder: &Folder, name: &str) -> Result<(String, &str)> {
        // A file that was deleted outside still has its draft.
        let name = if self.open.contains_key(name) { name.to_owned() } else { folder.editable_name(name)? };
        if !self.open.contains_key(&name) {
            self.open.insert(name.clone(), Draft::of(read(folder, &name)?));
        }
        let text = &self.open[&name].text;
        Ok((name, text))
    }

    /// Replaces the text that `based_on` names with what `rewrite` makes of it.
    pub fn edit(
        &mut self,
        folder: &Folder,
        (name, based_on): (&str, &str),
        burst: Option<String>,
        rewrite: impl FnOnce(&str) -> Result<String>,
    ) -> Result<&str> {
        let (name, text) = self.text(folder, name)?;
        ensure!(revision(text) == based_on, "{name} has changed since this page read it, so the edit was not made");
        let edited = rewrite(text)?;
        ensure!(edited.len() <= MAX_FILE_BYTES, "{name} would pass the limit of {} MB", MAX_FILE_BYTES >> 20);
        ensure!(!edited.contains('\0'), "a text file cannot hold the null character");
        let draft = self.open.get_mut(&name).expect("it has just been opened");
        if edited != draft.text {
            let before = std::mem::replace(&mut draft.text, edited);
            self.history.record(&name, before, &draft.text, burst);
        }
        Ok(&draft.text)
    }

    /// Gives the file that changed.
    pub fn travel(&mut self, direction: Direction) -> Option<String> {
        let name = self.history.next_file(direction)?.to_owned();
        self.history.step(direction, &mut self.open.get_mut(&name)?.text);
        Some(name)
    }

    /// Takes in what has changed outside, and gives the files whose unsaved edits were merged with it.
    pub fn refresh(&mut self, folder: &Folder) -> Vec<String> {
        let mut merged = Vec::new();
        self.open.retain(|name, draft| {
            let bytes = folder.read(Path::new(name)).ok();
            draft.is_in_conflict = bytes.as_ref() != Some(&draft.base.bytes);
            if !draft.is_in_conflict {
                return true;
            }
            if !draft.is_unsaved() {
                self.history.forget(name);
                return false;
            }
            if let Some(theirs) = bytes.and_then(|bytes| TextFile::decode(name, bytes).ok())
                && let Ok(text) = diffy::merge(&draft.base.text, &draft.text, &theirs.text)
            {
                // Undo now takes back all of the draft, and none of what came from outside.
                self.history.forget(name);
                self.history.record(name, theirs.text.clone(), &text, None);
                *draft = Draft { text, ..Draft::of(theirs) };
                merged.push(name.clone());
            }
            true
        });
        merged
    }

    /// Writes every unsaved file that it can, and fails if there is one that it cannot.
    pub fn save(&mut self, folder: &Folder) -> Result<()> {
        let mut faults = Vec::new();
        self.history.end_burst();
        for (name, draft) in self.open.iter_mut().filter(|(_, draft)| draft.is_unsaved()) {
            let bytes = draft.base.encode(&draft.text);
            match if draft.is_in_conflict { Ok(false) } else { folder.replace(name, &draft.base.bytes, &bytes) } {
                Ok(true) => draft.base = TextFile { bytes, text: draft.text.clone() },
                Ok(false) => faults.push(format!("{name} was changed outside the studio, and was not overwritten")),
                Err(error) => faults.push(format!("cannot write {name}: {error}")),
            }
        }
        ensure!(faults.is_empty(), faults.join("; "));
        Ok(())
    }

    /// Goes back to the file on disk. With `keeps_copy` the draft is first written beside it, and that name is given.
    pub fn give_up(&mut self, folder: &Folder, name: &str, keeps_copy: bool) -> Result<Option<String>> {
        let Some(draft) = self.open.get(name) else { bail!("{name} has no unsaved edits") };
        let copy = keeps_copy.then(|| {
            let extension = Path::new(name).extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
            folder.free_name(|number| format!("{}.mine{number}{extension}", &name[..name.len() - extension.len()]))
        });
        copy.iter().try_for_each(|copy| folder.create(copy, &draft.base.encode(&draft.text)))?;
        self.history.forget(name);
        if let (Some(mine), Ok(theirs)) = (self.open.remove(name), read(folder, name)) {
            // Undo brings back a draft that was given up by mistake, unless that would take back a change from outside.
            if mine.base.bytes == theirs.bytes {
                self.history.record(name, mine.text, &theirs.text, None);
            }
            self.open.insert(name.to_owned(), Draft::of(theirs));
        }
        Ok(copy)
    }

    /// The name and text of each file that differs from the disk.
    pub fn unsaved(&self) -> impl Iterator<Item = (&String, &String)> {
        self.open.iter().filter(|(_, draft)| draft.is_unsaved()).map(|(name, draft)| (name, &draft.text))
    }

    /// What saving would do to each file, as a unified diff.
    pub fn changes(&self) -> BTreeMap<&str, String> {
        let diff = |draft: &Draft| diffy::create_patch(&draft.base.text, &draft.text).to_string();
        self.unsaved().map(|(name, _)| (name.as_str(), diff(&self.open[name]))).collect()
    }

    pub fn status(&self) -> Status {
        let unsaved: Vec<_> = self.unsaved().map(|(name, _)| name.clone()).collect();
        Status {
            conflicts: unsaved.iter().filter(|&name| self.open[name].is_in_conflict).cloned().collect(),
            unsaved,
            can_undo: self.history.next_file(Direction::Undo).is_some(),
            can_redo: self.history.next_file(Direction::Redo).is_some(),
        }
    }
}

fn read(folder: &Folder, name: &str) -> Result<TextFile> {
    TextFile::decode(name, folder.read(Path::new(name)).with_context(|| format!("cannot read {name}"))?)
}
