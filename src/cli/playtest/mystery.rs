//! `storyhelm playtest`, for a library of mysteries.

use anyhow::Result;

use super::Arguments;
use crate::cli::output::{check_destination, print_json, print_line, print_table, progress_bar, write_atomically};
use crate::content::printable;
use crate::lab::mystery::{Findings, Survey};
use crate::mystery::Library;
use crate::statistics::Summary;

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let is_plain = arguments.layouts.is_none() && arguments.logs.is_none() && arguments.players.is_empty();
    anyhow::ensure!(is_plain, "--layouts, --logs and --players are not for a mystery");
    arguments.report.iter().try_for_each(|path| check_destination(path, "htm"))?;
    let options = arguments.thinking.options(&arguments.story, arguments.strategy);
    let (direction, library) = arguments.story.open(&options, |opener| {
        Ok((opener.direction()?, opener.accept(Library::load(opener.path, opener.sources)?)))
    })?;
    let people = arguments.people.unwrap_or(library.people());
    let bar = progress_bar("Investigating", arguments.runs.into());
    let found = Survey { runs: arguments.runs as usize, seed: options.seed, people, direction }
        .run(&library, &|| bar.inc(1))?;
    bar.finish_and_clear();
    if let Some(path) = &arguments.report {
        write_atomically(path, |out| Ok(out.write_all(found.html().as_bytes())?))?;
    }
    if arguments.json { print_json(&found) } else { print(&found) }
}

fn print(found: &Findings) -> Result<()> {
    let Findings { runs, people, shortest_proof, .. } = found;
    print_line(format_args!(
        "{}: {runs} proved cases of {people} people, after {:.1} events on average\n\
         The shortest proof rests on {shortest_proof} clues. Every suspect has a motive in {:.1}% of cases.\n",
        printable(&found.library),
        found.events.mean,
        100.0 * found.all_have_motives
    ))?;
    let figure = |Summary { mean, ci95: [low, high] }| format!("{mean:.2} ({low:.2}-{high:.2})");
    let mut rows = vec![["cheap guess", "times chance"].map(String::from).to_vec()];
    rows.extend(found.tells.iter().map(|tell| vec![tell.name.to_owned(), figure(tell.advantage)]));
    print_table(&rows)?;
    print_line("\nLeads found by simulated detectives, until the culprit is:")?;
    let mut rows = vec![["", "first the prime suspect", "so for good", "proved"].map(String::from).to_vec()];
    for player in &found.players {
        for (condition, timing) in [("unmanaged", player.unmanaged), ("managed", player.managed)] {
            let figures = [timing.first_suspected, timing.settled, timing.proved].map(figure);
            rows.push([format!("{:?}, {condition}", player.name).to_lowercase()].into_iter().chain(figures).collect());
        }
    }
    print_table(&rows)?;
    if found.unused_events.is_empty() {
        return Ok(());
    }
    print_line(format_args!("\nNever happened: {}", printable(&found.unused_events.join(", "))))
}
