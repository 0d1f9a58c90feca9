//! `storyhelm mystery`

use std::path::PathBuf;

use anyhow::Result;

use super::bundle::sources_for;
use super::output::{check_destination, print_json, write_atomically};
use super::play::lines::say;
use crate::lab::report::case_file;
use crate::mystery::{Case, Library};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The library of events
    #[arg(default_value = "domains/mystery.ron")]
    library: PathBuf,
    /// The number of the case
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The size of the cast, the victim included [default: the library's]
    #[arg(long, value_name = "N")]
    people: Option<usize>,
    /// Write a case file to solve on paper, and print nothing that gives it away
    #[arg(long, value_name = "OUT.html", visible_alias = "html")]
    report: Option<PathBuf>,
    /// Write the case as a drama manager's story
    #[arg(long, value_name = "OUT.ron")]
    story: Option<PathBuf>,
    /// Print the whole chronicle as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let (library, warnings) = Library::load(&arguments.library, sources_for(&arguments.library))?;
    warnings.0.iter().for_each(|warning| eprintln!("{warning}"));
    let case = Case::generate(&library, arguments.seed, arguments.people.unwrap_or(library.people()))?;
    arguments.report.iter().try_for_each(|path| check_destination(path, "htm"))?;
    if let Some(path) = &arguments.story {
        // A library and a story have the same extension, so that cannot tell which would be replaced.
        anyhow::ensure!(!path.is_file(), "{} exists already; name a new file", path.display());
        write_atomically(path, |out| Ok(out.write_all(case.story_file().as_bytes())?))?;
    }
    if let Some(path) = &arguments.report {
        write_atomically(path, |out| Ok(out.write_all(case_file(&case).as_bytes())?))?;
    }
    match &arguments.report {
        _ if arguments.json => print_json(&case.chronicle()),
        Some(path) => say(format!("Wrote case {} to {}", case.seed, path.display())),
        None => {
            say(format!("{}, case {}\n", library.name(), case.seed))?;
            [case.victim].into_iter().chain(case.suspects()).try_for_each(|who| say(case.introduce(who)))?;
            tell_solution(&case)
        }
    }
}

/// The events that matter, and the chain of reasoning.
pub(super) fn tell_solution(case: &Case) -> Result<()> {
    case.prose().iter().try_for_each(|paragraph| say(format!("\n{paragraph}")))?;
    say("\nHow it can be proved:")?;
    for (conclusion, clues) in case.reasoning() {
        say(format!("\n{}", conclusion.text))?;
        clues.iter().try_for_each(|&clue| say(format!("  - {}", case.tell_clue(&case.clues[clue]).text)))?;
    }
    Ok(())
}
