//! `storyhelm plan`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::mediation::{PddlOptions, mediator};
use super::output::{check_destination, print_json, print_line, write_atomically};
use crate::Budget;
use crate::budget::Meter;
use crate::content::printable;
use crate::lab::report::tree_svg;
use crate::mediation::{ActionId, Outcome, Planner, Scenario, Search, Tree};

const USUAL_MICROS: u64 = 60_000_000;
/// A larger drawing could not be read.
const MOST_NODES_DRAWN: usize = 500;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    files: PddlOptions,
    /// Find a shortest plan
    #[arg(long)]
    optimal: bool,
    /// Draw the mediation tree into this file
    #[arg(long, value_name = "OUT.svg")]
    tree: Option<PathBuf>,
    /// How many exceptional actions deep the tree goes
    #[arg(long, value_name = "N", default_value_t = 1, requires = "tree")]
    depth: usize,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    arguments.tree.iter().try_for_each(|path| check_destination(path, "svg"))?;
    let scenario = arguments.files.load()?;
    let (task, began) = (scenario.task(), Instant::now());
    let mut meter = Meter::new(arguments.files.budget().unwrap_or(Budget::micros(USUAL_MICROS)));
    let mut planner = Planner::new(task.clone());
    planner.begin(&task.start(), if arguments.optimal { Search::Optimal } else { Search::Fast });
    let outcome = planner.think(&mut meter);
    let (search_us, states) = (began.elapsed().as_micros() as u64, meter.spent());
    let (word, steps, summary) = match &outcome {
        Outcome::Solved(steps) => ("solved", &steps[..], format!("solved, with a plan of length {}", steps.len())),
        Outcome::Unsolvable => ("unsolvable", &[][..], "unsolvable: it is proved that there is no plan".to_owned()),
        Outcome::GaveUp => {
            ("gave_up", &[][..], "gave up: the budget or the memory ran out, and nothing is proved".to_owned())
        }
    };
    if let Some(path) = &arguments.tree {
        let drawing = draw(scenario.clone(), steps, arguments.depth);
        write_atomically(path, |out| Ok(out.write_all(drawing.as_bytes())?))?;
    }
    let plan: Vec<_> = steps.iter().map(|&step| task.action_name(step)).collect();
    if arguments.files.json {
        let (actions, facts) = (task.actions().count(), task.fact_count());
        return print_json(&json!({
            "outcome": word, "plan": plan, "states": states, "search_us": search_us, "ground_actions": actions, "facts": facts,
        }));
    }
    // With the summary as a comment, the output is a plan file as validators read it.
    let lines = plan.iter().map(|step| printable(step) + "\n");
    print_line(format_args!("{}; {summary} ({states} states, {search_us} µs)", lines.collect::<String>()))
}

fn draw(scenario: Arc<Scenario>, plan: &[ActionId], depth: usize) -> String {
    let mut mediator = mediator(scenario);
    mediator.set_plan(plan);
    let mut tree = Tree::new(&mediator);
    if !tree.expand_to(depth, MOST_NODES_DRAWN) {
        eprintln!("note: the tree stops short of depth {depth}, at {} plans", tree.nodes().len());
    }
    tree_svg(&tree)
}
