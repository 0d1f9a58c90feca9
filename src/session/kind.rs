//! The one place that tells kinds of content apart, and says what serves each.

use std::path::Path;

use super::{MediatedStory, OpenError, Opener, Service};
use crate::budget::Budget;
use crate::content::{Document, Sources};
use crate::conversation::is_sheet;
use crate::mediation::is_pddl;
use crate::social::{Social, World};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A drama manager's story.
    Story,
    /// Rooms and doors.
    Map,
    /// The dungeon's own file about a story.
    Dungeon,
    /// A `mediation.ron`.
    Mediation,
    /// A PDDL domain or problem.
    Pddl,
    /// Encounters, and the characters to cast in them.
    Adventure,
    /// A social world.
    Social,
    /// A game master's game.
    Game,
    /// A library of murder mysteries.
    Mystery,
    /// A file that another one includes.
    Part,
    /// A dialogue sheet, or its settings.
    Conversation,
}

impl Kind {
    /// A file that says nothing else, or cannot be read, is left to the story's reader to complain of.
    pub fn of(path: &Path, sources: &dyn Sources) -> Self {
        let document = Document::open(path, sources);
        if is_sheet(path, document.as_ref().map_or("", Document::text)) {
            return Self::Conversation;
        }
        let Ok(document) = document else { return Self::Story };
        if is_pddl(path, &document) {
            return Self::Pddl;
        }
        match document.root().struct_name().as_deref() {
            Some("Adventure") => Self::Adventure,
            Some("Map") => Self::Map,
            Some("Dungeon") => Self::Dungeon,
            Some("Conversation") => Self::Conversation,
            Some("Mediation") => Self::Mediation,
            Some("Social") => Self::Social,
            Some("Game") => Self::Game,
            Some("Mystery") => Self::Mystery,
            Some("Part") => Self::Part,
            None if path.ends_with("mediation.ron") => Self::Mediation,
            _ => Self::Story,
        }
    }

    /// Whether it is a PDDL story.
    pub fn is_mediated(self) -> bool {
        matches!(self, Self::Mediation | Self::Pddl)
    }

    /// An arm here brings a manager to `serve` and to every binding. It can be reloaded if it answers `save` with
    /// `save`, and `load` with `changes`.
    pub(super) fn open(self, opener: &mut Opener) -> Result<Box<dyn Service>, OpenError> {
        Ok(match self {
            Self::Story | Self::Map | Self::Dungeon | Self::Part => Box::new(opener.manager(opener.story()?.into())?),
            Self::Game => Box::new(opener.game().and_then(|game| opener.game_master(game))?),
            Self::Mystery => Box::new(opener.investigation(None)?),
            Self::Social => {
                let mut social = Social::new(opener.accept(World::load(opener.path, opener.sources)?));
                social.restart(Some(opener.options.seed));
                Box::new(social)
            }
            Self::Conversation => Box::new(opener.conversation()?),
            Self::Adventure => Box::new(opener.narrator()?),
            Self::Mediation | Self::Pddl => Box::new(MediatedStory {
                director: opener.director()?,
                budget: opener.options.budget()?.unwrap_or(Budget::Unlimited),
            }),
        })
    }
}
