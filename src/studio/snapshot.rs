//! The folder with the unsaved edits laid over it, as the library's readers see it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use xxhash_rust::xxh3::xxh3_64;

use super::drafts::revision;
use super::folder::Folder;
use super::locked;
use super::text_file::TextFile;
use crate::content::Sources;

/// A path that was asked for, with a digest of what it held.
type Reading = (PathBuf, Option<u64>);

#[derive(Clone)]
pub(super) struct Snapshot {
    pub folder: Arc<Folder>,
    drafts: Arc<BTreeMap<String, String>>,
    asked: Arc<Mutex<Vec<Reading>>>,
}

impl Snapshot {
    pub fn new(folder: Arc<Folder>, drafts: BTreeMap<String, String>) -> Self {
        Self { folder, drafts: drafts.into(), asked: Arc::default() }
    }

    /// The real names of the files that have been read, in that order.
    pub fn files_read(&self) -> Vec<String> {
        let mut names = Vec::new();
        for name in locked(&self.asked).iter().filter_map(|(path, _)| self.folder.real_name(path).ok()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Whether all that was read from `earlier` is the same here.
    pub fn agrees_with(&self, earlier: &Self) -> bool {
        locked(&earlier.asked).iter().all(|(path, digest)| self.bytes(path).ok().as_deref().map(xxh3_64) == *digest)
    }

    /// The text of a file, if it is one.
    pub fn text(&self, name: &str) -> Option<String> {
        TextFile::decode(name, self.bytes(Path::new(name)).ok()?).ok().map(|file| file.text)
    }

    /// The revision of each file's text, or of its bytes if it is not text.
    pub fn revisions<'a>(&self, names: &'a [String]) -> BTreeMap<&'a str, Option<String>> {
        let of_file =
            |name: &str| self.text(name).map(revision).or_else(|| self.bytes(Path::new(name)).ok().map(revision));
        names.iter().map(|name| (name.as_str(), of_file(name))).collect()
    }

    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A file that was deleted outside still has its draft.
        let name = self.folder.real_name(path).unwrap_or_else(|_| path.display().to_string());
        let draft = self.drafts.get(&name);
        draft.map_or_else(|| self.folder.read(path), |text| Ok(text.clone().into_bytes()))
    }
}

impl Sources for Snapshot {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.bytes(path);
        locked(&self.asked).push((path.to_owned(), bytes.as_deref().ok().map(xxh3_64)));
        bytes
    }
}
