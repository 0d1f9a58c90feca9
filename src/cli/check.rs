//! `storyhelm check`

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::bundle::{kind_of, sources_for};
use super::output::{print_json, print_line};
use crate::Story;
use crate::content::{Diagnostic, Diagnostics, Document, Severity};
use crate::conversation::Scene;
use crate::encounters::Adventure;
use crate::game_master::Game;
use crate::games::dungeon::Dungeon;
use crate::map::Map;
use crate::mediation::{Scenario, check_pddl};
use crate::session::Kind;
use crate::social::World;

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
        let new: Vec<_> = check(file, &pddl).0.into_iter().filter(|diagnostic| !found.contains(diagnostic)).collect();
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

fn check(path: &Path, companions: &[&Path]) -> Diagnostics {
    let sources = sources_for(path);
    let outcome = match kind_of(path) {
        Kind::Adventure => Adventure::load(path, sources).map(|(_, warnings)| warnings),
        Kind::Map => Map::load(path, sources).map(|(_, warnings)| warnings),
        Kind::Game => Game::check(path, sources).map(|(_, warnings)| warnings),
        Kind::Mystery => crate::mystery::Library::load(path, sources).map(|(_, warnings)| warnings),
        Kind::Social => World::check(path, sources).map(|(_, warnings)| warnings),
        Kind::Dungeon | Kind::Part => Document::open(path, sources).map(|document| {
            document.root().warn("this file is checked only together with the one that names it");
            Diagnostics(document.take_diagnostics())
        }),
        Kind::Story => Story::check(path, sources)
            .map(|(story, warnings)| Diagnostics([warnings.0, check_game_file(story, path).0].concat())),
        Kind::Mediation => Scenario::check(path, sources).map(|(_, warnings)| warnings),
        Kind::Conversation => Ok(Scene::check(path, sources)),
        Kind::Pddl => Ok(check_pddl(path, companions, sources)),
    };
    outcome.unwrap_or_else(|faults| faults)
}

fn check_game_file(story: Story, path: &Path) -> Diagnostics {
    if story.game_file().is_none() {
        return Diagnostics::default();
    }
    Dungeon::of(story, path, sources_for(path)).map_or_else(|faults| faults, |(_, warnings)| warnings)
}
