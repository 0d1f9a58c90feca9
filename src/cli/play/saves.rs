//! Saved games on disk. The only files replaced are the one that was resumed and the one that this sitting wrote.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::output::{check_destination, write_atomically};
use crate::games::dungeon::{Game, Log};

/// Weeks of play.
const MAX_LOG_BYTES: u64 = 256 << 20;

pub fn read(path: &Path) -> Result<Log> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_LOG_BYTES).read_to_end(&mut bytes)?;
    Ok(Log::from_json(&bytes)?)
}

pub struct SaveFile {
    stem: String,
    named: Option<PathBuf>,
    resumed: Option<PathBuf>,
    written: Option<PathBuf>,
}

impl SaveFile {
    pub fn new(story: &Path, named: Option<&Path>, resumed: Option<&Path>) -> Result<Self> {
        if let Some(path) = named {
            check_destination(path)?;
            anyhow::ensure!(!exists(path) || named == resumed, "{} exists already; name a new file", path.display());
        }
        let stem = story.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { stem, named: named.map(Path::to_owned), resumed: resumed.map(Path::to_owned), written: None })
    }

    pub fn written(&self) -> Option<&Path> {
        self.written.as_deref()
    }

    pub fn write(&mut self, game: &Game) -> Result<&Path> {
        let is_ours = |path: &PathBuf| !exists(path) || self.resumed.as_ref() == Some(path);
        // A finished game cannot be resumed, so it does not take the place of one that can.
        let resumed = self.resumed.clone().filter(|_| game.outcome().is_none() && self.named.is_none());
        let fresh =
            || (1..).map(|number| PathBuf::from(format!("{}-{number}.json", self.stem))).find(|path| !exists(path));
        let written = self.written.clone().filter(|path| self.named.is_some() || self.resumed.as_ref() != Some(path));
        let path =
            written.or(self.named.clone().filter(is_ours)).or(resumed).or_else(fresh).context("no name is free")?;
        write_atomically(&path, |out| Ok(serde_json::to_writer(out, &game.log())?))?;
        Ok(self.written.insert(path))
    }
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
