//! Which moves a character would make, whether they are accepted, and with which effect.

use std::cmp::Reverse;

use super::{EffectId, INITIATOR, Move, MoveId, RESPONDER, Situation};
use crate::ids::Id;
use crate::rules::{Cast, Intent, Kinds, ObjectId, Rule, Sums, Tally, Term, Weight};

/// A move that can be made, with all of its roles filled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    /// The move.
    pub id: MoveId,
    /// Who and what takes part.
    pub cast: Cast,
    /// How much the initiator wants to make it.
    pub score: Weight,
}

/// How a move turns out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resolution {
    /// The responder's score. At 0 or more the move is accepted.
    pub score: Weight,
    /// The effect.
    pub effect: EffectId,
    /// The move's cast, with the effect's own roles.
    pub cast: Cast,
}

/// The sums for the casts in hand, kept for as long as the next casts would give the same.
#[derive(Default)]
struct Scratch<'a> {
    wishes: Sums,
    wishes_for: Option<(&'a [Intent], Cast, Option<usize>)>,
    own: Sums,
}

impl Situation {
    /// The initiator's best moves toward the responder, best first, each with its best cast.
    pub fn menu(&self, initiator: ObjectId, responder: ObjectId) -> Vec<Offer> {
        let mut menu = self.ranking(initiator, responder);
        menu.truncate(self.world.settings.menu);
        menu
    }

    /// Like [`Self::menu`], but with every move that is on offer.
    pub fn ranking(&self, initiator: ObjectId, responder: ObjectId) -> Vec<Offer> {
        let (mut scratch, mut ranking) = (Scratch::default(), Vec::with_capacity(self.world.moves.len()));
        for &id in &self.world.by_intent {
            let Some(cast) = self.world.social_move(id).opening_cast(initiator, responder, self.facts.vocabulary())
            else {
                continue;
            };
            let mut best: Option<Offer> = None;
            self.each_offer(id, &cast, &mut scratch, |offer| {
                if best.is_none_or(|best| {
                    offer.score > best.score || offer.score == best.score && self.rank(&offer) < self.rank(&best)
                }) {
                    best = Some(offer);
                }
            });
            ranking.extend(best);
        }
        ranking.sort_by_cached_key(|offer| self.rank(offer));
        ranking
    }

    /// Every way of making one move that agrees with `cast`, best first. `cast` must include the move's opening cast.
    pub fn offers(&self, id: MoveId, cast: &Cast) -> Vec<Offer> {
        let mut offers = Vec::new();
        self.each_offer(id, cast, &mut Scratch::default(), |offer| offers.push(offer));
        offers.sort_by_cached_key(|offer| self.rank(offer));
        offers
    }

    /// Whether the move is among the character's latest, and so barred. Only characters make moves.
    #[inline]
    pub fn is_cooling(&self, initiator: ObjectId, id: MoveId) -> bool {
        self.recent.get(initiator.index()).is_none_or(|recent| recent.contains(&id))
    }

    /// How much `holder` wants these changes, by the microtheories.
    pub fn volition(&self, holder: ObjectId, intents: &[Intent], cast: &Cast) -> Weight {
        let mut tally = Tally::default();
        self.world.desires.each_match(holder, intents, cast, self.facts.vocabulary(), |rules, cast, _| {
            tally += self.tally(rules, cast)
        });
        tally.weight
    }

    /// The responder's answer, and the effect that follows. Nothing changes yet.
    /// Of the effects with the highest priority it takes the most specific, passing over any that was used lately.
    pub fn resolve(&self, offer: &Offer) -> Option<Resolution> {
        let mut tally = Tally::default();
        self.each_responder_rules(offer, |rules, cast| tally += self.tally(rules, cast));
        let (score, mut best) = (tally.weight, None);
        for &id in &self.world.social_move(offer.id).effects {
            let effect = self.world.effect(id);
            if effect.accepts != (score >= Weight::ZERO) {
                continue;
            }
            let is_fresh = self.rests_until[id.index()] <= self.moves_made;
            effect.when.each_lot(&self.facts, &offer.cast, |lot| {
                for cast in lot.casts() {
                    let added = self.tally(&effect.rules, &cast).weight;
                    if self.world.settings.least_score.is_none_or(|least| offer.score + added >= least) {
                        let rank =
                            (is_fresh, effect.priority + added, effect.specificity, self.lot_for(id.index(), &cast));
                        best = best.max(Some((rank, id, cast)));
                    }
                }
            });
        }
        best.map(|(_, effect, cast)| Resolution { score, effect, cast })
    }

    /// The responder weighs the same change as the initiator. If it is between the two, they swap places in it.
    pub(super) fn each_responder_rules(&self, offer: &Offer, mut visit: impl FnMut(&[Rule], &Cast)) {
        let (social_move, vocabulary) = (self.world.social_move(offer.id), self.facts.vocabulary());
        visit(&social_move.responder_rules, &offer.cast);
        let (Some(initiator), Some(responder)) = (offer.cast.get(INITIATOR), social_move.responder_in(&offer.cast))
        else {
            return;
        };
        for intent in social_move.intents.iter().filter(|_| vocabulary.kind_of(responder) == Kinds::CHARACTER) {
            let names = |role| intent.subject.terms().any(|term| term == Term::of_role(role));
            let is_between_them = initiator != responder && names(INITIATOR) && names(RESPONDER);
            let cast = if is_between_them {
                offer.cast.with(INITIATOR, responder).with(RESPONDER, initiator)
            } else {
                offer.cast
            };
            self.world.desires.each_match(
                responder,
                std::slice::from_ref(intent),
                &cast,
                vocabulary,
                |rules, cast, _| visit(rules, cast),
            );
        }
    }

    fn tally(&self, rules: &[Rule], cast: &Cast) -> Tally {
        let mut tally = Tally::default();
        rules.iter().for_each(|rule| tally += rule.tally(&self.facts, cast));
        tally
    }

    fn rank(&self, offer: &Offer) -> (Reverse<Weight>, u64) {
        (Reverse(offer.score), self.lot_for(offer.id.index(), &offer.cast))
    }

    fn each_offer<'a>(&'a self, id: MoveId, cast: &Cast, scratch: &mut Scratch<'a>, mut visit: impl FnMut(Offer)) {
        let Move { when, intents, initiator_rules, has_defaults, .. } = self.world.social_move(id);
        let Some(initiator) = cast.get(INITIATOR).filter(|&initiator| !self.is_cooling(initiator, id)) else { return };
        let (Scratch { wishes, wishes_for, own }, settings, mut own_for) = (scratch, &self.world.settings, None);
        when.each_lot(&self.facts, cast, |lot| {
            if wishes_for.replace((intents, *lot.cast, lot.role)) != *wishes_for {
                wishes.clear();
                let add = |rules: &[Rule], cast: &Cast, open| wishes.add(rules, &self.facts, cast, open);
                self.world.desires.each_match(initiator, intents, lot.cast, self.facts.vocabulary(), add);
            }
            if own_for.replace(*lot.cast) != own_for {
                own.clear();
                own.add(initiator_rules, &self.facts, lot.cast, lot.role);
            }
            for cast in lot.casts() {
                let object = lot.role.and_then(|role| cast.get(role));
                let wish = wishes.get(object);
                let offer = Offer { id, cast, score: wish.weight + own.get(object).weight };
                let is_offered = match has_defaults {
                    _ if settings.only_wanted && wish.firings == 0 => false,
                    true => settings.least_score.is_none_or(|least| offer.score >= least),
                    false => self.resolve(&offer).is_some(),
                };
                if is_offered {
                    visit(offer);
                }
            }
        });
    }
}
