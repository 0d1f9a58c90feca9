//! Dialogue with any speakers, whether or not it could be spoken now. Nothing changes.

use serde::Serialize;

use super::{MoveId, Social};
use crate::ids::Id;
use crate::rules::{Cast, Condition};
use crate::text::{Beat, Dialogue, Line, MoodId};

/// One step of a dialogue in a preview.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cue {
    /// A line.
    Line(Line),
    /// A place for a mix-in.
    Slot {
        /// Its mood.
        slot: String,
        /// What was mixed in, which may be nothing.
        lines: Vec<Line>,
    },
}

/// One effect of a move, as it would be spoken.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Take {
    /// The effect's id.
    pub effect: String,
    /// Whether it follows acceptance, or else rejection.
    pub accepts: bool,
    /// Its condition, in plain words.
    pub when: String,
    /// Whether that holds now.
    pub holds: bool,
    /// Whether the move would have this effect now.
    pub is_chosen: bool,
    /// The dialogue.
    pub cues: Vec<Cue>,
}

impl Social {
    /// Fills the open roles so that `when` holds, and says whether that could be done. If not, they are filled by lot.
    pub fn audition(&self, when: &Condition, cast: &Cast) -> (Cast, bool) {
        let (fitting, scope) = (when.first_cast(&self.situation.facts, cast), when.scope());
        let mut cast = fitting.unwrap_or(*cast);
        for role in 0..scope.names().len() {
            let free = self.world().vocabulary().objects_of(scope.kinds(role));
            let free = free.filter(|&object| cast.members().all(|(_, taken)| taken != object));
            let drawn = free.min_by_key(|object| self.situation.lot(object.index() as u64));
            cast = cast.get(role).or(drawn).map_or(cast, |object| cast.with(role, object));
        }
        (cast, fitting.is_some())
    }

    /// A dialogue with its slots shown. `fill` gives the lines for each.
    pub fn cues(&self, dialogue: &Dialogue, cast: &Cast, fill: &mut dyn FnMut(MoodId) -> Vec<Line>) -> Vec<Cue> {
        let cue = |beat: &Beat| match *beat {
            Beat::Say(speaker, line) => {
                Cue::Line(self.on_stage(|stage| stage.say(line, speaker.and_then(|term| cast.resolve(term)), cast)))
            }
            Beat::Slot(mood) => Cue::Slot { slot: self.script().moods().name(mood).to_owned(), lines: fill(mood) },
        };
        dialogue.0.iter().map(cue).collect()
    }

    /// Every effect of a move, with these objects in its roles. `mix_in` gives the lines for a slot; as in play, only
    /// the first slot of an effect that it has any for is filled.
    pub fn takes(&self, id: MoveId, cast: &Cast, mix_in: &dyn Fn(MoodId) -> Vec<Line>) -> Vec<Take> {
        let (world, social_move) = (self.world(), self.world().social_move(id));
        let offer = self.offers(id, cast).ok().map(|offers| offers[0]);
        let chosen = offer.and_then(|offer| self.situation.resolve(&offer));
        let cast = offer.map_or_else(|| self.audition(&social_move.when, cast).0, |offer| offer.cast);
        let take = |&id| {
            let (effect, chosen) = (world.effect(id), chosen.filter(|chosen| chosen.effect == id));
            let (cast, holds) = self.audition(&effect.when, &chosen.map_or(cast, |chosen| chosen.cast));
            let mut is_filled = false;
            let mut fill = |mood| {
                let lines = if is_filled { Vec::new() } else { mix_in(mood) };
                is_filled |= !lines.is_empty();
                lines
            };
            Take {
                effect: world.effects().name(id).to_owned(),
                accepts: effect.accepts,
                when: effect.when.sentence(world.vocabulary(), &cast, &|object| self.name(object)),
                holds,
                is_chosen: chosen.is_some(),
                cues: self.cues(&effect.dialogue, &cast, &mut fill),
            }
        };
        social_move.effects.iter().map(take).collect()
    }
}
