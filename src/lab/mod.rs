//! Experiments, statistics and reports.
