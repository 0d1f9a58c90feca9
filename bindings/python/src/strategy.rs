//! A strategy that is a Python function.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use storyhelm::Story;
use storyhelm::budget::Meter;
use storyhelm::drama::strategies::{self, Strategy, Verdict};
use storyhelm::drama::{Event, Move, PointId};
use storyhelm::lab::Position;

use crate::errors::refused;

/// A position in which a move is wanted. A move is an action's id, or None for the pass.
#[pyclass(frozen, module = "storyhelm")]
pub struct Turn(Position);

#[pymethods]
impl Turn {
    /// The legal moves, the pass first.
    #[getter]
    fn moves(&self) -> Vec<Option<&str>> {
        let name = |choice: Move| choice.action().map(|action| self.0.story.actions().name(action));
        self.0.legal_moves().into_iter().map(name).collect()
    }

    /// The plot points that have happened, in order.
    #[getter]
    fn happened(&self) -> Vec<&str> {
        let point = |event: &Event| if let Event::Happened(point) = *event { Some(point) } else { None };
        self.0.events.iter().filter_map(point).map(|point| self.0.story.points().name(point)).collect()
    }

    /// Where the player is.
    #[getter]
    fn room(&self) -> &str {
        self.0.story.map().rooms().name(self.0.progress.room())
    }

    /// The thought that the story is in.
    #[getter]
    fn thought(&self) -> Option<&str> {
        self.0.progress.thought().map(|thought| self.0.story.thoughts().name(thought))
    }

    /// Whether the story is over.
    #[getter]
    fn ended(&self) -> bool {
        self.0.progress.has_ended()
    }

    /// For any lots that the strategy draws.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed
    }

    /// The score given up between the turn that the strategy was asked about and this one.
    #[getter]
    fn loss(&self) -> f64 {
        self.0.loss
    }

    /// The probability of each plot point that could follow a move.
    #[pyo3(signature = (choice, /))]
    fn odds<'py>(&self, py: Python<'py>, choice: Option<&str>) -> PyResult<Bound<'py, PyDict>> {
        let named = |(point, chance): (PointId, f64)| (self.0.story.points().name(point), chance);
        self.0.odds(self.find(choice)?).map_err(refused)?.into_iter().map(named).into_py_dict(py)
    }

    /// The turn that a move and then a plot point would lead to.
    #[pyo3(signature = (choice, plot_point, /))]
    fn after(&self, choice: Option<&str>, plot_point: &str) -> PyResult<Self> {
        let point = self.0.story.points().find(plot_point).map_err(refused)?;
        self.0.after(self.find(choice)?, point).map(Self).map_err(refused)
    }
}

impl Turn {
    fn find(&self, choice: Option<&str>) -> PyResult<Move> {
        choice.map_or(Ok(Move::Pass), |name| self.0.story.actions().find(name).map(Move::Act).map_err(refused))
    }
}

pub struct Function {
    pub story: Arc<Story>,
    pub function: Py<PyAny>,
    /// What the function raised. It is not called again.
    pub raised: OnceLock<PyErr>,
    pub stop: AtomicBool,
}

impl Function {
    fn choose(&self, py: Python, turn: &strategies::Turn) -> PyResult<Move> {
        // A function that is compiled would never look for itself.
        py.check_signals()?;
        let turn = Bound::new(py, Turn(Position::of(self.story.clone(), turn)))?;
        let answer = self.function.bind(py).call1((&turn,))?;
        let choice = turn.get().find(answer.extract()?)?;
        turn.get().0.check(choice).map(|()| choice).map_err(refused)
    }
}

#[derive(Clone)]
pub struct InPython(pub Arc<Function>);

impl Strategy for InPython {
    fn name(&self) -> String {
        "python".to_owned()
    }

    fn think(&mut self, turn: &mut strategies::Turn, _: &mut Meter) -> Verdict {
        Verdict::settled(Python::attach(|py| self.0.choose(py, turn)).unwrap_or_else(|error| {
            _ = self.0.raised.set(error);
            self.0.stop.store(true, Ordering::Relaxed);
            Move::Pass
        }))
    }
}
