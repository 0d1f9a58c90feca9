//! `storyhelm compare`

mod repairs;
mod selections;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::bundle::kind_of;
use super::options::{StoryOptions, ThinkingOptions, within};
use super::output::{check_destination, print_json, print_line, print_table, progress_bar, write_atomically};
use crate::Story;
use crate::content::printable;
use crate::drama::players::PlayerKind;
use crate::drama::strategies::{Optimal, StrategyKind};
use crate::lab::{Comparison, Experiment, MAX_RUNS, StrategyResult, report, write_csv};
use crate::session::Kind;

/// Past this many plot points, the baselines that search take minutes, and are left out unless named.
const SMALL_STORY: usize = 15;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    story: StoryOptions,
    /// Any of default, optimal, lookahead, random, reactive, expectimax[:DEPTH], sas+[:COMPLETIONS] and paper; none is always included
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    strategies: Vec<StrategyKind>,
    /// Playthroughs of each strategy [default: 1000, and fewer for long stories]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_RUNS as i64))]
    runs: Option<u32>,
    /// The player model that plays, if not the one that the manager assumes
    #[arg(long, value_name = "MODEL")]
    simulated_player: Option<PlayerKind>,
    /// For a PDDL story: the share of turns in which the player acts at random [default: 0.3]
    #[arg(long, value_name = "SHARE", value_parser = within(0.0, 1.0))]
    stray: Option<f64>,
    #[command(flatten)]
    thinking: ThinkingOptions,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write a report to this file, as one self-contained page
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Write each playthrough's score and features to this file
    #[arg(long, value_name = "OUT.csv")]
    csv: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    arguments.report.iter().try_for_each(|path| check_destination(path, "htm"))?;
    arguments.csv.iter().try_for_each(|path| check_destination(path, "csv"))?;
    anyhow::ensure!(
        arguments.csv.is_none() || arguments.csv != arguments.report,
        "--report and --csv name the same file"
    );
    if let Some(threads) = arguments.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    match kind_of(&arguments.story.path) {
        Kind::Game => return selections::run(&arguments),
        kind if kind.is_mediated() => return repairs::run(&arguments),
        _ => {}
    }
    anyhow::ensure!(arguments.stray.is_none(), "--stray is only for a PDDL story");
    let story = Arc::new(arguments.story.load()?);
    let comparison = compare(&arguments, &story)?;
    if let Some(path) = &arguments.report {
        write_atomically(path, |out| Ok(out.write_all(report::html(&story, &comparison).as_bytes())?))?;
    }
    if let Some(path) = &arguments.csv {
        write_atomically(path, |out| Ok(write_csv(&comparison, out)?))?;
    }
    if arguments.json { print_json(&comparison) } else { print(&comparison) }
}

fn compare(arguments: &Arguments, story: &Arc<Story>) -> Result<Comparison> {
    let assumed = arguments.story.player(story);
    let simulated = arguments.simulated_player.as_ref().map_or_else(|| assumed.clone(), |kind| kind.model(story));
    let mut entrants = Vec::new();
    for kind in kinds(&arguments.strategies, story) {
        entrants.push((kind.to_string(), arguments.thinking.manager(&arguments.story, story.clone(), kind)?));
    }
    let experiment = Experiment {
        solution: Optimal::solve(story, &*simulated).ok(),
        story: story.clone(),
        assumed,
        simulated,
        runs: arguments.runs.map_or(Experiment::usual_runs(story), |runs| runs as usize),
        seed: arguments.thinking.seed,
    };
    let bar = progress_bar("simulating", (experiment.runs * (1 + entrants.len())) as u64);
    Ok(experiment.run(entrants, &|runs| bar.inc(runs as u64))?)
}

/// Each once, and without `none`, which the experiment adds.
fn kinds(named: &[StrategyKind], story: &Story) -> Vec<StrategyKind> {
    use StrategyKind::{Default, Expectimax, None, Random};
    let usual: &[_] = if story.points().len() <= SMALL_STORY {
        &[Random, StrategyKind::EXPECTIMAX, StrategyKind::SAS_PLUS, Default]
    } else {
        &[Random, Expectimax(1), Default]
    };
    let wanted = if named.is_empty() { usual } else { named };
    let is_new = |&(index, kind): &(usize, &StrategyKind)| *kind != None && !wanted[..index].contains(kind);
    wanted.iter().enumerate().filter(is_new).map(|(_, &kind)| kind).collect()
}

fn print(comparison: &Comparison) -> Result<()> {
    let Comparison { story, runs, assumed_player, simulated_player, .. } = comparison;
    let mistaken =
        if assumed_player == simulated_player { String::new() } else { format!(", taken for {assumed_player}") };
    print_line(format_args!(
        "{}: {runs} playthroughs each, by the {simulated_player} player{mistaken}",
        printable(story)
    ))?;
    if let (Some(unmanaged), Some(optimal)) = (comparison.unmanaged, comparison.optimal) {
        print_line(format_args!("Exact expected scores: {unmanaged:.4} unmanaged, {optimal:.4} at best"))?;
    }
    let label = |result: &StrategyResult| {
        if result.name == result.method { result.name.clone() } else { format!("{} ({})", result.name, result.method) }
    };
    let headings = ["strategy", "mean", "95% interval", "percentile", "gain share", "moves", "stories", "entropy"];
    let scores = comparison.strategies.iter().map(|result| {
        vec![
            label(result),
            format!("{:.4}", result.summary.mean),
            format!("{:.4}-{:.4}", result.summary.ci95[0], result.summary.ci95[1]),
            format!("{:.1}", result.percentile),
            result.gain_share.map_or("-".to_owned(), |share| format!("{share:.3}")),
            format!("{:.1}", result.moves),
            result.variety.distinct_stories.to_string(),
            format!("{:.1} bits", result.variety.entropy),
        ]
    });
    print_line("")?;
    print_table(&std::iter::once(headings.map(String::from).to_vec()).chain(scores).collect::<Vec<_>>())?;

    for StrategyResult { name, unfinished, .. } in comparison.strategies.iter().filter(|result| result.unfinished > 0) {
        print_line(format_args!(
            "Under {name}, {unfinished} playthroughs reached no ending; `storyhelm check` shows dead ends."
        ))?;
    }

    let mut features = vec![
        std::iter::once("feature".to_owned())
            .chain(comparison.strategies.iter().map(|result| result.name.clone()))
            .collect::<Vec<_>>(),
    ];
    for (index, (name, _)) in comparison.strategies[0].features.features.iter().enumerate() {
        let values = comparison.strategies.iter().map(|result| format!("{:.3}", result.features.features[index].1));
        features.push(std::iter::once(name.clone()).chain(values).collect());
    }
    print_line("")?;
    print_table(&features)
}
