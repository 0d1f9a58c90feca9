//! What the player's acts do to the model of the player, to affinities and to the facts.

use super::affinity::{BUILT_IN, Regard, mark_extremes};
use super::{ActionId, Deed, Feeling, Journey, MAX_AMOUNT, Narrator, NarratorError, Step, updated_affinity};
use crate::ids::Id;
use crate::rules::{Cast, Change};

/// Within what a save can hold, with room for every choice that is still to come.
const MAX_TURN: i64 = 2_000_000_000;

impl Journey {
    pub(super) fn enact(&mut self, deed: &Deed, cast: &Cast, step: &mut Step) {
        self.player.add(&deed.shows);
        for (character, increment) in deed.affinity.iter().filter_map(|&(who, by)| Some((cast.resolve(who)?, by))) {
            let from = self.affinity(character);
            let to = updated_affinity(from, increment);
            self.facts.set(Regard::Affinity.of(character), to);
            step.feelings.push(Feeling { character, from, to });
        }
        if !deed.affinity.is_empty() {
            mark_extremes(&mut self.facts);
        }
        self.facts.apply(&deed.changes, cast, &mut |changed| step.changes.push(changed));
    }

    pub(super) fn remember(&mut self, deed: &Deed, cast: &Cast, is_of_role: bool) {
        for &(who, summary) in &deed.summaries {
            if let Some(known) = cast.resolve(who).and_then(|character| self.meet(character)) {
                *(if is_of_role { &mut known.role } else { &mut known.chat }) = Some((summary, *cast));
            }
        }
    }
}

/// Says so if one of `changes` is to a fact that only play may change.
pub(super) fn check_changes(changes: &[Change]) -> Result<(), String> {
    changes.iter().find_map(|change| BUILT_IN.get(change.subject.predicate.index())).map_or(Ok(()), |built_in| {
        Err(format!(
            "{:?} is kept by the narrator; give a character its first \"affinity\" and \"met\", and an act its \"affinity\"",
            built_in.id
        ))
    })
}

impl Narrator {
    /// The player has done one of the adventure's actions, with `cast` in its roles. It takes a turn.
    pub fn did(&mut self, action: ActionId, cast: &Cast) -> Result<Step, NarratorError> {
        let adventure = self.adventure.clone();
        let (scope, deed) = &adventure.actions[action.index()];
        for (role, name) in scope.names().enumerate() {
            if !cast.get(role).is_some_and(|object| adventure.vocabulary().kind_of(object).meets(scope.kinds(role))) {
                return Err(NarratorError::Report(format!("the role {name:?} needs {}", scope.kinds(role))));
            }
        }
        self.carry_out(deed, cast, 1)
    }

    /// Something has happened that the adventure has no action for, after `turns` have passed.
    pub fn observe(&mut self, deed: &Deed, turns: u32) -> Result<Step, NarratorError> {
        let refuse = |message: String| Err(NarratorError::Report(message));
        check_changes(&deed.changes).map_err(NarratorError::Report)?;
        if !deed.shows.0.iter().all(|amount| amount.abs() <= MAX_AMOUNT) {
            return refuse(format!("the amount for a style must be from -{MAX_AMOUNT} to {MAX_AMOUNT}"));
        }
        for &(who, increment) in &deed.affinity {
            if !Cast::default().resolve(who).is_some_and(|object| self.journey.is_character(object)) {
                return refuse("only a character has an affinity".to_owned());
            } else if !(-1.0..=1.0).contains(&increment) {
                return refuse(format!("an increment of affinity must be from -1 to 1, and {increment} is not"));
            }
        }
        self.carry_out(deed, &Cast::default(), turns)
    }

    fn carry_out(&mut self, deed: &Deed, cast: &Cast, turns: u32) -> Result<Step, NarratorError> {
        self.check_running()?;
        if self.journey.facts.turn() + i64::from(turns) > MAX_TURN {
            return Err(NarratorError::Report(format!("this is past the limit of {MAX_TURN} turns")));
        }
        let mut step = Step::default();
        self.journey.facts.advance(turns);
        self.journey.enact(deed, cast, &mut step);
        cast.members().for_each(|(_, member)| _ = self.journey.meet(member));
        self.journey.remember(deed, cast, false);
        self.settle(&mut step);
        Ok(step)
    }
}
