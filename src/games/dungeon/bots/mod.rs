//! Bots that play the game as a person does: by looking at a [`View`], and giving one [`Input`] a tick.
//!
//! They stand in for people and are no evidence about people. They share nothing with the manager's player models.

mod footwork;
mod route;

use std::fmt;

use rand::RngExt;

use self::route::Routes;
use super::{Game, Gate, Input, Lead, Role, Sight, Source, Tile, View};
use crate::drama::PointId;
use crate::map::RoomId;
use crate::random::{Random, pick, stream};

/// A bot gives up after this many ticks for each room of the map: in 25 rooms, over five hours of play.
const PATIENCE: u32 = 10_000;
/// The doors for which a wanderer keeps a sound in mind.
const ATTENTION_SPAN: u8 = 6;

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotKind {
    /// Never looks at the map. Takes any door, though seldom the one that it came in by.
    Wanderer,
    /// Makes for the nearest unexplored room, clears it, and leaves the dungeon only when there are no more.
    Explorer,
    /// Makes for the latest mark on its map, and explores when there is none.
    ClueFollower,
    /// Makes for the nearest mark that is not a note, skips most notes, and fights only what is in its way.
    Speedrunner,
}

impl BotKind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Wanderer, Self::Explorer, Self::ClueFollower, Self::Speedrunner];

    /// The chance that it stops for something, on one visit to its room.
    fn interest(self, role: Role) -> f64 {
        match (self, role) {
            (Self::Speedrunner, Role::Note) => 0.3,
            (Self::Speedrunner, _) => 1.0,
            (Self::Wanderer, _) => 0.9,
            (Self::Explorer | Self::ClueFollower, _) => 0.95,
        }
    }
}

impl fmt::Display for BotKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Wanderer => "wanderer",
            Self::Explorer => "explorer",
            Self::ClueFollower => "clue-follower",
            Self::Speedrunner => "speedrunner",
        })
    }
}

#[derive(Clone, Copy, Debug)]
enum Goal {
    Reach(PointId),
    Leave(Tile),
    Idle,
}

/// One bot in one game.
#[derive(Clone, Debug)]
pub struct Bot {
    kind: BotKind,
    random: Random,
    goal: Goal,
    news: u32,
    room: Option<RoomId>,
    came_from: Option<RoomId>,
    /// What it has noticed on this visit, and whether it means to stop for it.
    noticed: Vec<(PointId, bool)>,
    /// What it set out for, and so will not walk past.
    errand: Option<PointId>,
    latest_call: u32,
    /// A sound that caught its interest, and the doors walked since.
    heeding: Option<(PointId, u8)>,
}

impl Bot {
    /// A bot whose whims follow from `seed`.
    pub fn new(kind: BotKind, seed: u64) -> Self {
        Self {
            kind,
            // The game numbers its own streams up from 0.
            random: stream(seed, u64::MAX - kind as u64),
            goal: Goal::Idle,
            news: 0,
            room: None,
            came_from: None,
            noticed: Vec::new(),
            errand: None,
            latest_call: 0,
            heeding: None,
        }
    }

    /// Plays until the game ends or the bot gives up, with the manager deciding at once whenever it may.
    pub fn play(&mut self, game: &mut Game) {
        let patience = PATIENCE * game.dungeon().story().map().rooms().len() as u32;
        while game.outcome().is_none() && game.tick() < patience {
            game.decide();
            let input = self.input(game.view());
            game.step(input);
        }
    }

    /// What it does this tick.
    pub fn input(&mut self, view: View) -> Input {
        if self.news != view.news() {
            self.news = view.news();
            self.take_in(view);
            self.goal = self.choose_goal(view);
        }
        let target = match self.goal {
            Goal::Reach(point) => view.sights().find(|sight| sight.point == point).map(|sight| sight.tile),
            Goal::Leave(door) => Some(door),
            Goal::Idle => None,
        };
        footwork::input(self.kind, view, target, &mut self.random)
    }

