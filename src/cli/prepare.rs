//! `storyhelm prepare`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use super::options::StoryOptions;
use super::output::{check_destination, print_json, print_line, share_bar, write_atomically};
use crate::drama::strategies::{Check, Effort, Method, Preparation};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    story: StoryOptions,
    /// The file to write [default: beside the story, ending in .policy, where serve and compare find it]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The seed of the training playthroughs
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let story = Arc::new(arguments.story.load()?);
    let path = arguments.out.unwrap_or_else(|| arguments.story.usual_policy_path());
    check_destination(&path, "policy")?;
    let effort = Effort { scale: arguments.story.effort, seed: arguments.seed };
    let preparation = Preparation::new(story.clone(), &*arguments.story.player(&story), effort);
    let policy = preparation.finish_with(&mut share_bar("preparing"));
    let bytes = policy.to_bytes();
    write_atomically(&path, |out| Ok(out.write_all(&bytes)?))?;
    if arguments.json {
        let file = path.display().to_string();
        return print_json(
            &json!({ "file": file, "bytes": bytes.len(), "episodes": policy.episodes(), "method": policy.method(), "check": policy.check() }),
        );
    }
    let Check { runs, unmanaged, one_turn, learned, shipped } = policy.check();
    print_line(format_args!("Trained on {} playthroughs, and checked on {runs} more:", policy.episodes()))?;
    print_line(format_args!(
        "  unmanaged      {unmanaged:.4}\n  one turn ahead {one_turn:.4}\n  learned value  {learned:.4}"
    ))?;
    let method = match policy.method() {
        Method::Learned => "the learned value",
        Method::OneTurn => "one turn ahead, since the learned value did no better",
        Method::Pass => "no moves, since none clearly helped",
    };
    print_line(format_args!(
        "Wrote {} ({} kB), which scores {shipped:.4} with {method}.",
        path.display(),
        bytes.len().div_ceil(1000)
    ))
}
