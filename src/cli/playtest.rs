//! `storyhelm playtest`

mod conversation;
mod encounters;
mod game;
mod mystery;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use rand::RngExt;

use super::bundle::kind_of;
use super::dungeon::{load_dungeon, load_story, make_manager};
use super::options::{StoryOptions, ThinkingOptions};
use super::output::{check_destination, print_json, print_line, print_table, progress_bar, write_atomically};
use crate::content::printable;
use crate::drama::strategies::StrategyKind;
use crate::games::dungeon::{BotKind, Layout};
use crate::lab::game::PlayerStyle;
use crate::lab::playtest::{CONDITIONS, Played, Playtest, PlaytestResult, Venue};
use crate::random::stream;
use crate::session::Kind;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    story: StoryOptions,
    /// Games by each bot in each condition
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// Deal the games among this many generated layouts, in place of the story's own map
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    layouts: Option<u32>,
    /// For a game master's game: only these simulated players
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    players: Vec<PlayerStyle>,
    /// For a mystery: the size of the cast, the victim included
    #[arg(long, value_name = "N")]
    people: Option<usize>,
    /// The manager's strategy
    #[arg(long, value_name = "NAME", default_value_t)]
    strategy: StrategyKind,
    #[command(flatten)]
    thinking: ThinkingOptions,
    /// Write a report to this file, as one self-contained page
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Write every game's log, or each softlock's replay, into this folder, which must be new or empty
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let kind = kind_of(&arguments.story.path);
    anyhow::ensure!(kind == Kind::Game || arguments.players.is_empty(), "--players is for a game master's game");
    anyhow::ensure!(kind == Kind::Mystery || arguments.people.is_none(), "--people is for a mystery");
    match kind {
        Kind::Mystery => mystery::run(&arguments),
        Kind::Game => game::run(&arguments),
        Kind::Conversation => conversation::run(&arguments),
        Kind::Adventure => encounters::run(&arguments),
        _ => run_dungeon(arguments),
    }
}

fn run_dungeon(arguments: Arguments) -> Result<()> {
    let own = load_dungeon(&arguments.story, None)?;
    arguments.report.as_deref().into_iter().try_for_each(|path| check_destination(path, "htm"))?;
    arguments.logs.as_deref().into_iter().try_for_each(make_empty_folder)?;
    let (runs, seed) = (arguments.runs as usize, arguments.thinking.seed);
    let venue = |number: usize| -> Result<Venue> {
        let layout_seed = stream(!seed, number as u64).random::<u32>().into();
        let layout = arguments.layouts.map(|_| Layout::generate(&own, layout_seed)).transpose()?;
        let dungeon = Arc::new(load_dungeon(&arguments.story, layout.as_ref())?);
        let mut careless = load_story(&arguments.story, layout.as_ref())?;
        careless.set_weight("manipulation", 0.0).context("manipulation cannot be ignored in this story")?;
        let manager = |story, is_variant| {
            make_manager(&arguments.story, &arguments.thinking, story, arguments.strategy, is_variant)
        };
        let managed = manager(dungeon.story().clone(), layout.is_some())?;
        Ok(Venue { managed, manipulation_ignored: manager(careless.into(), true)?, dungeon })
    };
    let bar = progress_bar("playing", (runs * BotKind::ALL.len() * CONDITIONS.len()) as u64);
    let on_game = |Played { bot, condition, run, game }: Played| {
        bar.inc(1);
        let Some(folder) = &arguments.logs else { return Ok(()) };
        let path = folder.join(format!("{bot}-{condition}-{run}.json"));
        write_atomically(&path, |out| Ok(serde_json::to_writer(out, &game.log())?))
    };
    let result = Playtest { runs, seed, layouts: arguments.layouts.unwrap_or(1) as usize }.run(venue, &on_game)?;
    drop(bar);
    if let Some(path) = &arguments.report {
        write_atomically(path, |out| Ok(out.write_all(result.html().as_bytes())?))?;
    }
    if arguments.json { print_json(&result) } else { print(&result, arguments.layouts.is_some()) }
}

fn make_empty_folder(folder: &Path) -> Result<()> {
    let entries = std::fs::create_dir_all(folder).and_then(|()| folder.read_dir());
    let is_empty = entries.with_context(|| format!("cannot write logs into {}", folder.display()))?.next().is_none();
    anyhow::ensure!(is_empty, "{} is not empty; logs go into a new or empty folder", folder.display());
    Ok(())
}

fn print(result: &PlaytestResult, is_generated: bool) -> Result<()> {
    let PlaytestResult { story, runs, layouts, strategy, assumed_player, .. } = result;
    let place = if is_generated { format!("{layouts} generated layouts") } else { "the story's own map".to_owned() };
    print_line(format_args!("{}: {runs} games by each bot in each condition, on {place}", printable(story)))?;
    print_line(format_args!(
        "The manager: {strategy}, assuming the {assumed_player} player. The players are bots, not people.\n"
    ))?;
    let headings =
        ["", "score", "95% interval", "broken links", "longest walk", "moves", "unfinished", "commonest action"];
    let mut rows = vec![headings.map(String::from).to_vec()];
    for bot in &result.players {
        rows.push(vec![bot.name.clone()]);
        for (name, condition) in CONDITIONS.iter().zip(bot.conditions()) {
            rows.push(vec![
                format!("  {}", name.replace('_', " ")),
                format!("{:.3}", condition.summary.mean),
                format!("{:.3}-{:.3}", condition.summary.ci95[0], condition.summary.ci95[1]),
                format!("{:.2}", condition.broken_links.mean),
                format!("{:.1}", condition.longest_walk.mean),
                format!("{:.1}", condition.moves.mean),
                condition.unfinished.to_string(),
                condition
                    .commonest_action()
                    .map_or("-".to_owned(), |(name, share)| format!("{name} {:.1}%", 100.0 * share)),
            ]);
        }
    }
    print_table(&rows)?;

    let (models, columns) = (result.first_plot_point.iter().filter(|odds| odds.is_model), &result.first_plot_point);
    let row =
        |heading: String, cells: &mut dyn Iterator<Item = String>| std::iter::once(heading).chain(cells).collect();
    let mut rows: Vec<Vec<_>> =
        vec![row("first plot point".to_owned(), &mut columns.iter().map(|odds| odds.name.clone()))];
    for (index, (point, _)) in columns[0].odds.iter().enumerate() {
        rows.push(row(point.clone(), &mut columns.iter().map(|column| format!("{:.3}", column.odds[index].1))));
    }
    for (index, bot) in result.players.iter().enumerate() {
        let mut distances = models.clone().map(|model| format!("{:.3}", model.distance_from[index].1));
        rows.push(row(format!("distance from {}", bot.name), &mut distances));
    }
    print_line("")?;
    print_table(&rows)
}
