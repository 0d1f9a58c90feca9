//! `storyhelm plan`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::bundle::sources_for;
use super::output::{print_json, print_line};
use crate::Budget;
use crate::budget::Meter;
use crate::content::printable;
use crate::mediation::{Outcome, Planner, Search, Task};

const USUAL_MICROS: u64 = 60_000_000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    domain: PathBuf,
    problem: PathBuf,
    /// Find a shortest plan
    #[arg(long)]
    optimal: bool,
    /// Give up after this many microseconds
    #[arg(long, value_name = "N", default_value_t = USUAL_MICROS)]
    budget_us: u64,
    /// Give up after this many states; unlike a time, it replays exactly
    #[arg(long, value_name = "N", conflicts_with = "budget_us")]
    budget_work: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let (task, warnings) = Task::load(&arguments.domain, &arguments.problem, sources_for(&arguments.domain))?;
    warnings.0.iter().for_each(|warning| eprintln!("{warning}"));
    let (task, began) = (std::sync::Arc::new(task), Instant::now());
    let mut planner = Planner::new(task.clone());
    let mut meter = Meter::new(arguments.budget_work.map_or(Budget::micros(arguments.budget_us), Budget::Work));
    planner.begin(&task.start(), if arguments.optimal { Search::Optimal } else { Search::Fast });
    let outcome = planner.think(&mut meter);
    let search_us = began.elapsed().as_micros() as u64;
    let (word, plan) = match outcome {
        Outcome::Solved(plan) => ("solved", plan.into_iter().map(|step| task.action_name(step)).collect()),
        Outcome::Unsolvable => ("unsolvable", Vec::new()),
        Outcome::GaveUp => ("gave_up", Vec::new()),
    };
    if arguments.json {
        return print_json(&json!({
            "outcome": word, "plan": plan, "states": meter.spent(), "search_us": search_us,
            "ground_actions": task.actions().count(), "facts": task.fact_count(), "diagnostics": warnings,
        }));
    }
    plan.iter().try_for_each(|step| print_line(printable(step)))
}
