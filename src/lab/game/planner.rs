//! A player that searches ahead for a way to its quest's goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;

use super::players::{involved, is_same_fact, whereabouts};
use crate::game_master::{Game, GameMaster, QuestId, Undertaking};
use crate::random::Random;
use crate::rules::{Kinds, ObjectId, Weight};
use crate::social::{Offer, Situation};

/// The turns that one search may try out.
const TURNS_TRIED: usize = 160;
/// After a search that got no nearer, the turns to play at random, so that the situation changes.
const REST: u32 = 6;
/// In flags that are still wrong: the cost of a turn, and of each point by which a move would be rejected.
const TURN_COST: f64 = 0.004;
const RELUCTANCE_COST: f64 = 0.03;

type Step = (ObjectId, Offer);

#[derive(Default)]
pub(super) struct Planner {
    quest: Option<QuestId>,
    /// The next step is last.
    plan: Vec<Step>,
    rest: u32,
}

struct Search<'a> {
    game: &'a Game,
    quest: &'a Undertaking,
    /// Those who matter to the quest, and the player.
    objects: Vec<ObjectId>,
    /// The moves with the quest's very intent, whether or not they are on offer yet.
    means: Vec<Offer>,
}

impl Planner {
    /// The partner and the move; or no move, to hear the finisher out. `None` leaves the turn to chance.
    pub fn next_step(
        &mut self,
        master: &GameMaster,
        quest: &Undertaking,
        random: &mut Random,
    ) -> Option<(ObjectId, Option<Offer>)> {
        if quest.outcome.is_some() {
            return whereabouts(master, quest.parties()[1]).map(|_| (quest.parties()[1], None));
        }
        if self.quest.replace(quest.quest) != self.quest {
            (self.plan, self.rest) = (Vec::new(), 0);
        }
        let still_on_offer = |(partner, step): Step| {
            let is_listed = whereabouts(master, partner).is_some()
                && master.menu(partner).iter().any(|listed| listed.id == step.id);
            Some((partner, Some(*master.social().situation.offers(step.id, &step.cast).first().filter(|_| is_listed)?)))
        };
        if let Some(step) = self.plan.pop().and_then(still_on_offer) {
            return Some(step);
        }
        self.plan.clear();
        if self.rest > 0 {
            self.rest -= 1;
            return None;
        }
        self.plan = Search::new(master, quest).run(master, random.random());
        self.rest = if self.plan.is_empty() { REST } else { 0 };
        self.plan.pop().and_then(still_on_offer)
    }
}

impl<'a> Search<'a> {
    fn new(master: &'a GameMaster, quest: &'a Undertaking) -> Self {
        let (game, situation) = (&**master.game(), &master.social().situation);
        let (world, mut objects) = (game.world(), involved(quest, game));
        let holders: Vec<_> = objects.iter().filter_map(|&item| master.holder(item)).collect();
        objects.extend(holders.into_iter().chain([game.player()]));
        objects.sort_unstable();
        objects.dedup();
        let mut means = Vec::new();
        for (id, &partner) in world.moves().ids().flat_map(|id| objects.iter().map(move |partner| (id, partner))) {
            let (social_move, kind_of) = (world.social_move(id), |object| world.vocabulary().kind_of(object));
            let Some(opening) = social_move.opening_cast(game.player(), partner, situation.facts.vocabulary()) else {
                continue;
            };
            let (scope, filled) = (social_move.when.scope(), opening.members().count());
            let fits = |other: &&ObjectId| {
                scope.names().len() == filled + 1
                    && scope.kinds(filled).meets(kind_of(**other))
                    && opening.members().all(|(_, member)| member != **other)
            };
            for cast in objects
                .iter()
                .filter(fits)
                .map(|&other| opening.with(filled, other))
                .chain((scope.names().len() == filled).then_some(opening))
            {
                let serves = |wanted: &crate::rules::Intent| {
                    social_move.intents.iter().any(|intent| {
                        intent.is_up == wanted.is_up && is_same_fact((wanted, &quest.cast), (intent, &cast), game)
                    })
                };
                if game.quest(quest.quest).intents.iter().any(serves) {
                    means.push(Offer { id, cast, score: Weight::ZERO });
                }
            }
        }
        Self { game, quest, objects, means }
    }

