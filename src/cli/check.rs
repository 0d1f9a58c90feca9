//! `storyhelm check`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::bundle::{kind_of, sources_for};
use super::output::{print_json, print_line};
use crate::content::{Diagnostic, Severity};
use crate::lab::{Depth, check};
use crate::session::Kind;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Content of any kind
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print the diagnostics as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let mut found: Vec<Diagnostic> = Vec::new();
    let pddl: Vec<_> =
        arguments.files.iter().map(PathBuf::as_path).filter(|file| kind_of(file) == Kind::Pddl).collect();
    for file in &arguments.files {
        // Stories may share a map, whose faults should be told once.
        let own = check(file, kind_of(file), &pddl, sources_for(file), Depth::Full);
        let new: Vec<_> = own.0.into_iter().filter(|diagnostic| !found.contains(diagnostic)).collect();
        found.extend(new);
    }
    let errors = found.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let summary = format!("{}, {}", counted(errors, "error"), counted(found.len() - errors, "warning"));
    if arguments.json {
        print_json(&json!({ "diagnostics": found }))?;
    } else {
        found.iter().try_for_each(print_line)?;
        if errors == 0 {
            print_line(format_args!("{} checked: {summary}", counted(arguments.files.len(), "file")))?;
        }
    }
    anyhow::ensure!(errors == 0, "the check found {summary}");
    Ok(())
}
