//! `storyhelm playtest` on an adventure.

use std::iter::once;

use anyhow::Result;

use super::Arguments;
use crate::cli::output::{check_destination, print_json, print_line, print_table, progress_bar, write_atomically};
use crate::content::printable;
use crate::lab::Summary;
use crate::lab::encounters::{CONDITIONS, ConditionResult, MAX_PLAYERS, Playtest, PlaytestResult};

/// Of each list; the report and the JSON hold the rest.
const MOST_SHOWN: usize = 10;

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    anyhow::ensure!(arguments.layouts.is_none() && arguments.logs.is_none(), "an adventure has no --layouts or --logs");
    anyhow::ensure!(
        arguments.players.is_empty(),
        "an adventure is played by one player of each style, and has no --players"
    );
    let Arguments { story, thinking, .. } = arguments;
    let narrator = story.open(&thinking.options(story, arguments.strategy), |opener| opener.narrator())?;
    arguments.report.iter().try_for_each(|path| check_destination(path, "htm"))?;
    let (adventure, runs) = (narrator.adventure(), arguments.runs as usize);
    let most = MAX_PLAYERS / adventure.styles().len();
    anyhow::ensure!(runs <= most, "with these styles, the limit of --runs is {most}");
    let bar = progress_bar("playing", (runs * adventure.styles().len() * CONDITIONS.len()) as u64);
    let result = Playtest::new(runs, thinking.seed).run(adventure, || bar.inc(1));
    drop(bar);
    if let Some(path) = &arguments.report {
        write_atomically(path, |out| Ok(out.write_all(result.html(adventure).as_bytes())?))?;
    }
    if arguments.json { print_json(&result) } else { print(&result) }
}

fn print(result: &PlaytestResult) -> Result<()> {
    let PlaytestResult { adventure, runs, conditions, players, passed_over, never_seen, .. } = result;
    print_line(format_args!("{}: {runs} simulated players of each style, in each condition.", printable(adventure)))?;
    print_line(
        "Fit is the cosine between a player's hidden style and the branches that it took, with its 95% interval.\n",
    )?;
    let interval = |it: Summary| format!("{:.3} ({:.3}-{:.3})", it.mean, it.ci95[0], it.ci95[1]);
    let row = |heading: &str, conditions: &[ConditionResult], cell: &dyn Fn(&ConditionResult) -> String| -> Vec<_> {
        once(heading.to_owned()).chain(conditions.iter().map(cell)).collect()
    };
    let mut rows = vec![row("", conditions, &|it| it.name.to_owned())];
    rows.extend(players.iter().map(|player| row(&player.name, &player.conditions, &|it| interval(it.fit))));
    rows.extend([
        row("all players", conditions, &|it| interval(it.fit)),
        once(format!("  {} whole stories", result.whole_stories)).chain(result.whole_story_fit.map(interval)).collect(),
        row("  branches hinted at", conditions, &|it| interval(it.hinted_fit)),
        row("roles against affinity", conditions, &|it| {
            format!("{} of {}", it.roles.against_affinity, it.roles.with_affinity)
        }),
        row("roles already met", conditions, &|it| format!("{} of {}", it.roles.recurring, it.roles.cast)),
        row("runs with no ending", conditions, &|it| it.unfinished.to_string()),
    ]);
    print_table(&rows)?;

    print_line("")?;
    let mut rows = vec![once("adaptive endings").chain(players.iter().map(|it| &*it.name)).map(String::from).collect()];
    for ending in players.iter().take(1).flat_map(|player| player.endings.keys()) {
        rows.push(once(ending.clone()).chain(players.iter().map(|it| it.endings[ending].to_string())).collect());
    }
    print_table(&rows)?;
    print_line("")?;
    for row in passed_over.iter().take(MOST_SHOWN) {
        print_line(printable(&format!(
            "{} waited or gave way in {} runs, because {}.",
            row.name, row.runs, row.reason
        )))?;
    }
    print_line(format_args!("Endings and choices never seen: {}", never_seen.len()))?;
    never_seen.iter().take(MOST_SHOWN).try_for_each(|name| print_line(format_args!("  {}", printable(name))))
}
