//! The knowledge microtheory: what the player observes.
//!
//! The player observes whatever is in the same place and whatever it holds, with every fact about those things. An
//! action is observed with its actor, and an observed action's effects are observed with it.

use fixedbitset::FixedBitSet;

use super::Scenario;
use super::pddl::{ObjectId, PredicateId, Role};
use super::task::{ActionId, FactId, GroundAtom, Literal, State, Task};
use crate::ids::Id;

/// The author's rules of observation.
#[derive(Debug)]
pub(crate) struct Observation {
    /// `(at THING PLACE)`
    pub place: Vec<PredicateId>,
    /// `(has HOLDER THING)`
    pub holds: Vec<PredicateId>,
    /// Never observed, even close by.
    pub hidden: Vec<PredicateId>,
}

impl Observation {
    /// Whether the predicate says where something is.
    pub fn locates(&self, predicate: PredicateId) -> bool {
        self.place.contains(&predicate) || self.holds.contains(&predicate)
    }
}

#[derive(Debug)]
pub(crate) struct Senses {
    pub rules: Observation,
    /// `None` where the player has no place, and so sees everything.
    player: Option<ObjectId>,
    /// For each object, what comes into sight with it, and the fact that this depends on unless it is always so.
    brings: Vec<Vec<(ObjectId, Option<FactId>)>>,
    facts_about: Vec<Vec<FactId>>,
    /// All but the hidden facts and those of the rules.
    observable: State,
    /// Those with no arguments.
    seen_everywhere: State,
    loud: Vec<bool>,
}

/// What is in sight at one moment. Two states that agree on its facts have the same view.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub objects: FixedBitSet,
    pub facts: State,
}

impl View {
    /// Whether the player could tell the two states apart.
    #[inline]
    pub fn tells_apart(&self, one: &State, other: &State) -> bool {
        let mut words = self.facts.words().iter().zip(one.words()).zip(other.words());
        words.any(|((seen, one), other)| seen & (one ^ other) != 0)
    }
}

impl Senses {
    pub fn new(task: &Task, player: Option<ObjectId>, rules: Observation, loud: Vec<bool>) -> Self {
        let (objects, no_facts) = (task.objects().len(), State::empty(task.fact_count()));
        let (mut brings, mut facts_about) = (vec![Vec::new(); objects], vec![Vec::new(); objects]);
        let (mut observable, mut seen_everywhere, mut has_place) = (no_facts.clone(), no_facts, false);
        for ((predicate, arguments), fact) in task.atoms() {
            if rules.place.contains(predicate) {
                brings[arguments[1].index()].push((arguments[0], fact));
            }
            let is_players_place = rules.place.contains(predicate) && Some(arguments[0]) == player;
            if is_players_place || rules.holds.contains(predicate) {
                brings[arguments[0].index()].push((arguments[1], fact));
            }
            has_place |= is_players_place;
            if let Some(fact) = fact.filter(|_| !rules.hidden.contains(predicate)) {
                observable.insert(fact);
                seen_everywhere.set(Literal::of(fact, arguments.is_empty()));
                arguments.iter().for_each(|object| facts_about[object.index()].push(fact));
            }
        }
        Self { rules, player: player.filter(|_| has_place), brings, facts_about, observable, seen_everywhere, loud }
    }

    pub fn view(&self, state: &State) -> View {
        let mut objects = FixedBitSet::with_capacity(self.brings.len());
        let Some(player) = self.player else {
            objects.insert_range(..);
            return View { objects, facts: self.observable.clone() };
        };
        let (mut facts, mut new) = (self.seen_everywhere.clone(), smallvec::SmallVec::<[_; 16]>::from_elem(player, 1));
        while let Some(object) = new.pop() {
            if !objects.put(object.index()) {
                self.facts_about[object.index()].iter().for_each(|&fact| facts.insert(fact));
                let brought =
                    self.brings[object.index()].iter().filter(|(_, fact)| fact.is_none_or(|fact| state.has(fact)));
                new.extend(brought.map(|&(other, _)| other));
            }
        }
        View { objects, facts }
    }

    /// The effects that are observed with an action, in order.
    pub fn outcome(&self, task: &Task, before: &State, action: ActionId) -> Vec<Literal> {
        let changes = task.fired(before, action).flat_map(|effect| &effect.changes);
        let mut outcome: Vec<_> = changes.copied().filter(|change| self.is_observable(change.fact())).collect();
        outcome.sort_unstable();
        outcome.dedup();
        outcome
    }

    pub fn is_observable(&self, fact: FactId) -> bool {
        self.observable.has(fact)
    }

    /// For an atom that never changes.
    pub fn shows(&self, view: &View, (predicate, arguments): &GroundAtom) -> bool {
        !self.rules.hidden.contains(predicate)
            && (arguments.is_empty() || arguments.iter().any(|object| view.objects[object.index()]))
    }
}

impl Scenario {
    /// Whether an action is observed even if nothing in `view` changes.
    #[inline]
    pub(crate) fn notices(&self, view: &View, action: ActionId) -> bool {
        self.senses.player.is_none()
            || self.actor(action).is_some_and(|actor| view.objects[actor.index()])
            || self.senses.loud[self.task().action(action).operator.index()]
            || self.task().role(action) == Role::Direction
    }

    /// Whether an action is observed. `view` is that of `before`.
    pub(crate) fn observes(&self, view: &View, action: ActionId, before: &State, after: &State) -> bool {
        self.notices(view, action) || view.tells_apart(before, after)
    }
}
