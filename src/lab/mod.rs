//! Experiments, statistics and reports.

mod compare;
pub mod conversation;
mod distribution;
mod fit;
pub mod game;
pub mod mystery;
pub mod playtest;
pub mod repairs;
pub mod report;
mod table;

pub use compare::{Comparison, Experiment, MAX_RUNS, StrategyResult};
pub use distribution::{Variety, percentile};
pub use fit::{Fit, ModelScore, TooFewLogs, fit};

pub use table::{spreadsheet_text, write_csv};

pub use crate::drama::SimulatedPlayer;
pub use crate::statistics::Summary;
