//! `storyhelm fit`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::options::StoryOptions;
use super::output::{print_json, print_line, print_table};
use crate::Story;
use crate::drama::players::CUES;
use crate::drama::{Event, Save};
use crate::lab::fit;

const MAX_LOG_BYTES: u64 = 1 << 30;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    story: StoryOptions,
    /// Files that each hold one or more saves, or folders of .json and .jsonl files
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let story = arguments.story.load()?;
    let mut logs = Vec::new();
    for path in &arguments.logs {
        for file in files_in(path).with_context(|| format!("cannot read {}", path.display()))? {
            logs.extend(read_logs(&file, &story).with_context(|| format!("in the log {}", file.display()))?);
        }
    }
    let fitted = fit(&story, &logs)?;
    if arguments.json {
        let leanings: serde_json::Map<_, _> =
            CUES.iter().zip(fitted.leanings.0).map(|(cue, leaning)| (cue.to_string(), json!(leaning))).collect();
        let (player, playthroughs, choices) = (fitted.leanings.to_string(), fitted.playthroughs, fitted.choices);
        return print_json(
            &json!({ "player": player, "leanings": leanings, "playthroughs": playthroughs, "choices": choices, "models": fitted.models }),
        );
    }
    print_line(format_args!(
        "{} choices in {} playthroughs. Held-out log-likelihood of a choice; nearer 0 is better:\n",
        fitted.choices, fitted.playthroughs
    ))?;
    let rows = fitted.models.iter().map(|model| {
        let [low, high] = model.log_likelihood.ci95;
        vec![model.name.clone(), format!("{:.3}", model.log_likelihood.mean), format!("{low:.3} to {high:.3}")]
    });
    print_table(
        &std::iter::once(["model", "mean", "95% interval"].map(String::from).to_vec()).chain(rows).collect::<Vec<_>>(),
    )?;
    print_line(format_args!("\nTo use it, put this in the story:\n    player: {},", fitted.leanings))
}

fn files_in(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| ["json", "jsonl"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
    });
    files.sort();
    Ok(files)
}

fn read_logs(path: &Path, story: &Story) -> Result<Vec<Vec<Event>>> {
    anyhow::ensure!(path.metadata()?.len() <= MAX_LOG_BYTES, "it is larger than the limit of 1 GB");
    let bytes = std::fs::read(path)?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    let mut logs = Vec::new();
    while let Some(mut value) = values.next().transpose()? {
        let line = || format!("in the save that ends on line {}", text[..values.byte_offset()].lines().count());
        anyhow::ensure!(value.get("layout").is_none(), "it was played on a generated layout, not on the story's map");
        // A reply to the save request, or a game's own log, holds the save under this key.
        let save = Save::from_json(value.get_mut("save").map(Value::take).unwrap_or(value)).with_context(line)?;
        let events: Option<Vec<_>> = save.events_in(story).with_context(line)?.into_iter().collect();
        logs.push(events.context("it names a plot point or a room that the story does not have").with_context(line)?);
    }
    Ok(logs)
}
