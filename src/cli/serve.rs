//! `storyhelm serve`

use std::io::{BufRead, Read, Write};

use std::sync::Arc;

use anyhow::Result;

use super::kind::Kind;
use super::mediation::director;
use super::options::{StoryOptions, ThinkingOptions};
use crate::content::printable;
use crate::drama::strategies::StrategyKind;
use crate::session::{MAX_REQUEST_BYTES, MediatedStory, Session};
use crate::{Budget, Manager};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    story: StoryOptions,
    /// default, optimal, lookahead, none, random, expectimax[:DEPTH], sas+[:COMPLETIONS] or paper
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
    let Arguments { story: options, strategy, thinking, prepare_in_background, .. } = arguments;
    if Kind::of(&options.path).is_mediated() {
        anyhow::ensure!(!prepare_in_background, "--prepare-in-background is not for a PDDL story; use --policy");
        let (director, budget) =
            (director(&options, &thinking, strategy)?, thinking.budget().unwrap_or(Budget::Unlimited));
        return serve(Session::new(MediatedStory { director, budget }), |_| Ok(()));
    }
    let story = Arc::new(options.load()?);
    // A policy that was named loads at once, and its refusal must stop the server.
    let prepare_in_background = prepare_in_background && thinking.policy.is_none();
    let at_first = if prepare_in_background { StrategyKind::None } else { strategy };
    let session = Session::new(thinking.manager(&options, story.clone(), at_first)?);
    let (send, prepared) = std::sync::mpsc::channel();
    if prepare_in_background {
        std::thread::spawn(move || {
            send.send(thinking.strategy(&options, &story, &*options.player(&story), strategy)).is_ok()
        });
    }
    serve(session, |session| {
        match (prepared.try_recv(), session.served::<Manager>()) {
            (Ok(Ok(strategy)), Some(manager)) => manager.set_strategy(strategy)?,
            (Ok(Err(error)), _) => eprintln!("warning: {}; serving on with no moves", printable(&format!("{error:#}"))),
            _ => {}
        }
        Ok(())
    })
}

fn serve(mut session: Session, mut before_each: impl FnMut(&mut Session) -> Result<()>) -> Result<()> {
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    let mut line = Vec::new();
    while (&mut input).take(MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if line.len() > MAX_REQUEST_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        before_each(&mut session)?;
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
