//! The rules behind a score, in plain sentences.

use serde::Serialize;

use super::{INITIATOR, Offer, Situation};
use crate::rules::{Cast, Intent, Naming, ObjectId, Reason, Rule, Weight};

/// A sum with its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// The sum of the reasons' weights.
    pub score: Weight,
    /// Every rule that fired. Those on the winning side come first, strongest first.
    pub reasons: Vec<Reason>,
}

/// Why a move is wanted, and why it is accepted or rejected.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// The wish to make it.
    pub initiator: Score,
    /// At 0 or more, it is accepted.
    pub responder: Score,
}

impl Score {
    fn of(mut reasons: Vec<Reason>) -> Self {
        let score = reasons.iter().fold(Weight::ZERO, |sum, reason| sum + reason.weight);
        reasons.sort_by(|one, other| {
            if score < Weight::ZERO { one.weight.cmp(&other.weight) } else { other.weight.cmp(&one.weight) }
        });
        Self { score, reasons }
    }
}

impl Situation {
    /// Both sides of a move, rule by rule.
    pub fn explain(&self, offer: &Offer, naming: Naming) -> Explanation {
        let social_move = self.world.social_move(offer.id);
        let mut wishes = self.reasons(&social_move.initiator_rules, &offer.cast, naming);
        if let Some(initiator) = offer.cast.get(INITIATOR) {
            wishes.extend(self.explain_volition(initiator, &social_move.intents, &offer.cast, naming).reasons);
        }
        let mut answers = Vec::new();
        self.each_responder_rules(offer, |rules, cast| answers.extend(self.reasons(rules, cast, naming)));
        Explanation { initiator: Score::of(wishes), responder: Score::of(answers) }
    }

    /// [`Self::volition`], rule by rule.
    pub fn explain_volition(&self, holder: ObjectId, intents: &[Intent], cast: &Cast, naming: Naming) -> Score {
        let mut reasons = Vec::new();
        let add = |rules: &[Rule], cast: &Cast, _| reasons.extend(self.reasons(rules, cast, naming));
        self.world.desires.each_match(holder, intents, cast, self.facts.vocabulary(), add);
        Score::of(reasons)
    }

    /// The responder's score for a move that may not be on offer, with some credit for each rule that nearly fires.
    /// Unlike the score itself, it rises with every step toward a threshold, so a planner can climb it.
    pub fn leaning(&self, offer: &Offer) -> f64 {
        let mut leaning = 0.0;
        self.each_responder_rules(offer, |rules, cast| {
            let credit = |shortfall: f64| if shortfall == 0.0 { 1.0 } else { (0.5 - shortfall).max(0.0) };
            leaning += rules
                .iter()
                .map(|rule| rule.weight.get() * credit(rule.when.shortfall(&self.facts, cast)))
                .sum::<f64>();
        });
        leaning
    }

    fn reasons(&self, rules: &[Rule], cast: &Cast, naming: Naming) -> Vec<Reason> {
        rules.iter().filter_map(|rule| rule.reason(&self.facts, cast, naming)).collect()
    }
}
