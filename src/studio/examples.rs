//! Bundled works, copied into the folder to start from.

use std::path::Path;

use anyhow::{Context, Result};

use super::folder::Folder;
use crate::content::{Memory, Sources};
use crate::session::{Options, files_wanted};

/// Each with what it shows, and its main file.
pub(super) const EXAMPLES: [(&str, &str, &str); 5] = [
    ("clock", "A small story, with its map", "domains/starter/story.ron"),
    ("picnic", "A small social world", "domains/picnic.ron"),
    ("manor", "A whole game, with moves, quests and a plot", "domains/manor.ron"),
    ("noir", "A PDDL story for the mediator", "domains/noir/mediation.ron"),
    ("foundry", "A conversation, from a dialogue sheet", "domains/conversation.ron"),
];

/// Writes an example into a new folder, and gives its main file there.
pub(super) fn copy(name: &str, bundle: &Memory, folder: &Folder) -> Result<String> {
    let (_, _, main) = EXAMPLES.iter().find(|example| example.0 == name).context("there is no such example")?;
    let target = folder.free_name(|number| if number == 1 { name.to_owned() } else { format!("{name}{number}") });
    let source = Path::new(main).parent().unwrap_or(Path::new(""));
    let placed =
        |path: &Path| anyhow::Ok(format!("{target}/{}", path.strip_prefix(source)?.display()).replace('\\', "/"));
    for path in files_wanted(Path::new(main), bundle, &Options::default()) {
        if let Ok(bytes) = bundle.read(&path) {
            folder.create(&placed(&path)?, &bytes)?;
        }
    }
    placed(Path::new(main))
}
