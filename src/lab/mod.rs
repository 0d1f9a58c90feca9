//! Experiments, statistics and reports.

mod check;
mod compare;
pub mod conversation;
mod distribution;
pub mod encounters;
mod fit;
pub mod game;
mod menus;
pub mod mystery;
pub mod playtest;
mod position;
pub mod repairs;
pub mod report;
mod table;
mod trial;

pub use check::{Depth, check};
pub use compare::{Comparison, Experiment, MAX_RUNS, StrategyResult};
pub use distribution::{Variety, percentile};
pub use fit::{Fit, ModelScore, TooFewLogs, fit};
pub use menus::{Menus, MoveCounts};
pub use position::{Position, StepError};
pub use table::{spreadsheet_text, write_csv};
pub use trial::{Played, Trial};

pub use crate::drama::SimulatedPlayer;
pub use crate::statistics::Summary;
