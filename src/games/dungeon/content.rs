//! What each plot point is in the dungeon, and how each of the manager's actions is carried out there.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::rooms::{Room, lay_out};
use super::{Tile, read};
use crate::content::{Diagnostic, Diagnostics, Severity, Sources};
use crate::drama::{ActionId, Effect, PointId};
use crate::{Id, Story};

/// What a plot point is in the dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Role {
    /// Lies on the floor, and is read.
    Note,
    /// Lies on the floor or is held by a boss, and is picked up.
    Item,
    /// Is fought. The point happens when it dies.
    Boss,
    /// Waits in a cell in the wall.
    Prisoner,
    /// A way out, set in the wall.
    Stairs,
}

impl Role {
    pub(super) fn is_portable(self) -> bool {
        matches!(self, Self::Note | Self::Item)
    }
}

/// How one effect of an action is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Refinement {
    /// A hint: the note or item is waiting in the next unexplored room.
    NextRoom,
    /// A hint: the note or item drops from the next enemy killed in an unexplored room.
    Drop,
    /// A hint: a sound, which marks its room on the map.
    Call,
    /// A hint: the boss follows the player from room to room.
    Chase,
    /// A cause: people walk in talking.
    Talk,
    /// A cause: it lands at the player's feet.
    Gift,
    /// A cause: an enemy runs in with it.
    Loot,
    /// A denial: the note or item is taken away before the player knows of it.
    Hide,
    /// A denial: the doors of the boss's room lock.
    Lock,
    /// A denial: it stays in sight, but does not answer.
    Sleep,
    /// Undoes whichever denial is in force.
    Restore,
}

impl Refinement {
    /// Whether this can carry out `effect` on a plot point that plays `role`.
    pub(super) fn suits(self, effect: Effect, role: Role) -> bool {
        match (self, effect) {
            (Self::NextRoom | Self::Drop, Effect::Hint(..)) | (Self::Hide, Effect::Deny(_)) => role.is_portable(),
            (Self::Gift | Self::Loot, Effect::Cause(_)) => role.is_portable(),
            (Self::Chase, Effect::Hint(..)) | (Self::Lock, Effect::Deny(_)) => role == Role::Boss,
            (Self::Call, Effect::Hint(..))
            | (Self::Talk, Effect::Cause(_))
            | (Self::Sleep, Effect::Deny(_))
            | (Self::Restore, Effect::Reenable(_)) => true,
            _ => false,
        }
    }

    fn usual(effect: Effect, role: Role) -> Self {
        // The paper's strength for a note in the next room.
        const STRONG: f64 = 5.0;
        match (effect, role) {
            (Effect::Hint(_, strength, _), Role::Note | Role::Item) if strength >= STRONG => Self::NextRoom,
            (Effect::Hint(..), Role::Note | Role::Item) => Self::Drop,
            (Effect::Hint(_, strength, _), Role::Boss) if strength >= STRONG => Self::Chase,
            (Effect::Hint(..), _) => Self::Call,
            (Effect::Cause(_), Role::Item) => Self::Gift,
            (Effect::Cause(_), _) => Self::Talk,
            (Effect::Deny(_), Role::Note | Role::Item) => Self::Hide,
            (Effect::Deny(_), Role::Boss) => Self::Lock,
            (Effect::Deny(_), _) => Self::Sleep,
            (Effect::Reenable(_), _) => Self::Restore,
        }
    }
}

/// One plot point as the dungeon shows it.
#[derive(Clone, Debug)]
pub struct Part {
    /// What it is.
    pub role: Role,
    /// What the player calls it.
    pub name: String,
    /// Its letter on the screen.
    pub glyph: char,
    /// What it marks on the player's map when it happens.
    pub reveals: Vec<PointId>,
    /// Said when the player tries it too early.
    pub waiting: Option<String>,
    /// Said of what a boss leaves when its prize is gone.
    pub consolation: Option<String>,
    /// The blows that a boss can take.
    pub health: u8,
    /// Whether a boss throws things as well as striking.
    pub throws: bool,
}

