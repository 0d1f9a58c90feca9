//! The state of one playthrough.

use std::collections::{BTreeMap, BTreeSet};

use super::affinity::Regard;
use super::{Adventure, Casting, ChoiceId, PhaseId, SceneId, Weights};
use crate::ids::Id;
use crate::rules::{Cast, Facts, Kinds, ObjectId};
use crate::text::LineId;

/// How a playthrough is run. The default is adaptive, with consistent casting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// Settles ties, and the wording of lines.
    pub seed: u64,
    /// How roles are filled.
    pub casting: Casting,
    /// The branches to hint at, whoever plays. A phase with none of them, or whose own cannot be cast, draws lots.
    pub fixed_story: Option<Vec<ChoiceId>>,
}

/// A scene that waits for the player's choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OpenScene {
    /// The scene.
    pub scene: SceneId,
    /// Who plays its roles.
    pub cast: Cast,
    /// The branch that was hinted at.
    pub hinted: Option<ChoiceId>,
    /// The player's latest choice in it.
    pub latest: Option<ChoiceId>,
    /// The set of roles that have spoken.
    pub(super) spoken: u8,
}

/// An encounter that is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Episode {
    /// The branch that was hinted at.
    pub hinted: ChoiceId,
    /// The branch that the player took, unless all had closed first.
    pub taken: Option<ChoiceId>,
}

/// A summary, with the cast of its scene.
pub(super) type Outcome = (LineId, Cast);

/// What a character who has met the player can say of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Recollection {
    pub role: Option<Outcome>,
    pub chat: Option<Outcome>,
}

/// Everything that play has changed.
#[derive(Clone, Debug)]
pub struct Journey {
    /// How it is run.
    pub setup: Setup,
    /// What has been learnt of the player's style.
    pub player: Weights,
    /// What is so, affinities included.
    pub facts: Facts,
    /// `None` once only the ending is left.
    pub phase: Option<PhaseId>,
    /// The encounter or chat in hand, and then any chat that interrupts that encounter.
    pub open: Vec<OpenScene>,
    /// The encounters so far.
    pub episodes: Vec<Episode>,
    /// The ending that was reached.
    pub ending: Option<OpenScene>,
    /// Whether it is over, which can be with no ending if none could be cast.
    pub has_ended: bool,
    /// The turn at which this phase's encounter was first put off.
    pub waiting_since: Option<i64>,
    pub(super) chats_in_phase: u32,
    pub(super) chats_had: BTreeSet<(SceneId, ObjectId)>,
    /// For everyone who has met the player.
    pub(super) recollections: BTreeMap<ObjectId, Recollection>,
}

impl Journey {
    pub(super) fn start(adventure: &Adventure, setup: Setup) -> Self {
        let facts = adventure.start.clone();
        let met =
            adventure.vocabulary().objects_of(Kinds::CHARACTER).filter(|&id| facts.value(Regard::Met.of(id)) != 0.0);
        Self {
            setup,
            player: adventure.first_weights.clone(),
            recollections: met.map(|id| (id, Recollection::default())).collect(),
            facts,
            phase: Some(PhaseId::new(0)),
            open: Vec::new(),
            episodes: Vec::new(),
            ending: None,
            has_ended: false,
            waiting_since: None,
            chats_in_phase: 0,
            chats_had: BTreeSet::new(),
        }
    }

    /// How much a character likes the player, from -1 to 1.
    pub fn affinity(&self, character: ObjectId) -> f64 {
        self.facts.value(Regard::Affinity.of(character))
    }

    /// Whether a character has had a scene with the player.
    pub fn has_met(&self, character: ObjectId) -> bool {
        self.recollections.contains_key(&character)
    }

    /// Whether an object is a character, and so has an affinity.
    pub fn is_character(&self, object: ObjectId) -> bool {
        self.facts.vocabulary().kind_of(object) == Kinds::CHARACTER
    }

    /// Things remember nothing.
    pub(super) fn meet(&mut self, object: ObjectId) -> Option<&mut Recollection> {
        if !self.is_character(object) {
            return None;
        }
        // Setting it again would move the turn of the first meeting, which conditions can ask about.
        if self.facts.value(Regard::Met.of(object)) == 0.0 {
            self.facts.set(Regard::Met.of(object), 1.0);
        }
        Some(self.recollections.entry(object).or_default())
    }
}
