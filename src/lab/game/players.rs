//! The paper's seven player models, and the choices that they share with the planner.

use std::fmt;
use std::str::FromStr;

use rand::RngExt;

use super::planner::Planner;
use crate::game_master::{Game, GameMaster, Occurrence, Undertaking};
use crate::ids::{UnknownName, choose};
use crate::map::RoomId;
use crate::random::{Random, pick};
use crate::rules::{Cast, Fact, Intent, Kinds, ObjectId, PredicateId};
use crate::social::Offer;

/// The paper's numbers.
const RANDOM_TRAITS: usize = 7;
const SHY_STREAK: u32 = 8;
const USUAL_STREAK: u32 = 3;
const MOVES_UNTIL_BORED: u64 = 10;
/// Our reading of the paper's "a high probability".
const LIKELY: f64 = 0.8;

/// A simulated player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerStyle {
    /// Any room or anyone in it, and any move.
    Random,
    /// The kindest intent.
    Nice,
    /// The cruellest.
    Mean,
    /// Stays with one person.
    Shy,
    /// Moves on.
    Social,
    /// Picks moves with the quest's intent.
    QuestFinisher,
    /// Picks moves with the opposite one.
    QuestOpposer,
    /// Searches ahead for a way to the quest's goal.
    Planner,
}

impl PlayerStyle {
    /// The paper's seven, and then the planner.
    pub const ALL: [Self; 8] = [
        Self::Random,
        Self::Nice,
        Self::Mean,
        Self::Shy,
        Self::Social,
        Self::QuestFinisher,
        Self::QuestOpposer,
        Self::Planner,
    ];
    /// The paper's seven.
    pub const OF_THE_PAPER: &[Self] = Self::ALL.split_at(7).0;
}

impl fmt::Display for PlayerStyle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(
            ["random", "nice", "mean", "shy", "social", "quest_finisher", "quest_opposer", "planner"][*self as usize],
        )
    }
}

impl FromStr for PlayerStyle {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        choose("player", name, &Self::ALL)
    }
}

pub(super) struct Player {
    style: PlayerStyle,
    random: Random,
    /// The latest partner, and the turns in a row with them.
    streak: Option<(ObjectId, u32)>,
    /// A quest finisher who has heard no news for long plays at random.
    is_bored: bool,
    planner: Planner,
}

/// The room in which the player could reach `object`, if there is one.
pub(super) fn whereabouts(master: &GameMaster, object: ObjectId) -> Option<Option<RoomId>> {
    [master.room(), master.game().place(object)].into_iter().find(|&room| master.is_at_hand(object, room))
}

/// Everyone and everything that a quest names, but the player.
pub(super) fn involved(quest: &Undertaking, game: &Game) -> Vec<ObjectId> {
    let content = game.quest(quest.quest);
    let wanted =
        content.intents.iter().flat_map(|intent| intent.subject.terms()).filter_map(|term| quest.cast.resolve(term));
    let mut objects: Vec<_> = wanted.chain(content.mentioned()).filter(|&object| object != game.player()).collect();
    objects.sort_unstable();
    objects.dedup();
    objects
}

/// Whether two intents are about the same fact. A mutual one reads either way round.
pub(super) fn is_same_fact(one: (&Intent, &Cast), other: (&Intent, &Cast), game: &Game) -> bool {
    let (Some(one), Some(other)) = (one.0.subject.fact(one.1), other.0.subject.fact(other.1)) else { return false };
    one == other
        || game.world().vocabulary().predicate(one.predicate).is_mutual
            && one == Fact { first: other.second, second: other.first, ..other }
}

impl Player {
    /// Gives the player's character this style's traits.
    pub fn enter(style: PlayerStyle, master: &mut GameMaster, mut random: Random) -> Self {
        let (game, mut traits) = (master.game().clone(), Vec::new());
        let vocabulary = game.world().vocabulary();
        let for_sale: Vec<_> =
            vocabulary.predicates().ids().filter(|&id| vocabulary.predicate(id).cost.is_some()).collect();
        match (style as usize).checked_sub(PlayerStyle::Nice as usize).and_then(|index| game.hints().traits.get(index))
        {
            Some(listed) => traits.clone_from(listed),
            None => {
                for _ in 0..RANDOM_TRAITS {
                    let fits = |id: &PredicateId| {
                        !traits.contains(id)
                            && vocabulary.predicate(*id).excludes.iter().all(|rival| !traits.contains(rival))
                    };
                    let chosen = pick(&for_sale.iter().copied().filter(fits).collect::<Vec<_>>(), &mut random);
                    traits.extend(chosen);
                }
            }
        }
        for &id in for_sale.iter().chain(&traits) {
            master.social_mut().situation.facts.set(Fact::about(id, game.player()), f64::from(traits.contains(&id)));
        }
        Self { style, random, streak: None, is_bored: false, planner: Planner::default() }
    }

    pub fn take_turn(&mut self, master: &mut GameMaster) -> Vec<Occurrence> {
        _ = master.answer(true);
        let quest = master.running().next().copied();
        // Both the player's moves and the replies are counted.
        self.is_bored = master.moves_since_revelation() >= 2 * MOVES_UNTIL_BORED;
        let planned = quest
            .filter(|_| self.style == PlayerStyle::Planner)
            .and_then(|quest| self.planner.next_step(master, &quest, &mut self.random));
        let Some(partner) = planned.map(|(partner, _)| partner).or_else(|| self.choose_partner(master, quest.as_ref()))
        else {
            return Vec::new();
        };
        whereabouts(master, partner).flatten().into_iter().for_each(|room| _ = master.go(room));
        self.streak =
            Some((partner, self.streak.filter(|&(last, _)| last == partner).map_or(1, |(_, turns)| turns + 1)));
        let offer = planned.map_or_else(|| self.choose_move(master, partner, quest.as_ref()), |(_, offer)| offer);
        master.take_turn(partner, offer.as_ref())
    }

