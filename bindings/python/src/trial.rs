//! Simulated playthroughs, as columns, and their statistics.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use storyhelm::content::Memory;
use storyhelm::drama::players::PlayerKind;
use storyhelm::drama::strategies::Optimal;
use storyhelm::lab::{self, MAX_RUNS, Played, Summary};
use storyhelm::session::{Kind, Notice, OpenError, Opener, Options};
use storyhelm::{Id, Story};

use crate::errors::{not_opened, refused};
use crate::interrupt::{interruptibly, unless_stopped};
use crate::session::Files;
use crate::strategy::{Function, InPython};

/// Reads a drama manager's story, and does some long work with it.
fn with_story<T: Send + 'static>(
    py: Python,
    (path, files, options): (PathBuf, Files, &str),
    threads: Option<usize>,
    work: impl FnOnce(&mut Opener, Story) -> Result<T, OpenError> + Send + 'static,
) -> PyResult<T> {
    let (files, options) = (Memory::from_iter(files), Options::from_json(options).map_err(not_opened)?);
    if Kind::of(&path, &files) != Kind::Story {
        return Err(refused(format_args!("{} is not a drama manager's story", path.display())));
    }
    let (outcome, warnings) = interruptibly(py, threads, move |stop| {
        let mut warnings = Vec::new();
        let mut on_notice = |notice| match notice {
            Notice::Warning(warning) => warnings.push(warning),
            progress => unless_stopped(stop)(progress),
        };
        let outcome = Opener::new(&path, &files, &options, &mut on_notice)
            .and_then(|mut opener| opener.story().and_then(|story| work(&mut opener, story)));
        (outcome, warnings)
    })?;
    warnings.iter().try_for_each(|warning| py.import("warnings")?.call_method1("warn", (warning,)).map(drop))?;
    outcome.map_err(not_opened)
}

#[pyclass(frozen, module = "storyhelm._native")]
pub struct Trial {
    trial: lab::Trial,
    threads: Option<usize>,
}

#[pymethods]
impl Trial {
    #[new]
    fn new(
        py: Python,
        path: PathBuf,
        files: Files,
        options: &str,
        simulated_player: Option<&str>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let simulated = simulated_player.map(str::parse::<PlayerKind>).transpose().map_err(refused)?;
        let trial = with_story(py, (path, files, options), threads, |opener, story| {
            let simulated = simulated.map_or_else(|| opener.player(&story), |kind| kind.model(&story));
            Ok(lab::Trial { manager: opener.manager(story.into())?, simulated })
        })?;
        Ok(Self { trial, threads })
    }

    fn play<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        first: u64,
        count: u64,
        function: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let end = first.checked_add(count).filter(|_| count <= MAX_RUNS as u64);
        let runs = first..end.ok_or_else(|| refused(format_args!("at most {MAX_RUNS} runs are played at once")))?;
        let (mut trial, story) = (self.trial.clone(), self.trial.manager.story());
        let played = match function {
            None => interruptibly(py, self.threads, move |stop| trial.play_in_parallel(seed, runs, stop))?,
            // On the caller's thread, where a debugger and Ctrl-C reach the function.
            Some(function) => {
                let (story, raised, stop) = (story.clone(), Default::default(), Default::default());
                let function = Arc::new(Function { story, function, raised, stop });
                trial.manager.set_strategy(Box::new(InPython(function.clone()))).map_err(refused)?;
                let played = trial.play(seed, runs, &function.stop);
                function.raised.get().map_or(Ok(played), |error| Err(error.clone_ref(py)))?
            }
        };
        columns(py, story, &played.expect("the runs stop only with an error"))
    }
}

fn columns<'py>(py: Python<'py>, story: &Story, played: &[Played]) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    columns.set_item("score", PyList::new(py, played.iter().map(|run| run.score))?)?;
    for (index, (feature, _)) in story.evaluation().weights().enumerate() {
        columns.set_item(feature, PyList::new(py, played.iter().map(|run| run.features[index]))?)?;
    }
    columns.set_item("moves", PyList::new(py, played.iter().map(|run| run.moves))?)?;
    columns.set_item("ended", PyList::new(py, played.iter().map(|run| run.ended))?)?;
    let names: Vec<_> = story.points().names().map(|name| PyString::new(py, name)).collect();
    let order = |run: &Played| PyTuple::new(py, run.plot_points.iter().map(|point| &names[point.index()]));
    columns.set_item("plot_points", played.iter().map(order).collect::<PyResult<Vec<_>>>()?)?;
    Ok(columns)
}

#[pyfunction]
pub fn solve(py: Python, path: PathBuf, files: Files, options: &str) -> PyResult<(f64, f64)> {
    with_story(py, (path, files, options), None, |opener, story| {
        let solution = Optimal::solve(&story, &*opener.solvable_player(&story));
        let solution = solution.map_err(|error| OpenError::Strategy(error.into()))?;
        Ok((solution.unmanaged(), solution.optimal()))
    })
}

#[pyfunction]
#[pyo3(signature = (sample, baseline = None))]
pub fn mean_and_interval(sample: Vec<f64>, baseline: Option<Vec<f64>>) -> (f64, f64, f64) {
    let Summary { mean, ci95: [low, high] } =
        baseline.map_or_else(|| Summary::of(&sample), |baseline| Summary::of_gain(&sample, &baseline));
    (mean, low, high)
}

#[pyfunction]
pub fn percentile(scores: Vec<f64>, baseline: Vec<f64>) -> f64 {
    lab::percentile(&scores, &baseline)
}
