//! `storyhelm playtest`, for a game master's game.

use anyhow::Result;

use super::Arguments;
use crate::cli::output::{check_destination, print_json, print_line, print_table, progress_bar, write_atomically};
use crate::content::printable;
use crate::lab::game::{PlayerResult, PlayerStyle, Trial};

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    anyhow::ensure!(
        arguments.layouts.is_none() && arguments.logs.is_none(),
        "--layouts and --logs are not for this kind of game"
    );
    arguments.report.iter().try_for_each(|path| check_destination(path, "htm"))?;
    let options = arguments.thinking.options(&arguments.story, arguments.strategy);
    let master = arguments.story.open(&options, |opener| opener.game().and_then(|game| opener.game_master(game)))?;
    let styles = if arguments.players.is_empty() { &PlayerStyle::ALL[..] } else { &arguments.players };
    let bar = progress_bar("Playing", 0);
    let trial = Trial { runs: arguments.runs as usize, seed: options.seed, on_game: &|| bar.inc(1) };
    bar.set_length(trial.games(styles) as u64);
    let result = trial.playtest(&master, styles);
    bar.finish_and_clear();
    if let Some(path) = &arguments.report {
        write_atomically(path, |out| Ok(out.write_all(result.html(master.game()).as_bytes())?))?;
    }
    if arguments.json {
        return print_json(&result);
    }
    print_line(format_args!("{}: {} games by each simulated player\n", printable(&result.story), result.runs))?;
    let share = |part: usize, whole: usize| format!("{:.0}%", 100.0 * part as f64 / whole.max(1) as f64);
    let figures = |player: &PlayerResult| {
        let own = [player.plot_points.mean, player.length.mean, player.quests_taken as f64 / result.runs as f64]
            .map(|mean| format!("{mean:.1}"));
        let quests = [player.quests_finished, player.quests_as_asked].map(|count| share(count, player.quests_taken));
        let endings = player.endings.iter().map(|&(_, count)| share(count, result.runs));
        std::iter::once(player.name.clone())
            .chain(own)
            .chain(quests)
            .chain([format!("{:.3}", player.score.mean)])
            .chain(endings)
            .collect::<Vec<_>>()
    };
    let columns: Vec<_> = result.players.iter().map(figures).collect();
    let headings = ["", "plot points", "moves", "quests", "finished", "as asked", "score"].map(String::from);
    let headings =
        headings.into_iter().chain(result.players[0].endings.iter().map(|(name, _)| format!("ending: {name}")));
    print_table(
        &headings
            .enumerate()
            .map(|(row, heading)| {
                std::iter::once(heading).chain(columns.iter().map(|column| column[row].clone())).collect()
            })
            .collect::<Vec<_>>(),
    )?;
    result.unreached.lists().iter().try_for_each(|(what, names)| {
        print_line(printable(&format!("Never reached, of the {what}: {}", names.join(", "))))
    })
}
