//! An adventure's content: checked once, immutable, and shared by every playthrough.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::speech::Bands;
use super::{StyleId, Weights};
use crate::ids::{Id, Names, UnknownName, dense_id};
use crate::rules::{Change, Condition, Facts, ObjectId, Scope, Term, Vocabulary};
use crate::text::{Dialogue, LineId, Script};

dense_id! {
    /// A stretch of the story, which holds one encounter.
    PhaseId
}
dense_id! {
    /// A chat, an encounter or an ending.
    SceneId
}
dense_id! {
    /// Something that the player can do in a scene. Its id is its path, such as `toll.parley.swear`.
    ChoiceId
}
dense_id! {
    /// Something that the player can do at any time, and that the game reports.
    ActionId
}

/// How roles are filled and how characters speak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Casting {
    /// Socially consistent role passing.
    #[default]
    Consistent,
    /// The paper's control: affinity and acquaintance are ignored, greetings are neutral, and nothing is recalled.
    Default,
}

/// A scene's condition under each kind of casting.
#[derive(Clone, Debug)]
pub struct Demands {
    pub(super) consistent: Condition,
    pub(super) default: Condition,
    /// The set of roles whose affinity is tested.
    pub affinity_roles: u8,
}

impl Demands {
    /// What a cast must meet.
    #[inline]
    pub fn under(&self, casting: Casting) -> &Condition {
        match casting {
            Casting::Consistent => &self.consistent,
            Casting::Default => &self.default,
        }
    }
}

/// One stretch of the story: some chats, and then one of its encounters.
#[derive(Clone, Debug)]
pub struct Phase {
    /// Its name.
    pub title: LineId,
    /// What sets the scene.
    pub lines: Dialogue,
    /// Its own chats, and then those for any time.
    pub chats: Vec<SceneId>,
    /// How many chats the player has time for.
    pub most_chats: Option<u32>,
    /// Those to choose from.
    pub encounters: Vec<SceneId>,
}

/// What a scene is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneKind {
    /// Talk that the player starts, with anyone or with this character alone. The partner has the first role.
    Chat(Option<ObjectId>),
    /// It is chosen for the player. While it cannot be cast, it waits for this many turns before it gives way.
    Encounter(u32),
    /// The last scene.
    Ending,
}

/// A part in a scene.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    /// In place of one from the library.
    pub greeting: Option<LineId>,
    /// Whether its first line has a greeting and a summary before it.
    pub greets: bool,
}

/// A chat, an encounter or an ending.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Which of them.
    pub kind: SceneKind,
    /// Its name.
    pub title: LineId,
    /// When it can happen, and with whom.
    pub demands: Demands,
    /// Those who are present. Any further roles of its condition are only spoken of.
    pub roles: Vec<Role>,
    /// How it opens.
    pub lines: Dialogue,
    /// What the player can do first. For an encounter, these are its branches.
    pub choices: Vec<ChoiceId>,
}

impl Scene {
    /// The names of all its roles.
    pub fn scope(&self) -> &Scope {
        self.demands.consistent.scope()
    }
}

/// What one act of the player's tells and does.
#[derive(Clone, Debug, Default)]
pub struct Deed {
    /// Added to the player's weights.
    pub shows: Weights,
    /// Increments of affinity.
    pub affinity: Vec<(Term, f64)>,
    /// Changes to the facts.
    pub changes: Vec<Change>,
    /// What each character will say of it later.
    pub summaries: Vec<(Term, LineId)>,
}

/// One option in a scene.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The scene that it is in.
    pub scene: SceneId,
    /// The choice that leads to it.
    pub parent: Option<ChoiceId>,
    /// Its id within its list.
    pub key: String,
    /// How it is offered.
    pub text: LineId,
    /// For a branch: the players that it suits.
    pub suits: Weights,
    /// For a branch: what draws the player toward it.
    pub hint: Dialogue,
    /// When it is offered.
    pub when: Option<Box<Condition>>,
    /// For a branch with a condition: that and the encounter's together, so that a hinted branch is always open.
    pub demands: Option<Box<Demands>>,
    /// What it tells and does.
    pub deed: Deed,
    /// What follows it.
    pub lines: Dialogue,
    /// What the player can do then. With none, the scene is over.
    pub choices: Vec<ChoiceId>,
}

