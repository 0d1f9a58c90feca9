//! Opening content as a session, and reloading it after an edit.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Kind, Notice, OpenError, Opener, Options, Request, Service, Session};
use crate::content::{Memory, Sources};
use crate::drama::Manager;

/// All that it takes to open a session's content again.
#[derive(Clone)]
pub(super) struct Origin {
    path: PathBuf,
    sources: Arc<dyn Sources + Send + Sync>,
    /// Files that were given to a reload, in place of those in `sources`.
    edits: Memory,
    options: Options,
    trained: Option<Manager>,
    warnings: Vec<String>,
}

/// What a reload did.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reloaded {
    /// How the content differs, and what of the playthrough no longer fits it.
    pub changes: Vec<String>,
    /// The warnings of the new content.
    pub warnings: Vec<String>,
}

/// Reads each file once, so that a pipe works and a file that is being saved is seen in one state.
struct Reading<'a> {
    origin: &'a Origin,
    read: RefCell<Memory>,
}

impl Sources for Reading<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let known = self.read.borrow().read(path).or_else(|_| self.origin.edits.read(path));
        let bytes = known.or_else(|_| self.origin.sources.read(path))?;
        self.read.replace(self.read.take().with(path, bytes.clone()));
        Ok(bytes)
    }
}

impl Origin {
    /// The session, and the files that went into it.
    fn open(mut self, on_notice: &mut dyn FnMut(Notice)) -> Result<(Session, Memory), OpenError> {
        let (reading, mut warnings) = (Reading { origin: &self, read: RefCell::default() }, Vec::new());
        let mut on_notice = |notice: Notice| {
            if let Notice::Warning(warning) = &notice {
                warnings.push(warning.clone());
            }
            on_notice(notice);
        };
        let mut opener = Opener::new(&self.path, &reading, &self.options, &mut on_notice)?;
        opener.trained = self.trained.clone();
        let service = Kind::of(&self.path, &reading).open(&mut opener)?;
        let (trained, read) = (opener.trained, reading.read.into_inner());
        (self.trained, self.warnings) = (trained, warnings);
        Ok((Session { service, origin: Some(self.into()), translation: None }, read))
    }
}

impl Session {
    /// Serves the content at `path`, of whatever kind. `sources` is kept, for [`Self::reload`].
    /// A large story with no policy is trained for first, which can take a minute.
    pub fn open(
        path: impl Into<PathBuf>,
        sources: impl Sources + Send + Sync + 'static,
        options: &Options,
    ) -> Result<Self, OpenError> {
        Self::open_with(path, sources, options, &mut |_| {})
    }

    /// Like [`Self::open`], and tells of warnings and progress as they come.
    pub fn open_with(
        path: impl Into<PathBuf>,
        sources: impl Sources + Send + Sync + 'static,
        options: &Options,
        on_notice: &mut dyn FnMut(Notice),
    ) -> Result<Self, OpenError> {
        let (path, sources, options) = (path.into(), Arc::new(sources), options.clone());
        let origin = Origin { path, sources, options, edits: Memory::default(), trained: None, warnings: Vec::new() };
        Ok(origin.open(on_notice)?.0)
    }

    /// The warnings of the content in play, ready to print.
    pub fn warnings(&self) -> &[String] {
        self.origin.as_ref().map_or(&[], |origin| &origin.warnings)
    }

    /// Reads the content again, and carries the playthrough over as a save would. On an error nothing has changed.
    /// Ids that were looked up before may now mean something else.
    pub fn reload(&mut self) -> Result<Reloaded, OpenError> {
        self.reload_with(BTreeMap::new())
    }

    /// Like [`Self::reload`], with these texts in place of the files at their paths, from now on.
    pub fn reload_with(&mut self, files: BTreeMap<PathBuf, String>) -> Result<Reloaded, OpenError> {
        self.reopen(self.origin()?, &files)
    }

    /// Like [`Self::reload`], from these sources alone from now on.
    pub fn reload_from(&mut self, sources: impl Sources + Send + Sync + 'static) -> Result<Reloaded, OpenError> {
        let origin = Origin { sources: Arc::new(sources), edits: Memory::default(), ..self.origin()? };
        self.reopen(origin, &BTreeMap::new())
    }

    fn origin(&self) -> Result<Origin, OpenError> {
        self.origin.as_deref().cloned().ok_or_else(|| refused("the session was not opened from a file"))
    }

    fn reopen(&mut self, mut origin: Origin, files: &BTreeMap<PathBuf, String>) -> Result<Reloaded, OpenError> {
        let save = ask(&mut *self.service, json!({ "op": "save" }))?["save"].take();
        origin.edits = files.iter().fold(origin.edits, |edits, (path, text)| edits.with(path, text.as_str()));
        let (mut fresh, read) = origin.open(&mut |_| {})?;
        if let Some(stray) = files.keys().find(|path| read.read(path).is_err()) {
            return Err(refused(format_args!("the content has no file at {}", stray.display())));
        }
        let changes = ask(&mut *fresh.service, json!({ "op": "load", "save": save }))?["changes"].take();
        let changes = serde_json::from_value::<Option<_>>(changes).map_err(refused)?.unwrap_or_default();
        if let Some(translation) = &self.translation {
            fresh
                .answer(Request(translation))
                .map_err(|why| refused(format_args!("the translation no longer fits: {why}")))?;
        }
        *self = fresh;
        Ok(Reloaded { changes, warnings: self.warnings().to_vec() })
    }
}

fn ask(service: &mut dyn Service, request: Value) -> Result<Value, OpenError> {
    service.answer(Request(request.to_string().as_bytes())).map_err(refused)
}

fn refused(reason: impl std::fmt::Display) -> OpenError {
    OpenError::Reload(reason.to_string())
}
