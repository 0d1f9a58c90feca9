//! Facts in a save: by name, and only those that play has changed, so that edits to the others take effect.

use serde::{Deserialize, Serialize};

use super::timeline::Timeline;
use super::{Fact, Facts, ObjectId};
use crate::ids::Id;
use crate::saves::Changes;

/// The facts that differ from how the content would have them by now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedFacts {
    turns: u32,
    changed: Vec<SavedFact>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedFact {
    predicate: String,
    of: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    /// Turns and the values written in them.
    values: Vec<(i64, f64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    until: Option<i64>,
}

impl Facts {
    /// `start` is how this playthrough began.
    pub fn save(&self, start: &Self) -> SavedFacts {
        let turns = u32::try_from(self.turn - start.turn).unwrap_or(u32::MAX);
        let mut untouched = start.clone();
        untouched.advance(turns);
        let mut changed: Vec<_> =
            self.timelines.iter().filter(|(fact, timeline)| untouched.timelines.get(*fact) != Some(timeline)).collect();
        changed.sort_by_key(|&(fact, _)| fact);
        let vocabulary = &self.vocabulary;
        let named = |(fact, timeline): (&Fact, &Timeline)| SavedFact {
            predicate: vocabulary.names.name(fact.predicate).to_owned(),
            of: vocabulary.objects.name(fact.first).to_owned(),
            to: vocabulary.predicate(fact.predicate).to.map(|_| vocabulary.objects.name(fact.second).to_owned()),
            values: timeline.values.to_vec(),
            until: timeline.until,
        };
        SavedFacts { turns, changed: changed.into_iter().map(named).collect() }
    }

    /// The saved facts on top of `start`. What the content no longer has is left out.
    pub fn load(start: &Self, save: &SavedFacts, changes: &mut Changes) -> Result<Self, String> {
        let (mut facts, vocabulary) = (start.clone(), &start.vocabulary);
        facts.advance(save.turns);
        let mut loaded = Vec::new();
        for saved in &save.changed {
            let is_in_order = saved.values.is_sorted_by(|one, next| one.0 < next.0)
                && saved.values.last().is_some_and(|&(turn, _)| turn <= facts.turn)
                && saved.until.is_none_or(|until| until > facts.turn);
            if !is_in_order {
                return Err(format!(" the turns of {:?} are out of order", saved.predicate));
            }
            let mut object = |name: &String| changes.find(&vocabulary.objects, name);
            let (Some(first), Some(second)) =
                (object(&saved.of), saved.to.as_ref().map_or(Some(ObjectId::new(0)), object))
            else {
                continue;
            };
            let fits = |&id: &_| {
                vocabulary.predicate(id).to.is_some() == saved.to.is_some()
                    && vocabulary.predicate(id).inverse_of.is_none()
            };
            let Some(predicate) = changes.find(&vocabulary.names, &saved.predicate) else { continue };
            if !fits(&predicate) {
                changes
                    .0
                    .insert(format!("{:?} now means something else, and has lost its saved values", saved.predicate));
                continue;
            }
            let (least, most) = vocabulary.predicate(predicate).range.unwrap_or((0.0, 1.0));
            let values = saved.values.iter().map(|&(turn, value)| (turn, value.max(least).min(most))).collect();
            let fact = Fact { predicate, first, second };
            facts.timelines.insert(fact, Timeline { values, until: saved.until });
            loaded.push(fact);
        }
        // Only now, because a group is worked out from all of its members.
        loaded.iter().for_each(|&fact| facts.follow(fact));
        loaded.sort_unstable();
        for &fact in &loaded {
            if facts.reconcile(fact, &loaded) {
                let name = vocabulary.names.name(fact.predicate);
                changes.0.insert(format!("{name:?} is declared or set otherwise now, and its facts were made to fit"));
            }
        }
        Ok(facts)
    }

    /// Makes a loaded fact, and those tied to it, keep the rules of its predicate. It says whether any had to change.
    fn reconcile(&mut self, fact: Fact, loaded: &[Fact]) -> bool {
        let (vocabulary, value, until) = (self.vocabulary.clone(), self.value(fact), self.timelines[&fact].until);
        let (predicate, mirror) =
            (vocabulary.predicate(fact.predicate), Fact { first: fact.second, second: fact.first, ..fact });
        let mut mends = Vec::new();
        if !predicate.members.is_empty() && value != self.group_value(fact) {
            mends.push((fact, self.group_value(fact), None));
        }
        if let Some(turns) = predicate.lasts.filter(|_| until.is_none() && value != predicate.worn_off()) {
            mends.push((fact, value, Some(self.turn + turns)));
        }
        if predicate.is_mutual && self.value(mirror) != value {
            mends.push((mirror, value, until));
        }
        if predicate.is_exclusive && value != 0.0 {
            let rivals = vocabulary.objects_of(predicate.of).map(|first| Fact { first, ..fact });
            let gives_way =
                |rival: &Fact| self.value(*rival) != 0.0 && (*rival > fact || loaded.binary_search(rival).is_err());
            mends.extend(rivals.filter(gives_way).map(|rival| (rival, 0.0, None)));
        }
        mends.iter().for_each(|&(fact, value, until)| self.write(fact, value, until));
        !mends.is_empty()
    }
}
