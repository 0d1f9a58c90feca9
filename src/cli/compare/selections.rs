//! `storyhelm compare`, for a game master's game.

use anyhow::Result;
use serde_json::json;

use super::Arguments;
use crate::cli::output::{print_json, print_line, print_table, progress_bar, write_atomically};
use crate::content::printable;
use crate::drama::strategies::StrategyKind;
use crate::lab::game::{SelectionResult, Trial};
use crate::lab::report::selections_html;

const USUAL_RUNS: u32 = 700;

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let is_plain = arguments.stray.is_none() && arguments.simulated_player.is_none() && arguments.csv.is_none();
    anyhow::ensure!(is_plain, "--stray, --simulated-player and --csv are not for a game master's game");
    let options = |kind| arguments.thinking.options(&arguments.story, kind);
    let game = arguments.story.open(&options(StrategyKind::None), |opener| opener.game())?;
    let named = if arguments.strategies.is_empty() {
        &[StrategyKind::Reactive, StrategyKind::Lookahead]
    } else {
        &arguments.strategies[..]
    };
    let kinds =
        std::iter::once(StrategyKind::None).chain(named.iter().copied().filter(|&kind| kind != StrategyKind::None));
    let master = |kind: StrategyKind| {
        Ok((kind.to_string(), arguments.story.open(&options(kind), |opener| opener.game_master(game.clone()))?))
    };
    let (masters, runs) =
        (kinds.map(master).collect::<Result<Vec<_>>>()?, arguments.runs.unwrap_or(USUAL_RUNS) as usize);
    let bar = progress_bar("Playing", (runs * masters.len()) as u64);
    let results = Trial { runs, seed: arguments.thinking.seed, on_game: &|| bar.inc(1) }.compare(&masters);
    bar.finish_and_clear();
    if let Some(path) = &arguments.report {
        let games: Vec<_> = results.iter().map(|result| result.games.clone()).collect();
        write_atomically(path, |out| Ok(out.write_all(selections_html(&game, runs, &games).as_bytes())?))?;
    }
    if arguments.json {
        return print_json(&json!({ "story": game.world().name(), "runs": runs, "strategies": results }));
    }
    print_line(format_args!(
        "{}: {runs} games each, by seven simulated players in turn; none chooses by lot\n",
        printable(game.world().name())
    ))?;
    let row = |SelectionResult { name, score, gain, games, .. }: &SelectionResult| {
        let interval = format!("{:.3}-{:.3}", score.ci95[0], score.ci95[1]);
        vec![
            name.clone(),
            format!("{:.3}", score.mean),
            interval,
            format!("{:+.3}", gain.mean),
            format!("{:.1}", games.plot_points.mean),
            format!("{:.0}", games.length.mean),
        ]
    };
    let headings = ["selection", "mean", "95% interval", "gain", "plot points", "moves"].map(String::from).to_vec();
    print_table(&std::iter::once(headings).chain(results.iter().map(row)).collect::<Vec<_>>())
}
