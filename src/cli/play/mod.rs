//! `storyhelm play`

mod adventure;
mod conversation;
mod dungeon;
mod encounters;
mod game;
pub(super) mod lines;
mod mystery;
mod saves;
mod terminal;

use std::path::PathBuf;

use anyhow::Result;

use super::bundle::kind_of;
use super::options::{StoryOptions, ThinkingOptions};
use crate::drama::strategies::StrategyKind;
use crate::session::Kind;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    story: StoryOptions,
    /// The manager's strategy; none turns the manager off
    #[arg(long, value_name = "NAME", default_value_t)]
    strategy: StrategyKind,
    #[command(flatten)]
    thinking: ThinkingOptions,
    /// Play on the generated layout with this number, in place of the story's own map
    #[arg(long, value_name = "N", conflicts_with_all = ["resume", "replay"])]
    layout: Option<u64>,
    /// For a mystery: the size of the cast, the victim included
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    people: Option<usize>,
    /// Go on from a saved game; saving again replaces it
    #[arg(long, value_name = "SAVE", conflicts_with = "replay")]
    resume: Option<PathBuf>,
    /// Watch a saved game or a log
    #[arg(long, value_name = "LOG")]
    replay: Option<PathBuf>,
    /// Save to this new file, and write it again at each plot point and on leaving
    #[arg(long, value_name = "OUT.json", conflicts_with = "replay")]
    log: Option<PathBuf>,
    #[command(flatten)]
    pacing: conversation::Pacing,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let kind = kind_of(&arguments.story.path);
    anyhow::ensure!(kind == Kind::Conversation || !arguments.pacing.is_set(), "only a conversation has a pace to set");
    anyhow::ensure!(arguments.people.is_none() || kind == Kind::Mystery, "--people is for a mystery");
    match kind {
        Kind::Conversation => conversation::run(&arguments),
        Kind::Adventure => encounters::run(&arguments),
        Kind::Mystery => mystery::run(&arguments),
        Kind::Mediation | Kind::Pddl => adventure::run(&arguments),
        Kind::Story | Kind::Map | Kind::Dungeon | Kind::Part => dungeon::run(&arguments),
        Kind::Game => game::run(&arguments),
        Kind::Social => anyhow::bail!("a social world has no player or story of its own; `serve` lets a game drive it"),
    }
}