    fn take_in(&mut self, view: View) {
        if self.room != Some(view.room()) {
            self.came_from = self.room.replace(view.room());
            self.noticed.clear();
            self.heeding = self.heeding.map(|(point, doors)| (point, doors.saturating_add(1)));
        }
        for sight in view.sights().filter(|sight| sight.is_ready) {
            if self.noticed.iter().all(|&(point, _)| point != sight.point) {
                let stops = self.errand == Some(sight.point) || self.random.random_bool(self.kind.interest(sight.role));
                self.noticed.push((sight.point, stops));
            }
        }
        if let Some(call) = view.leads().find(|lead| lead.source == Source::Call && lead.since > self.latest_call) {
            self.latest_call = call.since;
            self.heeding = self.random.random_bool(0.5).then_some((call.point, 0));
        }
    }

    fn choose_goal(&mut self, view: View) -> Goal {
        let routes = (self.kind != BotKind::Wanderer).then(|| Routes::survey(view, &mut self.random));
        let has_more_to_see =
            self.kind == BotKind::Explorer && routes.as_ref().and_then(Routes::to_unexplored).is_some();
        let is_wanted = |sight: &Sight| {
            sight.is_ready
                && self.noticed.contains(&(sight.point, true))
                && !(sight.role == Role::Stairs && has_more_to_see)
        };
        let steps = |sight: &Sight| (sight.role == Role::Stairs, view.floor().steps(view.hero().tile, sight.tile));
        if let Some(sight) = view.sights().filter(is_wanted).min_by_key(steps) {
            return Goal::Reach(sight.point);
        }
        let planned = routes.and_then(|routes| self.plan(view, &routes));
        // With no way out, it turns back to what it passed over.
        let passed_over =
            view.sights().find(|sight| sight.is_ready).map_or(Goal::Idle, |sight| Goal::Reach(sight.point));
        planned.or_else(|| self.wander(view)).map_or(passed_over, Goal::Leave)
    }

    /// The door to take by the map, if the map gives any reason to take one.
    fn plan(&mut self, view: View, routes: &Routes) -> Option<Tile> {
        let worth_a_walk = view.leads().filter(|lead| lead.seems_ready && lead.room != view.room());
        let leads: Vec<(Lead, u32, Tile)> = worth_a_walk
            .filter_map(|lead| routes.towards(view, lead.room).map(|(doors, door)| (lead, doors, door)))
            .collect();
        let nearest = |is_wanted: &dyn Fn(&Lead) -> bool| {
            leads.iter().filter(|(lead, ..)| is_wanted(lead)).min_by_key(|&&(_, doors, _)| doors)
        };
        let first_choice = match self.kind {
            BotKind::ClueFollower => leads.iter().max_by_key(|(lead, ..)| lead.since),
            BotKind::Speedrunner => nearest(&|lead| lead.role != Role::Note),
            _ => nearest(&|lead| {
                lead.source == Source::Call && self.heeding.is_some_and(|(point, _)| point == lead.point)
            }),
        };
        let unexplored = routes.to_unexplored();
        let last_resort = || nearest(&|lead| lead.role != Role::Stairs).or_else(|| nearest(&|_| true));
        let chosen = first_choice.or_else(|| unexplored.is_none().then(last_resort).flatten());
        self.errand = chosen.map(|(lead, ..)| lead.point);
        chosen.map(|&(.., door)| door).or(unexplored)
    }

    fn wander(&mut self, view: View) -> Option<Tile> {
        let mut gates: Vec<Gate> =
            view.gates(view.room()).filter(|&(_, is_open)| is_open).map(|(gate, _)| gate).collect();
        if gates.len() > 1 && self.random.random_bool(0.8) {
            gates.retain(|gate| Some(gate.to) != self.came_from);
        }
        let in_mind = self.heeding.filter(|&(_, doors)| doors < ATTENTION_SPAN);
        let sound = in_mind.and_then(|(point, _)| view.leads().find(|lead| lead.point == point));
        let gate = match sound {
            Some(sound) => gates.into_iter().min_by_key(|gate| route::as_the_crow_flies(view, gate.to, sound.room)),
            None => pick(&gates, &mut self.random),
        };
        gate.map(|gate| gate.tile)
    }
}