impl Part {
    /// What a plot point is where the game file does not say.
    pub(super) fn usual_role(story: &Story, id: PointId, guards_something: bool) -> Role {
        let point = story.point(id);
        match () {
            () if point.ending => Role::Stairs,
            () if guards_something => Role::Boss,
            () if !point.unlocked_by.is_empty() => Role::Item,
            () if !point.requires.mentions().is_empty() => Role::Prisoner,
            () => Role::Note,
        }
    }

    pub(super) fn usual(story: &Story, id: PointId, role: Role) -> Self {
        Self {
            role,
            name: story.points().name(id).replace('_', " "),
            glyph: match role {
                Role::Note => '?',
                Role::Item => '!',
                Role::Boss => 'B',
                Role::Prisoner => 'P',
                Role::Stairs => '>',
            },
            reveals: Vec::new(),
            waiting: None,
            consolation: None,
            health: 12,
            throws: id.index().is_multiple_of(2),
        }
    }
}

/// A story made playable: checked once, immutable, and shared by every game.
#[derive(Debug)]
pub struct Dungeon {
    story: Arc<Story>,
    intro: Option<String>,
    parts: Vec<Part>,
    /// For each action, one for each of its effects.
    refinements: Vec<Vec<Refinement>>,
    pub(super) rooms: Vec<Room>,
    pub(super) spots: Vec<Tile>,
    /// The boss that carries each item at the start, if one does.
    pub(super) holders: Vec<Option<PointId>>,
    pub(super) layout: Option<u64>,
}

impl Dungeon {
    /// Reads a story, its map, and its game file if it names one.
    pub fn load(path: impl AsRef<Path>, sources: &dyn Sources) -> Result<Self, Diagnostics> {
        let story = Story::load(&path, sources)?;
        Self::of(story, path.as_ref(), sources).map(|(dungeon, _)| dungeon)
    }

    /// The dungeon for a story that was read from `path`, with the game file's warnings.
    pub fn of(
        story: impl Into<Arc<Story>>,
        path: &Path,
        sources: &dyn Sources,
    ) -> Result<(Self, Diagnostics), Diagnostics> {
        let story = story.into();
        let unplayable = |message: String| {
            let (severity, file) = (Severity::Error, path.display().to_string());
            Diagnostics(vec![Diagnostic { severity, file, line: 1, column: 1, message, text: String::new() }])
        };
        if !story.has_map() {
            return Err(unplayable("a story needs a map to be played as a dungeon".to_owned()));
        }
        let (read::GameFile { intro, parts, refinements }, warnings) = read::game_file(&story, sources)?;
        let (rooms, spots) = lay_out(&story, &parts).map_err(|room| {
            let name = story.map().rooms().name(room);
            unplayable(format!("room {name:?} has more doors, cells and stairs than the 64 that its walls can hold"))
        })?;
        let refine = |(action, chosen): (ActionId, Option<Refinement>)| {
            let of_effect = |&effect: &Effect| {
                let role = parts[effect.point().index()].role;
                chosen.filter(|chosen| chosen.suits(effect, role)).unwrap_or_else(|| Refinement::usual(effect, role))
            };
            story.action(action).effects.iter().map(of_effect).collect()
        };
        let holder = |item: PointId| {
            let point = story.point(item);
            let holds =
                |&boss: &PointId| parts[boss.index()].role == Role::Boss && story.point(boss).room == point.room;
            point.unlocked_by.iter().copied().find(holds).filter(|_| parts[item.index()].role.is_portable())
        };
        let refinements = story.actions().ids().zip(refinements).map(refine).collect();
        let holders = story.points().ids().map(holder).collect();
        Ok((Self { story, intro, parts, refinements, rooms, spots, holders, layout: None }, warnings))
    }

    /// The story.
    #[inline]
    pub fn story(&self) -> &Arc<Story> {
        &self.story
    }

    /// The words that open the game.
    pub fn intro(&self) -> Option<&str> {
        self.intro.as_deref()
    }

    /// What a plot point is here.
    #[inline]
    pub fn part(&self, point: PointId) -> &Part {
        &self.parts[point.index()]
    }

    /// Each plot point that an action acts on, and how.
    pub fn refinements(&self, action: ActionId) -> impl Iterator<Item = (PointId, Refinement)> + Clone {
        let points = self.story.action(action).effects.iter().map(|effect| effect.point());
        points.zip(self.refinements[action.index()].iter().copied())
    }
}