/// Styles, characters, phases and endings.
#[derive(Debug)]
pub struct Adventure {
    pub(super) name: String,
    pub(super) script: Arc<Script>,
    pub(super) start: Facts,
    pub(super) style_names: Names<StyleId>,
    pub(super) style_titles: Vec<LineId>,
    pub(super) first_weights: Weights,
    pub(super) phase_names: Names<PhaseId>,
    pub(super) phases: Vec<Phase>,
    pub(super) scene_names: Names<SceneId>,
    pub(super) scenes: Vec<Scene>,
    pub(super) choice_names: Names<ChoiceId>,
    pub(super) choices: Vec<Choice>,
    pub(super) action_names: Names<ActionId>,
    pub(super) actions: Vec<(Scope, Deed)>,
    pub(super) endings: Vec<SceneId>,
    pub(super) greetings: Bands,
    pub(super) generic_summaries: Bands,
}

impl Adventure {
    /// Its title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its texts, untranslated.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Its objects, and what can be said of them.
    pub fn vocabulary(&self) -> &Arc<Vocabulary> {
        self.start.vocabulary()
    }

    /// The ids of its characters and other objects.
    pub fn objects(&self) -> &Names<ObjectId> {
        self.vocabulary().objects()
    }

    /// The styles' ids.
    pub fn styles(&self) -> &Names<StyleId> {
        &self.style_names
    }

    /// A style's name.
    pub fn style_title(&self, id: StyleId) -> LineId {
        self.style_titles[id.index()]
    }

    /// The phases' ids, in the order of the story.
    pub fn phases(&self) -> &Names<PhaseId> {
        &self.phase_names
    }

    /// One phase.
    pub fn phase(&self, id: PhaseId) -> &Phase {
        &self.phases[id.index()]
    }

    /// The ids of all chats, encounters and endings.
    pub fn scenes(&self) -> &Names<SceneId> {
        &self.scene_names
    }

    /// One scene.
    #[inline]
    pub fn scene(&self, id: SceneId) -> &Scene {
        &self.scenes[id.index()]
    }

    /// The paths of all choices.
    pub fn choices(&self) -> &Names<ChoiceId> {
        &self.choice_names
    }

    /// One choice.
    #[inline]
    pub fn choice(&self, id: ChoiceId) -> &Choice {
        &self.choices[id.index()]
    }

    /// The actions' ids.
    pub fn actions(&self) -> &Names<ActionId> {
        &self.action_names
    }

    /// An action's roles.
    pub fn action_scope(&self, id: ActionId) -> &Scope {
        &self.actions[id.index()].0
    }

    /// The endings, in the order in which they are tried.
    pub fn endings(&self) -> &[SceneId] {
        &self.endings
    }

    /// Whether a choice is one of an encounter's first.
    pub fn is_branch(&self, id: ChoiceId) -> bool {
        let choice = self.choice(id);
        choice.parent.is_none() && matches!(self.scene(choice.scene).kind, SceneKind::Encounter(_))
    }

    /// The branch with this path, or the first branch of the encounter with this id.
    pub fn find_branch(&self, name: &str) -> Result<ChoiceId, UnknownName> {
        let first = || self.scene(self.scene_names.get(name)?).choices.first().copied();
        self.choice_names.get(name).or_else(first).filter(|&id| self.is_branch(id)).ok_or_else(|| {
            let branches = self.choice_names.ids().filter(|&id| self.is_branch(id));
            let names =
                branches.flat_map(|id| [self.choice_names.name(id), self.scene_names.name(self.choice(id).scene)]);
            UnknownName::among("encounter or branch", name, names)
        })
    }
}
