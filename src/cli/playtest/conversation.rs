//! `storyhelm playtest` on a dialogue sheet.

use std::iter::once;

use anyhow::Result;

use super::{Arguments, make_empty_folder};
use crate::cli::output::{check_destination, print_json, print_line, print_table, progress_bar, write_atomically};
use crate::content::printable;
use crate::lab::Summary;
use crate::lab::conversation::{Manner, Playtest, PlaytestResult};

/// Of each list; the report and the JSON hold the rest.
const MOST_SHOWN: usize = 10;

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    anyhow::ensure!(arguments.layouts.is_none(), "--layouts is for a dungeon");
    let Arguments { story, thinking, .. } = arguments;
    let director = story.open(&thinking.options(story, arguments.strategy), |opener| opener.conversation())?;
    arguments.report.iter().try_for_each(|path| check_destination(path, "htm"))?;
    arguments.logs.iter().try_for_each(|folder| make_empty_folder(folder))?;
    let (runs, conditions) = (arguments.runs as usize, 1 + director.manager().iter().len());
    let bar = progress_bar("talking", (runs * Manner::ALL.len() * conditions) as u64);
    let result = Playtest { runs, seed: thinking.seed }.run(&director, |done| bar.inc(done as u64));
    drop(bar);
    for (folder, softlock) in
        arguments.logs.iter().flat_map(|folder| result.softlocks.iter().map(move |it| (folder, it)))
    {
        let condition = if softlock.directed { "directed" } else { "undirected" };
        write_atomically(&folder.join(format!("{}-{condition}-{}.jsonl", softlock.player, softlock.run)), |out| {
            Ok(out.write_all(softlock.replay_text().as_bytes())?)
        })?;
    }
    if let Some(path) = &arguments.report {
        write_atomically(path, |out| Ok(out.write_all(result.html(director.conversation().scene()).as_bytes())?))?;
    }
    if arguments.json { print_json(&result) } else { print(&result) }
}

fn print(result: &PlaytestResult) -> Result<()> {
    let PlaytestResult { scene, runs, players, never_reached, softlocks, .. } = result;
    print_line(format_args!("{}: {runs} runs by each player. The players are bots, not people.\n", printable(scene)))?;
    let row = |heading: &str, cells: Vec<String>| once(heading.to_owned()).chain(cells).collect::<Vec<_>>();
    let conditions: Vec<_> = players.iter().map(|player| &player.shipped).collect();
    let mut rows = vec![row("", players.iter().map(|player| player.name.clone()).collect())];
    for (index, (ending, _)) in conditions[0].endings.iter().enumerate() {
        rows.push(row(ending, conditions.iter().map(|it| it.endings[index].1.to_string()).collect()));
    }
    rows.extend([
        row("(softlock)", conditions.iter().map(|it| it.softlocks.to_string()).collect()),
        row("(unfinished)", conditions.iter().map(|it| it.unfinished.to_string()).collect()),
        row("mean minutes", conditions.iter().map(|it| format!("{:.1}", it.seconds / 60.0)).collect()),
        row("mean lines", conditions.iter().map(|it| format!("{:.0}", it.lines)).collect()),
        row("mean faux pas", conditions.iter().map(|it| format!("{:.1}", it.faux_pas)).collect()),
    ]);
    print_table(&rows)?;

    let share = |it: &Summary| format!("{:.0}% ({:.0}-{:.0})", 100.0 * it.mean, 100.0 * it.ci95[0], 100.0 * it.ci95[1]);
    let mut rows = vec![["climax reached (95% interval)", "director off", "director on"].map(String::from).to_vec()];
    for player in players {
        for ((topic, off), (_, on)) in
            player.undirected.iter().flat_map(|it| &it.climaxes).zip(&player.shipped.climaxes)
        {
            if on.ci95[0] > off.ci95[1] || on.ci95[1] < off.ci95[0] {
                rows.push(vec![format!("{topic}, by the {} player", player.name), share(off), share(on)]);
            }
        }
    }
    if rows.len() > 1 {
        print_line("\nWhere the director makes a clear difference:")?;
        print_table(&rows)?;
    }

    print_line(format_args!("\nLines never reached: {}", never_reached.len()))?;
    for line in never_reached.iter().take(MOST_SHOWN) {
        print_line(printable(&format!("  row {}, {}: {}", line.row, line.actor, line.text)))?;
    }
    let all = players.iter().flat_map(|player| once(&player.shipped).chain(&player.undirected));
    print_line(format_args!("Softlocks: {}", all.map(|condition| condition.softlocks).sum::<usize>()))?;
    for softlock in softlocks.iter().take(MOST_SHOWN) {
        let (player, last) = (&softlock.player, softlock.said.last().map_or("nothing", String::as_str));
        print_line(printable(&format!("  {player} run {}, at {:.0} s, after {last}", softlock.run, softlock.seconds)))?;
    }
    if !softlocks.is_empty() {
        print_line("--logs DIR writes their replays, for `play --replay` or `serve`.")?;
    }
    Ok(())
}
