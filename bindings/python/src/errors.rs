//! Refusals as `storyhelm.Error`.

use pyo3::prelude::*;
use storyhelm::session::OpenError;

pyo3::import_exception!(storyhelm.errors, Error);

pub fn refused(reason: impl ToString) -> PyErr {
    Error::new_err(reason.to_string())
}

pub fn not_opened(error: OpenError) -> PyErr {
    match Python::attach(|py| pythonize::pythonize(py, &error.diagnostics()).map(Bound::unbind)) {
        Ok(diagnostics) => Error::new_err((error.to_string(), diagnostics)),
        Err(failure) => failure.into(),
    }
}
