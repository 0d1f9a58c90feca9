//! Experiments, statistics and reports.

mod compare;
mod distribution;
pub mod report;
mod simulate;
mod table;

pub use compare::{Comparison, Experiment, MAX_RUNS, StrategyResult};
pub use distribution::{Variety, percentile};
pub use simulate::SimulatedPlayer;
pub use table::{spreadsheet_text, write_csv};

pub use crate::statistics::Summary;
