//! A social world, checked and ready to be shared between playthroughs.

use std::sync::Arc;

use super::History;
use super::desires::Desires;
use crate::ids::{Id, Names, dense_id};
use crate::rules::{Cast, Change, Condition, Facts, Intent, Kinds, ObjectId, Rule, Vocabulary, Weight};
use crate::text::{Dialogue, LineId, Script};

dense_id! {
    /// A social move.
    MoveId
}
dense_id! {
    /// One outcome of one move.
    EffectId
}
dense_id! {
    /// A rule that changes facts whenever its condition holds.
    TriggerId
}

/// The number of the role that makes a move.
pub const INITIATOR: usize = 0;
/// The number of the role that it is made to, unless it is made alone.
pub const RESPONDER: usize = 1;

/// Something that one character can try with another, with an item, or alone.
#[derive(Clone, Debug)]
pub struct Move {
    /// Its name as people read it.
    pub title: LineId,
    /// What it can be made to. With [`Kinds::NONE`] it is made alone.
    pub responder: Kinds,
    /// What the initiator hopes for.
    pub intents: Vec<Intent>,
    /// When it makes sense at all. It also casts any further roles.
    pub when: Condition,
    /// What adds to the initiator's wish to make it, besides the microtheories.
    pub initiator_rules: Vec<Rule>,
    /// What adds to the responder's will to accept it, besides the microtheories.
    pub responder_rules: Vec<Rule>,
    /// Its outcomes.
    pub effects: Vec<EffectId>,
    /// Whether acceptance and rejection each have an effect that always applies.
    pub(super) has_defaults: bool,
}

impl Move {
    /// The roles that are filled before any are cast. A move made alone has the initiator for its `responder`.
    #[inline]
    pub fn opening_cast(&self, initiator: ObjectId, responder: ObjectId, vocabulary: &Vocabulary) -> Option<Cast> {
        let alone = Cast::default().with(INITIATOR, initiator);
        match (self.responder, initiator == responder) {
            (Kinds::NONE, true) => Some(alone),
            (kinds, false) if kinds.meets(vocabulary.kind_of(responder)) => Some(alone.with(RESPONDER, responder)),
            _ => None,
        }
    }

    /// The responder in `cast`, or the initiator of a move made alone.
    #[inline]
    pub fn responder_in(&self, cast: &Cast) -> Option<ObjectId> {
        cast.get(if self.responder == Kinds::NONE { INITIATOR } else { RESPONDER })
    }
}

/// One way in which a move can turn out.
#[derive(Clone, Debug)]
pub struct Effect {
    /// The move that it belongs to.
    pub of: MoveId,
    /// Whether it follows acceptance, or else rejection.
    pub accepts: bool,
    /// When it applies. It may cast roles of its own, such as a topic that both like.
    pub when: Condition,
    /// It comes before any effect with less, however specific.
    pub priority: Weight,
    /// What adds to its priority.
    pub rules: Vec<Rule>,
    /// What it does.
    pub changes: Vec<Change>,
    /// What is said.
    pub dialogue: Dialogue,
    /// How later lines recall it.
    pub summary: Option<LineId>,
    pub(super) specificity: usize,
}

/// A change that follows from the facts alone.
#[derive(Clone, Debug)]
pub struct Trigger {
    /// It fires for every cast for which this holds.
    pub when: Condition,
    /// What it does.
    pub changes: Vec<Change>,
    /// How it is told and recalled.
    pub summary: Option<LineId>,
}

/// The numbers that shape play.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The most moves in a menu.
    pub menu: usize,
    /// How many of a character's own latest moves are barred.
    pub cooldown: usize,
    /// For how many moves an effect that was used gives way to others.
    pub effect_cooldown: u64,
    /// The lowest score at which a move is offered.
    pub least_score: Option<Weight>,
    /// Whether a move is offered only if a microtheory speaks of its intent.
    pub only_wanted: bool,
    /// Whether the game runs the triggers and passes the turns itself.
    pub manual_turns: bool,
    /// What the traits of a character that the player makes may cost in all.
    pub trait_points: i32,
}

/// Objects, rules, moves and lines.
#[derive(Debug)]
pub struct World {
    pub(super) name: String,
    pub(super) settings: Settings,
    pub(super) script: Arc<Script>,
    pub(super) desires: Desires,
    pub(super) move_names: Names<MoveId>,
    pub(super) moves: Vec<Move>,
    /// Moves with the same intents stand together, so that a menu weighs each intent once.
    pub(super) by_intent: Vec<MoveId>,
    pub(super) effect_names: Names<EffectId>,
    pub(super) effects: Vec<Effect>,
    pub(super) trigger_names: Names<TriggerId>,
    pub(super) triggers: Vec<Trigger>,
    pub(super) start: Facts,
    pub(super) backstory: History,
}

impl World {
    /// Its title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Its objects and predicates.
    #[inline]
    pub fn vocabulary(&self) -> &Arc<Vocabulary> {
        self.start.vocabulary()
    }

    /// The objects' ids.
    pub fn objects(&self) -> &Names<ObjectId> {
        self.vocabulary().objects()
    }

    /// Its texts, untranslated.
    pub fn script(&self) -> &Arc<Script> {
        &self.script
    }

    /// The facts before the first move.
    pub fn start(&self) -> &Facts {
        &self.start
    }

    /// How many rules its microtheories hold, counting one for each change that is wanted.
    pub fn volition_rules(&self) -> usize {
        self.desires.shapes.iter().map(|(_, rules)| rules.len()).sum()
    }

    /// Whether any of them wants a change in the facts of another.
    pub fn has_wishes_about_others(&self) -> bool {
        self.desires.shapes.iter().any(|(shape, _)| shape.first != 0)
    }

    /// The moves' ids.
    pub fn moves(&self) -> &Names<MoveId> {
        &self.move_names
    }

    /// One move.
    #[inline]
    pub fn social_move(&self, id: MoveId) -> &Move {
        &self.moves[id.index()]
    }

    /// The effects' ids, each after that of its move and a full stop.
    pub fn effects(&self) -> &Names<EffectId> {
        &self.effect_names
    }

    /// One effect.
    #[inline]
    pub fn effect(&self, id: EffectId) -> &Effect {
        &self.effects[id.index()]
    }

    /// The triggers' ids.
    pub fn triggers(&self) -> &Names<TriggerId> {
        &self.trigger_names
    }

    /// One trigger.
    pub fn trigger(&self, id: TriggerId) -> &Trigger {
        &self.triggers[id.index()]
    }
}