    /// How far the goal is, and then how far the most promising means is from being possible and accepted.
    fn distance(&self, situation: &Situation) -> f64 {
        let quest = self.game.quest(self.quest.quest);
        let shortfall = quest.completions[quest.goals[self.quest.goal].completion]
            .when
            .shortfall(&situation.facts, &self.quest.cast);
        if shortfall == 0.0 {
            return 0.0;
        }
        let hindrance = |offer: &Offer| {
            let when = &self.game.world().social_move(offer.id).when;
            when.shortfall(&situation.facts, &offer.cast) + RELUCTANCE_COST * (2.0 - situation.leaning(offer)).max(0.0)
        };
        shortfall + self.means.iter().map(hindrance).reduce(f64::min).unwrap_or(0.0)
    }

    /// Best first. It gives the way to the goal, or else to the nearest situation, last step first.
    fn run(&self, master: &GameMaster, seed: u64) -> Vec<Step> {
        let (player, mut start) = (self.game.player(), master.social().situation.clone());
        start.reseed(seed);
        let partners: Vec<_> =
            self.objects.iter().copied().filter(|&object| whereabouts(master, object).is_some()).collect();
        let rank =
            |distance: f64, depth: u32| Reverse(Weight::near(1000.0 * (distance + TURN_COST * f64::from(depth))));
        // Each node's parent, the step from there, and its depth. Situations are kept only for those that are opened.
        let mut nodes: Vec<(usize, Option<Step>, u32)> = vec![(0, None, 0)];
        let (mut nearest, mut opened, mut after) =
            ((rank(self.distance(&start), 0), 0), Vec::<(usize, Situation)>::new(), start.clone());
        let mut waiting = BinaryHeap::from([nearest]);
        'search: while let Some((_, node)) = waiting.pop().filter(|_| nodes.len() < TURNS_TRIED) {
            let (parent, step, depth) = nodes[node];
            let mut here =
                opened.iter().find(|(number, _)| *number == parent).map_or(&start, |(_, situation)| situation).clone();
            step.iter().for_each(|step| _ = self.take(&mut here, step));
            for (partner, listed) in partners
                .iter()
                .flat_map(|&partner| here.menu(player, partner).into_iter().map(move |listed| (partner, listed)))
            {
                let opening = self
                    .game
                    .world()
                    .social_move(listed.id)
                    .opening_cast(player, partner, here.facts.vocabulary())
                    .unwrap_or(listed.cast);
                let mut offers = if opening == listed.cast { Vec::new() } else { here.offers(listed.id, &opening) };
                offers.retain(|offer| offer.cast.members().all(|(_, object)| self.objects.contains(&object)));
                for offer in if offers.is_empty() { vec![listed] } else { offers } {
                    after.clone_from(&here);
                    let distance = self.take(&mut after, &(partner, offer));
                    nodes.push((node, Some((partner, offer)), depth + 1));
                    waiting.push((rank(distance, depth + 1), nodes.len() - 1));
                    nearest = nearest.max((rank(distance, depth + 1), nodes.len() - 1));
                    if distance == 0.0 {
                        nearest.1 = nodes.len() - 1;
                        break 'search;
                    }
                }
            }
            opened.push((node, here));
        }
        std::iter::successors(Some(nodes[nearest.1]), |&(parent, ..)| Some(nodes[parent]))
            .map_while(|(_, step, _)| step)
            .collect()
    }

    /// The player's move, and the partner's own unless the goal is met. It gives the distance after them.
    fn take(&self, situation: &mut Situation, (partner, offer): &Step) -> f64 {
        let quest = self.game.quest(self.quest.quest);
        let make = |situation: &mut Situation, offer: &Offer| {
            situation.resolve(offer).iter().for_each(|resolution| situation.enact(resolution, &mut |_| {}))
        };
        make(situation, offer);
        if quest.completions[quest.goals[self.quest.goal].completion].when.holds(&situation.facts, &self.quest.cast) {
            return 0.0;
        }
        if situation.facts.vocabulary().kind_of(*partner) == Kinds::CHARACTER {
            situation
                .ranking(*partner, self.game.player())
                .first()
                .into_iter()
                .for_each(|reply| make(situation, reply));
        }
        self.distance(situation)
    }
}
