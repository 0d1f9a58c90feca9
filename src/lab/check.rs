//! Every fault in content of any kind.

use std::path::Path;

use crate::Story;
use crate::content::{Diagnostics, Document, Sources};
use crate::conversation::Scene;
use crate::encounters::Adventure;
use crate::game_master::Game;
use crate::games::dungeon::Dungeon;
use crate::map::Map;
use crate::mediation::{Scenario, check_pddl};
use crate::session::Kind;
use crate::social::World;

/// How hard to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Without the search for a story's dead ends, which can take seconds.
    Quick,
    /// As `storyhelm check` does.
    Full,
}

/// Checks the file at `path` and those that it names. `companions` may hold the other half of a PDDL file.
pub fn check(path: &Path, kind: Kind, companions: &[&Path], sources: &dyn Sources, depth: Depth) -> Diagnostics {
    let outcome = match kind {
        Kind::Adventure => Adventure::load(path, sources).map(|(_, warnings)| warnings),
        Kind::Map => Map::load(path, sources).map(|(_, warnings)| warnings),
        Kind::Game => Game::check(path, sources).map(|(_, warnings)| warnings),
        Kind::Mystery => crate::mystery::Library::load(path, sources).map(|(_, warnings)| warnings),
        Kind::Social => World::check(path, sources).map(|(_, warnings)| warnings),
        Kind::Dungeon | Kind::Part => Document::open(path, sources).map(|document| {
            document.root().warn("this file is checked only together with the one that names it");
            Diagnostics(document.take_diagnostics())
        }),
        Kind::Story => match depth {
            Depth::Quick => Story::load_with_warnings(path, sources),
            Depth::Full => Story::check(path, sources),
        }
        .map(|(story, warnings)| Diagnostics([warnings.0, check_game_file(story, path, sources).0].concat())),
        Kind::Mediation => Scenario::check(path, sources).map(|(_, warnings)| warnings),
        Kind::Conversation => Ok(Scene::check(path, sources)),
        Kind::Pddl => Ok(check_pddl(path, companions, sources)),
    };
    outcome.unwrap_or_else(|faults| faults)
}

fn check_game_file(story: Story, path: &Path, sources: &dyn Sources) -> Diagnostics {
    if story.game_file().is_none() {
        return Diagnostics::default();
    }
    Dungeon::of(story, path, sources).map_or_else(|faults| faults, |(_, warnings)| warnings)
}
