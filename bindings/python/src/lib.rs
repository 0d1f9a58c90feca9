//! The compiled half of the Python package. `storyhelm/_native.pyi` describes it.

mod errors;
mod interrupt;
mod session;
mod strategy;
mod trial;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::session::{Session, check_options, files_wanted};
    #[pymodule_export]
    use super::strategy::Turn;
    #[pymodule_export]
    use super::trial::{Trial, mean_and_interval, percentile, solve};
}
