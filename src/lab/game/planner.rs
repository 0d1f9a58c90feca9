//! A player that searches ahead for a way to its quest's goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;

use super::players::{involved, is_same_fact, whereabouts};
use crate::game_master::{Game, GameMaster, QuestId, Undertaking};
use crate::random::Random;
use crate::rules::{Condition, Intent, Kinds, ObjectId, Weight};
use crate::social::{Offer, Situation};

/// The turns that one search may try out.
const TURNS_TRIED: usize = 160;
/// The searches in a row that may get no nearer than ever before. After each one past these, the planner plays at random
/// for twice as long as the last time, so that the situation changes.
const PATIENCE: u32 = 2;
/// In flags that are still wrong: the cost of a turn, and of each point by which a move would be rejected.
const TURN_COST: f64 = 0.004;
const RELUCTANCE_COST: f64 = 0.03;

type Step = (ObjectId, Offer);

#[derive(Default)]
pub(super) struct Planner {
    quest: Option<QuestId>,
    /// The next step is last.
    plan: Vec<Step>,
    /// The least distance that any search for this quest has foreseen, and the searches since.
    record: Option<f64>,
    setbacks: u32,
    rest: u32,
}

struct Search<'a> {
    game: &'a Game,
    quest: &'a Undertaking,
    goal: &'a Condition,
    /// Those who matter to the quest, and the player.
    objects: Vec<ObjectId>,
    /// The moves with the quest's very intent, whether or not they are on offer yet.
    means: Vec<Offer>,
    /// The other completions that would settle the quest.
    pitfalls: Vec<&'a Condition>,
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
        if self.quest != Some(quest.quest) {
            *self = Self { quest: Some(quest.quest), ..Self::default() };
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
        let (plan, distance) = Search::new(master, quest).run(master, random.random());
        if distance == 0.0 || self.record.is_none_or(|record| distance < record - TURN_COST) {
            (self.record, self.setbacks) = (Some(distance), 0);
        } else {
            self.setbacks += 1;
            self.rest = self.setbacks.checked_sub(PATIENCE).map_or(0, |excess| 2u32.saturating_pow(excess + 1));
        }
        self.plan = plan;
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
                let serves = |wanted: &Intent| {
                    social_move.intents.iter().any(|intent| {
                        intent.is_up == wanted.is_up && is_same_fact((wanted, &quest.cast), (intent, &cast), game)
                    })
                };
                if game.quest(quest.quest).intents.iter().any(serves) {
                    means.push(Offer { id, cast, score: Weight::ZERO });
                }
            }
        }
        let content = game.quest(quest.quest);
        let goal = &content.completions[content.goals[quest.goal].completion].when;
        let others = content.completions.iter().map(|completion| &completion.when);
        let pitfalls =
            others.filter(|&when| !std::ptr::eq(when, goal) && !when.holds(&situation.facts, &quest.cast)).collect();
        Self { game, quest, goal, objects, means, pitfalls }
    }

    /// How far the goal is, and then how far the most promising means is from being possible and accepted.
    fn distance(&self, situation: &Situation) -> f64 {
        let shortfall = self.goal.shortfall(&situation.facts, &self.quest.cast);
        let wins = |when: &&Condition| {
            when.holds(&situation.facts, &self.quest.cast)
                && (shortfall > 0.0 || when.specificity() >= self.goal.specificity())
        };
        if self.pitfalls.iter().any(wins) {
            return f64::INFINITY;
        } else if shortfall == 0.0 {
            return 0.0;
        }
        let hindrance = |offer: &Offer| {
            let when = &self.game.world().social_move(offer.id).when;
            when.shortfall(&situation.facts, &offer.cast) + RELUCTANCE_COST * (2.0 - situation.leaning(offer)).max(0.0)
        };
        shortfall + self.means.iter().map(hindrance).reduce(f64::min).unwrap_or(0.0)
    }

    /// Best first. It gives the way to the goal, or else to the nearest situation, last step first; and that distance.
    fn run(&self, master: &GameMaster, seed: u64) -> (Vec<Step>, f64) {
        let (player, mut start) = (self.game.player(), master.social().situation.clone());
        start.reseed(seed);
        let partners: Vec<_> =
            self.objects.iter().copied().filter(|&object| whereabouts(master, object).is_some()).collect();
        let mut nodes = vec![Node { parent: 0, step: None, depth: 0, distance: self.distance(&start) }];
        // Situations are kept only for the nodes that are opened, and only there is the partner's reply worked out.
        let (mut opened, mut after) = (Vec::<(usize, Situation)>::new(), start.clone());
        let mut waiting = BinaryHeap::from([(nodes[0].promise(), 0)]);
        'search: while let Some((_, number)) = waiting.pop().filter(|_| nodes.len() < TURNS_TRIED) {
            let Node { parent, step, depth, .. } = nodes[number];
            let mut here =
                opened.iter().find(|(known, _)| *known == parent).map_or(&start, |(_, situation)| situation).clone();
            if let Some((partner, offer)) = step {
                make(&mut here, &offer);
                let replies = here.facts.vocabulary().kind_of(partner) == Kinds::CHARACTER && partner != player;
                replies
                    .then(|| here.ranking(partner, player))
                    .iter()
                    .flatten()
                    .take(1)
                    .for_each(|reply| make(&mut here, reply));
            }
            for step in partners.iter().flat_map(|&partner| self.options(&here, partner)) {
                after.clone_from(&here);
                make(&mut after, &step.1);
                let node = Node { parent: number, step: Some(step), depth: depth + 1, distance: self.distance(&after) };
                waiting.extend(node.distance.is_finite().then(|| (node.promise(), nodes.len())));
                nodes.push(node);
                if node.distance == 0.0 {
                    break 'search;
                }
            }
            opened.push((number, here));
        }
        let nearest =
            nodes.iter().copied().max_by_key(|node| (node.distance == 0.0, node.promise())).unwrap_or(nodes[0]);
        (
            std::iter::successors(Some(nearest), |node| Some(nodes[node.parent])).map_while(|node| node.step).collect(),
            nearest.distance,
        )
    }

    /// The menu, with each casting that keeps to those who matter, if there is any.
    fn options(&self, situation: &Situation, partner: ObjectId) -> Vec<Step> {
        let castings = |listed: Offer| {
            let opening = self.game.world().social_move(listed.id).opening_cast(
                self.game.player(),
                partner,
                situation.facts.vocabulary(),
            );
            let mut offers = opening
                .filter(|opening| *opening != listed.cast)
                .map(|opening| situation.offers(listed.id, &opening))
                .unwrap_or_default();
            offers.retain(|offer| offer.cast.members().all(|(_, object)| self.objects.contains(&object)));
            if offers.is_empty() { vec![listed] } else { offers }
        };
        situation
            .menu(self.game.player(), partner)
            .into_iter()
            .flat_map(castings)
            .map(|offer| (partner, offer))
            .collect()
    }
}

#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    step: Option<Step>,
    depth: u32,
    distance: f64,
}

impl Node {
    fn promise(&self) -> Reverse<Weight> {
        Reverse(Weight::near(1000.0 * (self.distance + TURN_COST * f64::from(self.depth))))
    }
}

fn make(situation: &mut Situation, offer: &Offer) {
    situation.resolve(offer).iter().for_each(|resolution| situation.enact(resolution, &mut |_| {}));
}
