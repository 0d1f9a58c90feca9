//! Choosing an encounter for this player, and casting it.

use std::collections::BinaryHeap;

use super::{Casting, ChoiceId, Narrator, SceneId, SceneKind};
use crate::ids::Id;
use crate::random::mix;
use crate::rules::{Cast, Caster, Obstacle};

/// Why a candidate cannot be cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// The scene has no cast.
    Scene(Obstacle),
    /// It has one, but none with which this branch is open.
    Branch(Obstacle),
}

/// An encounter with the branch to hint at, or an ending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// The encounter or ending.
    pub scene: SceneId,
    /// An ending has none.
    pub branch: Option<ChoiceId>,
    /// The inner product of the branch and the player.
    pub fit: f64,
    /// Who would play it.
    pub cast: Result<Cast, Hindrance>,
}

/// What comes next, and why.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    /// `None` if the story waits, or if nothing could be cast.
    pub chosen: Option<Candidate>,
    /// Those that came before it but could not be cast, best first. If one holds the story up, it is the last.
    pub passed_over: Vec<Candidate>,
    /// Whether nothing happens yet.
    pub waits: bool,
}

/// The greatest comes first. The second number is a lot.
type Rank = (i64, u64, SceneId, Option<ChoiceId>);

impl Narrator {
    /// Every encounter of this phase, or else every ending, best first. Each is cast only when it is asked for.
    /// An encounter whose best branch cannot be opened comes again with its next best.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let (adventure, journey) = (&*self.adventure, &self.journey);
        let mut ranks: BinaryHeap<Rank> = match journey.phase.map(|phase| &adventure.phase(phase).encounters) {
            _ if journey.has_ended => BinaryHeap::new(),
            Some(encounters) => encounters.iter().filter_map(|&scene| self.ranks(scene).max()).collect(),
            None => {
                adventure.endings.iter().map(|&id| (-(id.index() as i64), self.lot(id.index()), id, None)).collect()
            }
        };
        let casting = journey.setup.casting;
        let preferred = (casting == Casting::Consistent).then(|| journey.recollections.keys().copied());
        let mut caster = Caster::new(&journey.facts, preferred.into_iter().flatten());
        std::iter::from_fn(move || {
            let rank @ (_, lot, scene, branch) = ranks.pop()?;
            // Mixed again, because the lot that won a tie is a large one.
            let (choice, lot) = (branch.map(|id| adventure.choice(id)), mix(lot));
            let mut cast = caster.cast(adventure.scene(scene).demands.under(casting), lot).map_err(Hindrance::Scene);
            if let (Ok(plain), Some(demands)) = (cast, choice.and_then(|choice| choice.demands.as_ref())) {
                let own_roles = |whole: Cast| Cast::of(plain.members().filter_map(|(role, _)| whole.get(role)));
                cast = caster.cast(demands.under(casting), lot).map(own_roles).map_err(Hindrance::Branch);
                if cast.is_err() {
                    ranks.extend(self.ranks(scene).filter(|other| *other < rank).max());
                }
            }
            Some(Candidate { scene, branch, fit: choice.map_or(0.0, |choice| choice.suits.dot(&journey.player)), cast })
        })
    }

    /// What [`Self::proceed`] would do. With `now`, nothing waits.
    pub fn decide(&self, now: bool) -> Decision {
        let waited = self.journey.waiting_since.map_or(0, |since| self.journey.facts.turn() - since);
        let mut passed_over = Vec::new();
        for candidate in self.candidates() {
            let Err(hindrance) = candidate.cast else {
                return Decision { chosen: Some(candidate), passed_over, waits: false };
            };
            passed_over.push(candidate);
            if let (false, Hindrance::Scene(_), SceneKind::Encounter(turns)) =
                (now, hindrance, self.adventure.scene(candidate.scene).kind)
                && waited < i64::from(turns)
            {
                break;
            }
        }
        Decision { chosen: None, passed_over, waits: !now }
    }

    /// Why a candidate cannot be cast, in plain English.
    pub fn reason(&self, candidate: &Candidate) -> Option<String> {
        let (adventure, casting) = (&self.adventure, self.journey.setup.casting);
        let (obstacle, demands) = match candidate.cast.err()? {
            Hindrance::Scene(obstacle) => (obstacle, &adventure.scene(candidate.scene).demands),
            Hindrance::Branch(obstacle) => (obstacle, adventure.choice(candidate.branch?).demands.as_deref()?),
        };
        Some(obstacle.sentence(demands.under(casting), adventure.vocabulary(), &|id| self.name(id).to_owned()))
    }

    fn ranks(&self, scene: SceneId) -> impl Iterator<Item = Rank> {
        let (adventure, journey) = (&*self.adventure, &self.journey);
        adventure.scene(scene).choices.iter().map(move |&branch| {
            let worth = match &journey.setup.fixed_story {
                None => in_order(adventure.choice(branch).suits.dot(&journey.player)),
                Some(story) if story.contains(&branch) => 2,
                Some(story) => i64::from(story.iter().any(|&other| adventure.choice(other).scene == scene)),
            };
            (worth, self.lot(branch.index()), scene, Some(branch))
        })
    }

    fn lot(&self, number: usize) -> u64 {
        mix(mix(self.journey.setup.seed) ^ number as u64)
    }
}

/// Whole numbers that sort as the given numbers do.
fn in_order(number: f64) -> i64 {
    let size = number.abs().to_bits() as i64;
    if number < 0.0 { -size } else { size }
}
