//! Saved games on disk. A file is replaced only while it holds exactly what this sitting last read from it or wrote.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::cli::output::{check_destination, write_atomically};
use crate::content::printable;
use crate::conversation;
use crate::game_master::GameMaster;
use crate::games::dungeon::Game;
use crate::mediation::{Director, Status};

/// Weeks of play.
const MAX_LOG_BYTES: u64 = 256 << 20;

pub trait Saveable {
    fn record(&self) -> impl Serialize;
    fn has_ended(&self) -> bool;
}

impl Saveable for Game {
    fn record(&self) -> impl Serialize {
        self.log()
    }

    fn has_ended(&self) -> bool {
        self.outcome().is_some()
    }
}

impl Saveable for GameMaster {
    fn record(&self) -> impl Serialize {
        self.save()
    }

    fn has_ended(&self) -> bool {
        self.ending().is_some()
    }
}

impl Saveable for Director {
    fn record(&self) -> impl Serialize {
        self.save()
    }

    fn has_ended(&self) -> bool {
        self.mediator().status() == Status::Ended
    }
}

impl Saveable for conversation::Director {
    fn record(&self) -> impl Serialize {
        self.save()
    }

    fn has_ended(&self) -> bool {
        self.conversation().status() == conversation::Status::Ended
    }
}

pub struct SaveFile {
    stem: String,
    log: Option<PathBuf>,
    /// The file that was last read or written, and what it held then.
    own: Option<(PathBuf, Vec<u8>)>,
    is_written: bool,
    has_ended: bool,
}

impl SaveFile {
    pub fn new(story: &Path, log: Option<&Path>, resumed: Option<&Path>) -> Result<Self> {
        if let Some(path) = log {
            check_destination(path, "json")?;
            anyhow::ensure!(!exists(path) || log == resumed, "{} exists already; name a new file", path.display());
        }
        let stem = story.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { stem, log: log.map(Path::to_owned), own: None, is_written: false, has_ended: false })
    }

    pub fn read(&mut self, path: &Path) -> Result<&[u8]> {
        Ok(&self.own.insert((path.to_owned(), bytes_of(path)?)).1)
    }

    /// Hands the JSON of a save to `load`, and warns of each change that it tells of.
    pub fn resume(&mut self, path: &Path, load: impl FnOnce(serde_json::Value) -> Result<Vec<String>>) -> Result<()> {
        let json = self.read(path).and_then(|bytes| Ok(serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)?));
        let changes = json.and_then(load).with_context(|| format!("cannot resume {}", path.display()))?;
        changes.iter().for_each(|change| eprintln!("warning: {}", printable(change)));
        Ok(())
    }

    /// Whether the user asked for the game to be kept as it goes.
    pub fn is_log(&self) -> bool {
        self.log.is_some()
    }

    pub fn written(&self) -> Option<&Path> {
        self.own.as_ref().filter(|_| self.is_written).map(|(path, _)| path.as_path())
    }

    /// When the player types `save`. A failure is told, so that the game is not lost with it.
    pub fn save_on_request(&mut self, game: &impl Saveable) -> Result<()> {
        self.write_and_tell(game).or_else(|error| super::lines::say(format!("Not saved: {error:#}")))
    }

    pub fn log_turn(&mut self, game: &impl Saveable) -> Result<()> {
        if self.is_log() { self.write(game).map(drop) } else { Ok(()) }
    }

    pub fn log_leaving(&mut self, game: &impl Saveable) -> Result<()> {
        if self.is_log() { self.write_and_tell(game) } else { Ok(()) }
    }

    fn write_and_tell(&mut self, game: &impl Saveable) -> Result<()> {
        super::lines::say(format!("Saved. To go on from here, play with --resume {}", self.write(game)?.display()))
    }

    pub fn write(&mut self, game: &impl Saveable) -> Result<&Path> {
        let has_ended = game.has_ended();
        let own = self.own.as_ref().filter(|(path, held)| bytes_of(path).is_ok_and(|now| now == *held));
        let own = own.map(|(path, _)| path.clone());
        let log = self.log.clone().filter(|path| !exists(path) || own.as_ref() == Some(path));
        // A finished game cannot be resumed, so it does not take the place of a save that can.
        let own = own.filter(|_| if self.is_log() { self.is_written } else { has_ended == self.has_ended });
        let mut numbered = (1..u32::MAX).map(|number| PathBuf::from(format!("{}-{number}.json", self.stem)));
        let path = log.or(own).or_else(|| numbered.find(|path| !exists(path))).context("no name is free")?;
        let bytes = serde_json::to_vec(&game.record())?;
        write_atomically(&path, |out| Ok(out.write_all(&bytes)?))?;
        (self.is_written, self.has_ended) = (true, has_ended);
        Ok(&self.own.insert((path, bytes)).0)
    }
}

fn bytes_of(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_LOG_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::Manager;
    use crate::content::Disk;
    use crate::drama::players::Uniform;
    use crate::drama::strategies::Unmanaged;
    use crate::games::dungeon::{Bot, BotKind, Dungeon, Input};

    #[test]
    fn no_save_takes_the_place_of_one_that_it_does_not_continue() {
        let dungeon = Arc::new(Dungeon::load("domains/empath.ron", &Disk).unwrap());
        let manager = Manager::with(dungeon.story().clone(), Box::new(Uniform), Box::new(Unmanaged)).unwrap();
        let (mut game, folder) = (Game::new(dungeon, manager, 0), tempfile::tempdir().unwrap());
        let numbered = |number: u32| folder.path().join(format!("tale-{number}.json"));
        let sitting = || SaveFile {
            stem: folder.path().join("tale").display().to_string(),
            ..SaveFile::new(Path::new(""), None, None).unwrap()
        };
        let (mut first, mut second) = (sitting(), sitting());
        assert_eq!(first.write(&game).unwrap(), numbered(1));
        second.read(&numbered(1)).unwrap();
        game.step(Input::Wait);
        assert_eq!(second.write(&game).unwrap(), numbered(1));
        assert_eq!(first.write(&game).unwrap(), numbered(2), "the other sitting has saved since");
        Bot::new(BotKind::Speedrunner, 0).play(&mut game);
        assert_eq!(first.write(&game).unwrap(), numbered(3), "the game is over");
        assert_eq!(first.write(&game).unwrap(), numbered(3));
    }
}
