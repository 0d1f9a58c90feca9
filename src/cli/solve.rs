//! `storyhelm solve`

use anyhow::{Result, anyhow};
use serde_json::json;

use super::options::StoryOptions;
use super::output::{print_json, print_line};
use crate::content::printable;
use crate::drama::strategies::Optimal;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    story: StoryOptions,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let story = arguments.story.load()?;
    let player = arguments.story.solvable_player(&story)?;
    let solved = Optimal::solve(&story, &*player)
        .map_err(|error| anyhow!("{error}; `storyhelm compare` estimates its scores"))?;
    let (unmanaged, optimal, states) = (solved.unmanaged(), solved.optimal(), solved.states());
    if arguments.json {
        return print_json(
            &json!({ "unmanaged": unmanaged, "optimal": optimal, "states": states, "player": player.name() }),
        );
    }
    print_line(format_args!(
        "{}, for the {} player ({states} states examined)",
        printable(story.name()),
        player.name()
    ))?;
    print_line(format_args!("unmanaged  {unmanaged:.6}\noptimal    {optimal:.6}"))
}
