//! A session, and its calls that need no JSON.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use storyhelm::content::{Disk, Memory};
use storyhelm::drama::ActionId;
use storyhelm::session::Options;
use storyhelm::{Budget, Manager};

use crate::errors::{not_opened, refused};
use crate::interrupt::{interruptibly, unless_stopped};

pub type Files = BTreeMap<PathBuf, Vec<u8>>;

#[pyclass(subclass, module = "storyhelm._native")]
pub struct Session(storyhelm::Session);

#[pymethods]
impl Session {
    /// A copy of another session.
    #[new]
    fn new(original: PyRef<Self>) -> Self {
        Self(original.0.clone())
    }

    #[staticmethod]
    fn _open(py: Python, path: PathBuf, files: Option<Files>, options: &str) -> PyResult<Self> {
        let options = Options::from_json(options).map_err(not_opened)?;
        let opened = interruptibly(py, None, move |stop| match files {
            Some(files) => {
                storyhelm::Session::open_with(path, Memory::from_iter(files), &options, &mut unless_stopped(stop))
            }
            None => storyhelm::Session::open_with(path, Disk, &options, &mut unless_stopped(stop)),
        });
        opened?.map(Self).map_err(not_opened)
    }

    /// On a copy, so that an interrupt leaves the session as it was.
    fn _reload(&mut self, py: Python, files: BTreeMap<PathBuf, String>) -> PyResult<Vec<String>> {
        let mut copy = self.0.clone();
        let reloaded = interruptibly(py, None, move |_| copy.reload_with(files).map(|reloaded| (copy, reloaded)));
        let (copy, reloaded) = reloaded?.map_err(not_opened)?;
        self.0 = copy;
        Ok(reloaded.changes)
    }

    fn _request<'py>(&mut self, py: Python<'py>, request: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize::pythonize(py, &py.detach(|| self.0.request(request.as_bytes())))?)
    }

    /// The warnings of the content in play.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// Whether a decision is due.
    #[getter]
    fn may_act(&mut self) -> PyResult<bool> {
        Ok(self.manager()?.may_act())
    }

    /// Reports a plot point, and says whether the story has ended.
    fn happened(&mut self, plot_point: &str) -> PyResult<bool> {
        Ok(self.manager()?.happened(plot_point).map_err(refused)?.ended)
    }

    /// Reports the room that the player has gone to.
    fn moved(&mut self, room: &str) -> PyResult<()> {
        let manager = self.manager()?;
        manager.moved(manager.story().map().rooms().find(room).map_err(refused)?);
        Ok(())
    }

    /// Thinks for some microseconds or positions, and says whether more thought would change nothing.
    #[pyo3(signature = (*, us = None, work = None))]
    fn think(&mut self, py: Python, us: Option<u64>, work: Option<u64>) -> PyResult<bool> {
        let budget = us.map(Budget::micros).xor(work.map(Budget::Work));
        let (budget, manager) =
            (budget.ok_or_else(|| PyTypeError::new_err("give either us or work"))?, self.manager()?);
        Ok(py.detach(|| manager.think(budget).settled))
    }

    /// Puts the best move so far in force. None is a pass.
    fn commit(&mut self) -> PyResult<Option<&str>> {
        let action = self.manager()?.commit();
        self.named(action)
    }

    /// Thinks within the session's budget, and commits.
    fn decide(&mut self, py: Python) -> PyResult<Option<&str>> {
        let manager = self.manager()?;
        let action = py.detach(|| manager.decide());
        self.named(action)
    }
}

impl Session {
    fn manager(&mut self) -> PyResult<&mut Manager> {
        self.0.manager().map_err(refused)
    }

    fn named(&mut self, action: Option<ActionId>) -> PyResult<Option<&str>> {
        let actions = self.manager()?.story().actions();
        Ok(action.map(|action| actions.name(action)))
    }
}

#[pyfunction]
pub fn files_wanted(path: PathBuf, options: &str) -> PyResult<BTreeSet<PathBuf>> {
    Ok(storyhelm::session::files_wanted(&path, &Disk, &Options::from_json(options).map_err(not_opened)?))
}

#[pyfunction]
pub fn check_options(options: &str) -> PyResult<()> {
    Options::from_json(options).map(drop).map_err(not_opened)
}
