//! `storyhelm compare`, for a PDDL story.

use anyhow::Result;

use super::Arguments;
use crate::cli::mediation::director;
use crate::cli::output::{print_json, print_line, print_table, write_atomically};
use crate::content::printable;
use crate::drama::strategies::StrategyKind;
use crate::lab::repairs::{MethodResult, StrayPlayer, compare};
use crate::lab::report::repairs_html;

const USUAL_RUNS: u32 = 500;

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let is_plain = arguments.strategies.is_empty() && arguments.simulated_player.is_none() && arguments.csv.is_none();
    anyhow::ensure!(
        is_plain,
        "--strategies, --simulated-player and --csv are not for a PDDL story, whose repairs are compared"
    );
    let director = director(&arguments.story, &arguments.thinking, StrategyKind::Default)?;
    let player = arguments.stray.map_or_else(StrayPlayer::default, |stray| StrayPlayer { stray });
    let comparison = compare(&director, player, arguments.runs.unwrap_or(USUAL_RUNS) as usize, arguments.thinking.seed);
    if let Some(path) = &arguments.report {
        write_atomically(path, |out| Ok(out.write_all(repairs_html(director.mediator(), &comparison).as_bytes())?))?;
    }
    if arguments.json {
        return print_json(&comparison);
    }
    print_line(format_args!(
        "{}: {} playthroughs each, by a player who acts at random in {:.0}% of turns\n",
        printable(&comparison.story),
        comparison.runs,
        100.0 * player.stray
    ))?;
    let headings = ["method", "finished", "95% interval", "lost", "interventions", "contradictions", "score"];
    let row = |result: &MethodResult| {
        vec![
            result.name.to_owned(),
            format!("{:.3}", result.summary.mean),
            format!("{:.3}-{:.3}", result.summary.ci95[0], result.summary.ci95[1]),
            format!("{:.3}", result.lost as f64 / comparison.runs as f64),
            format!("{:.2}", result.interventions.mean),
            format!("{:.2}", result.contradictions.mean),
            result.score.map_or("-".to_owned(), |score| format!("{:.3}", score.mean)),
        ]
    };
    print_table(
        &std::iter::once(headings.map(String::from).to_vec())
            .chain(comparison.strategies.iter().map(row))
            .collect::<Vec<_>>(),
    )
}