    /// `None` when the player only walks to another room.
    fn choose_partner(&mut self, master: &mut GameMaster, quest: Option<&Undertaking>) -> Option<ObjectId> {
        let (last, turns) = self.streak.map_or((None, 0), |(last, turns)| (Some(last), turns));
        let (longest, stays) = match self.style {
            PlayerStyle::Random | PlayerStyle::Nice | PlayerStyle::Mean => (u32::MAX, 0.0),
            PlayerStyle::Shy => (SHY_STREAK, LIKELY),
            _ => (USUAL_STREAK, 0.0),
        };
        let is_welcome = |object: &ObjectId| turns < longest || Some(*object) != last;
        let is_character = |object: &ObjectId| master.game().world().vocabulary().kind_of(*object) == Kinds::CHARACTER;
        if let Some(last) = last.filter(|last| {
            is_welcome(last)
                && is_character(last)
                && master.is_at_hand(*last, master.room())
                && self.random.random_bool(stays)
        }) {
            return Some(last);
        }
        if let Some(quest) = quest.filter(|_| self.pursues_quests() && self.random.random_bool(LIKELY)) {
            let mut sought =
                if quest.outcome.is_some() { vec![quest.parties()[1]] } else { involved(quest, master.game()) };
            sought
                .retain(|object| is_welcome(object) && is_character(object) && whereabouts(master, *object).is_some());
            if let Some(partner) = pick(&sought, &mut self.random) {
                return Some(partner);
            }
        }
        let has_use = |object: &ObjectId| is_character(object) || !master.menu(*object).is_empty();
        let leaving = (master.game().rooms().len() > 1).then_some(None);
        let options: Vec<_> =
            master.at_hand().filter(|object| is_welcome(object) && has_use(object)).map(Some).chain(leaving).collect();
        let choice = pick(&options, &mut self.random).flatten();
        if choice.is_none() {
            let elsewhere: Vec<_> = master.game().rooms().ids().filter(|&room| Some(room) != master.room()).collect();
            pick(&elsewhere, &mut self.random).into_iter().for_each(|room| _ = master.go(room));
            self.streak = self.streak.filter(|_| leaving.is_some());
        }
        choice
    }

    fn pursues_quests(&self) -> bool {
        matches!(self.style, PlayerStyle::QuestFinisher | PlayerStyle::QuestOpposer) && !self.is_bored
    }

    fn choose_move(&mut self, master: &GameMaster, partner: ObjectId, quest: Option<&Undertaking>) -> Option<Offer> {
        let (menu, game) = (master.menu(partner), &**master.game());
        let recast = |offer: &Offer| {
            let opening =
                game.world().social_move(offer.id).opening_cast(game.player(), partner, game.world().vocabulary());
            opening
                .filter(|opening| *opening != offer.cast)
                .map_or_else(|| vec![*offer], |opening| master.social().situation.offers(offer.id, &opening))
        };
        // The menu is in order of volition, and the first of the least is taken.
        match self.style {
            PlayerStyle::Nice => menu.into_iter().min_by_key(|offer| unkindness(offer, game).unwrap_or(u8::MAX)),
            PlayerStyle::Mean => {
                menu.into_iter().min_by_key(|offer| unkindness(offer, game).map_or(u8::MAX, |rank| 5 - rank))
            }
            _ if self.pursues_quests() => match quest.filter(|quest| quest.outcome.is_none()) {
                Some(quest) => menu
                    .iter()
                    .flat_map(recast)
                    .min_by_key(|offer| distance(offer, quest, self.style == PlayerStyle::QuestFinisher, game)),
                None => menu.first().copied(),
            },
            _ => pick(&recast(&pick(&menu, &mut self.random)?), &mut self.random),
        }
    }
}

/// From 0 to 5: a good status gained, a bad one lost, a network up, a network down, a good status lost, a bad one gained.
fn unkindness(offer: &Offer, game: &Game) -> Option<u8> {
    let Intent { subject, is_up } = *game.world().social_move(offer.id).intents.first()?;
    let ranks = match subject.predicate {
        id if game.world().vocabulary().predicate(id).range.is_some() => [3, 2],
        id if game.hints().good.contains(&id) => [4, 0],
        id if game.hints().bad.contains(&id) => [1, 5],
        _ => return None,
    };
    Some(ranks[usize::from(is_up)])
}

/// How far a move is from the quest's intent, or from its opposite: the very same change, the same kind of change, a
/// paired one, or none. Then, whether its cast has anyone who has nothing to do with the quest.
fn distance(offer: &Offer, quest: &Undertaking, is_for_it: bool, game: &Game) -> (u8, bool) {
    let nearness = |wanted: &Intent, intent: &Intent| {
        let ids = (wanted.subject.predicate, intent.subject.predicate);
        match () {
            () if (wanted.is_up == intent.is_up) != is_for_it => 3,
            () if is_same_fact((wanted, &quest.cast), (intent, &offer.cast), game) => 0,
            () if ids.0 == ids.1 => 1,
            () if game.hints().pairs.iter().any(|&pair| pair == ids || pair == (ids.1, ids.0)) => 2,
            () => 3,
        }
    };
    let (wanted, intents) = (&game.quest(quest.quest).intents, &game.world().social_move(offer.id).intents);
    let nearest =
        wanted.iter().flat_map(|wanted| intents.iter().map(move |intent| nearness(wanted, intent))).min().unwrap_or(3);
    (nearest, offer.cast.get(2).is_some_and(|other| !involved(quest, game).contains(&other)))
}
