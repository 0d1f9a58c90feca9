//! Works opened for play, kept for as long as their files stay the same, since a large story is trained for first.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::locked;
use super::snapshot::Snapshot;
use crate::session::{Notice, Options, Service, Session};

const MOST_KEPT: usize = 4;

/// A work, and the options of `storyhelm serve` for it.
#[derive(Clone, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub(super) struct Opening {
    pub main: String,
    #[serde(default)]
    pub options: Map<String, Value>,
    /// Whether the files are taken as they are on disk, without the unsaved edits.
    #[serde(default)]
    pub saved: bool,
}

impl Opening {
    pub fn options(&self) -> Result<Options> {
        Ok(serde_json::from_value(self.options.clone().into())?)
    }

    /// For what needs no look-ahead, and so no training.
    pub fn unmanaged(&self) -> Self {
        let mut unmanaged = self.clone();
        unmanaged.options.insert("strategy".to_owned(), "none".into());
        unmanaged
    }
}

/// A session, and the files that it was read from. Those who want one that is being trained for wait on its lock.
type Kept = Arc<Mutex<Option<(Snapshot, Session)>>>;

#[derive(Default)]
pub(super) struct Sessions {
    /// The latest last.
    kept: Mutex<Vec<(Opening, Kept)>>,
    /// The share that is done of any long work.
    pub progress: Mutex<Option<f64>>,
}

impl Sessions {
    /// A playthrough at its start.
    pub fn open(&self, opening: &Opening, snapshot: &Snapshot) -> Result<Session> {
        let (place, options) = (self.place_for(opening), opening.options()?);
        let mut kept = locked(&place);
        if let Some((_, session)) = kept.as_ref().filter(|(read, _)| snapshot.agrees_with(read)) {
            return Ok(session.clone());
        }
        let session = self.reporting(|report| {
            Session::open_with(&opening.main, snapshot.clone(), &options, &mut |notice| {
                if let Notice::Preparing(share) = notice {
                    report(share);
                }
            })
        })?;
        *kept = Some((snapshot.clone(), session.clone()));
        Ok(session)
    }

    fn place_for(&self, opening: &Opening) -> Kept {
        let mut all = locked(&self.kept);
        let known = all.iter().position(|(known, _)| known == opening);
        let place = known.map(|index| all.remove(index).1).unwrap_or_default();
        all.push((opening.clone(), place.clone()));
        if all.len() > MOST_KEPT {
            all.remove(0);
        }
        place
    }

    /// The manager of such a playthrough.
    pub fn served<T: Service + Clone>(&self, opening: &Opening, snapshot: &Snapshot) -> Result<T> {
        self.open(opening, snapshot)?.served().cloned().context("this view is not for this kind of content")
    }

    /// Does long work, which reports its share done.
    pub fn reporting<T>(&self, work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T) -> T {
        let done = work(&|share| *locked(&self.progress) = Some(share));
        *locked(&self.progress) = None;
        done
    }
}
