//! `storyhelm serve`

use std::io::{BufRead, Read, Write};

use anyhow::Result;

use super::options::{StoryOptions, ThinkingOptions};
use super::output::notices;
use crate::drama::strategies::StrategyKind;
use crate::session::{MAX_REQUEST_BYTES, Options, Session};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    story: StoryOptions,
    /// default, optimal, lookahead, none, random, reactive, expectimax[:DEPTH], sas+[:COMPLETIONS] or paper
    #[arg(long, default_value_t, value_name = "NAME")]
    strategy: StrategyKind,
    #[command(flatten)]
    thinking: ThinkingOptions,
    /// Answer at once, making no moves until the strategy is ready
    #[arg(long)]
    prepare_in_background: bool,
    /// Accepted as by every command; replies are always JSON
    #[arg(long, hide = true)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let Arguments { story, strategy, thinking, prepare_in_background, .. } = arguments;
    let options = Options { prepare_in_background, ..thinking.options(&story, strategy) };
    let mut session = Session::open_with(&story.path, story.files(&options), &options, &mut notices())?;
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    let mut line = Vec::new();
    while (&mut input).take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if line.len() > MAX_REQUEST_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let reply = session.request(&line);
        line.clear();
        serde_json::to_writer(&mut line, &reply)?;
        line.push(b'\n');
        output.write_all(&line)?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}
