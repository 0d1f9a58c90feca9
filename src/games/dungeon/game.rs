//! One playthrough: its state, the tick that advances it, and the moments at which the manager is asked.

use std::sync::Arc;
use std::time::Duration;

use super::plot::Thing;
use super::rooms::Room;
use super::{Arrival, Creature, Direction, Dungeon, Flame, Gate, Ground, Line, Missile, Refinement, Tile};
use crate::drama::{ActionId, PointId, Progress};
use crate::map::RoomId;
use crate::random::{Random, stream};
use crate::{Budget, Id, Manager, Story};

/// How long a tick lasts when a person plays.
pub const TICK: Duration = Duration::from_millis(80);
/// The hero's hearts.
pub const FULL_HEALTH: u8 = 6;

/// What the player does in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Nothing.
    Wait,
    /// A step. Walking into a foe strikes it, and walking into a cell or the stairs tries them.
    Walk(Direction),
    /// A blow at all eight tiles around.
    Swing,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// With one of the story's endings.
    Ending(PointId),
    /// With no plot point left within reach, as behind a one-way door.
    Stranded,
}

/// The player's character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    /// Where in the room.
    pub tile: Tile,
    /// Hearts left.
    pub health: u8,
    /// Coins held.
    pub gold: u32,
    /// Foes killed.
    pub kills: u32,
    /// Times knocked out.
    pub falls: u32,
    /// Ticks until the sword can be swung again.
    pub recovering: u8,
    /// Ticks for which nothing hurts, after something has.
    pub shielded: u8,
}

/// Something on the floor that is no part of the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pickup {
    /// Gives back a heart.
    Heart,
    /// This many coins.
    Gold(u8),
}

/// What is in one room. Only the hero's room runs; the rest wait as they were left.
#[derive(Clone, Debug, Default)]
pub(super) struct Contents {
    pub visits: u32,
    pub is_locked: bool,
    pub points: Vec<PointId>,
    pub creatures: Vec<Creature>,
    pub pickups: Vec<(Tile, Pickup)>,
}

/// One playthrough of a [`Dungeon`]. It follows wholly from the seed, the inputs and the manager's moves.
///
/// Each tick, call [`Self::decide`] (or [`Self::think`] and then [`Self::commit`]) and then [`Self::step`].
#[derive(Clone)]
pub struct Game {
    pub(super) dungeon: Arc<Dungeon>,
    pub(super) manager: Manager,
    pub(super) seed: u64,
    pub(super) random: Random,
    pub(super) hero: Hero,
    pub(super) room: RoomId,
    pub(super) entrance: Tile,
    pub(super) contents: Vec<Contents>,
    pub(super) things: Vec<Thing>,
    pub(super) missiles: Vec<Missile>,
    pub(super) arrival: Option<Arrival>,
    /// Notes and items that are to turn up in the player's way, the latest last.
    pub(super) lures: Vec<(PointId, Refinement)>,
    /// Those whom the player has heard, the latest last.
    pub(super) callers: Vec<PointId>,
    pub(super) chasers: Vec<PointId>,
    pub(super) journal: Vec<Line>,
    /// Counts the changes that could alter a player's plans.
    pub(super) news: u32,
    pub(super) outcome: Option<Outcome>,
    pub(super) inputs: Vec<Input>,
    pub(super) decisions: Vec<(u32, Option<ActionId>)>,
}

impl Game {
    /// A new game. The manager's story may be the dungeon's under other weights.
    ///
    /// # Panics
    /// If the manager's story has other plot points, actions or rooms than the dungeon's.
    pub fn new(dungeon: Arc<Dungeon>, mut manager: Manager, seed: u64) -> Self {
        let size = |story: &Story| (story.points().len(), story.actions().len(), story.map().rooms().len());
        assert_eq!(size(manager.story()), size(dungeon.story()), "the manager is for another story");
        manager.restart(seed);
        let start = dungeon.story().map().start();
        let mut game = Self {
            manager,
            seed,
            random: stream(seed, 0),
            hero: Hero {
                tile: Tile::CENTRE,
                health: FULL_HEALTH,
                gold: 0,
                kills: 0,
                falls: 0,
                recovering: 0,
                shielded: 0,
            },
            room: start,
            entrance: Tile::CENTRE,
            contents: vec![Contents::default(); dungeon.rooms.len()],
            things: Vec::new(),
            missiles: Vec::new(),
            arrival: None,
            lures: Vec::new(),
            callers: Vec::new(),
            chasers: Vec::new(),
            journal: Vec::new(),
            news: 0,
            outcome: None,
            inputs: Vec::new(),
            decisions: Vec::new(),
            dungeon,
        };
        game.set_the_stage();
        game.contents[start.index()].visits = 1;
        game.look_around();
        game
    }

    /// Advances the world by one tick. After the end it does nothing.
    pub fn step(&mut self, input: Input) {
        if self.outcome.is_some() {
            return;
        }
        self.inputs.push(input);
        self.hero.recovering = self.hero.recovering.saturating_sub(1);
        self.hero.shielded = self.hero.shielded.saturating_sub(1);
        match input {
            Input::Wait => {}
            Input::Walk(direction) => self.walk(direction),
            Input::Swing => self.swing(),
        }
        self.pick_up();
        self.advance_arrival();
        self.advance_chasers();
        self.advance_foes();
        if self.plan().floor.flame(self.hero.tile, self.tick()) == Flame::Burning {
            self.hurt_hero(1);
        }
    }

    /// Whether the manager is owed a decision.
    #[inline]
    pub fn awaits_decision(&self) -> bool {
        self.outcome.is_none() && self.manager.may_act()
    }

    /// Lets the manager decide within its own budget, if a decision is due, and carries out its move.
    pub fn decide(&mut self) {
        if self.awaits_decision() {
            self.tell_what_cannot_be_done();
            let action = self.manager.decide();
            self.follow(action);
        }
    }

    /// Lets the manager think for one frame. True once more thought would change nothing.
    pub fn think(&mut self, budget: Budget) -> bool {
        self.tell_what_cannot_be_done();
        self.manager.think(budget).settled
    }

    /// Carries out the best move found by [`Self::think`], if a decision is due.
    pub fn commit(&mut self) {
        if self.awaits_decision() {
            self.tell_what_cannot_be_done();
            let action = self.manager.commit();
            self.follow(action);
        }
    }

    /// The content.
    pub fn dungeon(&self) -> &Arc<Dungeon> {
        &self.dungeon
    }

    /// The manager, for its score, its events and its reasons.
    pub fn manager(&self) -> &Manager {
        &self.manager
    }

    /// Gives the manager back, for another game.
    pub fn into_manager(self) -> Manager {
        self.manager
    }

    /// The manager's odds for the next plot point.
    pub fn predict(&mut self) -> Vec<(PointId, f64)> {
        self.manager.predict()
    }

    /// Ticks played.
    #[inline]
    pub fn tick(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// The manager's moves so far, each with its tick. `None` is a pass.
    pub fn decisions(&self) -> &[(u32, Option<ActionId>)] {
        &self.decisions
    }

    /// How the game ended, once it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    fn tell_what_cannot_be_done(&mut self) {
        let unavailable: Vec<_> = self.dungeon.story().actions().ids().filter(|&id| !self.can_refine(id)).collect();
        self.manager.set_unavailable(unavailable);
    }

    fn follow(&mut self, action: Option<ActionId>) {
        self.decisions.push((self.tick(), action));
        if let Some(action) = action {
            self.refine(action);
        }
        self.end_if_stranded();
    }

    fn end_if_stranded(&mut self) {
        if !self.progress().has_open_point() && self.arrival.is_none() && !self.manager.may_act() {
            self.outcome.get_or_insert(Outcome::Stranded);
        }
    }

    fn walk(&mut self, direction: Direction) {
        let ahead = self.hero.tile.step(direction);
        if let Some(creature) = self.here().creatures.iter().find(|creature| creature.tile == ahead) {
            match creature.point.filter(|_| self.is_dormant(creature)) {
                Some(boss) => self.rebuff(boss),
                None => self.swing(),
            }
        } else if self.plan().floor.ground(ahead) != Ground::Wall {
            self.hero.tile = ahead;
            self.touch(ahead);
        } else if let Some(&gate) = self.plan().gates.iter().find(|gate| gate.tile == ahead) {
            self.go_through(gate);
        } else {
            self.touch(ahead);
        }
    }

    fn go_through(&mut self, gate: Gate) {
        // A cause happens where the player stands, so it cannot be walked out on.
        self.complete_arrival();
        if self.outcome.is_some() {
            return;
        }
        if !self.is_passable(self.room, &gate) {
            return self.say(if gate.leads_out { Line::DoorLocked } else { Line::DoorOneWay });
        }
        (self.room, self.entrance, self.hero.tile) = (gate.to, gate.landing, gate.landing);
        self.missiles.clear();
        self.contents[gate.to.index()].visits += 1;
        if self.here().visits == 1 {
            self.populate();
            let tile = self.dungeon.rooms[gate.to.index()].open_tile(gate.landing, &mut self.random);
            self.spring_lure(Refinement::NextRoom, tile, self.progress().doors_walked() + 1);
        }
        self.manager.moved(gate.to);
        self.call_again();
        self.give_foes_pause();
        self.look_around();
        self.end_if_stranded();
    }

    fn pick_up(&mut self) {
        let hero = &mut self.hero;
        self.contents[self.room.index()].pickups.retain(|&(tile, pickup)| {
            match pickup {
                _ if tile != hero.tile => return true,
                Pickup::Heart if hero.health == FULL_HEALTH => return true,
                Pickup::Heart => hero.health += 1,
                Pickup::Gold(coins) => hero.gold += u32::from(coins),
            }
            false
        });
    }

    pub(super) fn is_passable(&self, from: RoomId, gate: &Gate) -> bool {
        let is_locked = |room: RoomId| self.contents[room.index()].is_locked;
        gate.leads_out && self.progress().is_usable(gate.door) && !is_locked(from) && !is_locked(gate.to)
    }

    pub(super) fn say(&mut self, line: Line) {
        // A held key would otherwise fill the journal with one refusal.
        if self.journal.last() != Some(&line) {
            self.journal.push(line);
        }
        self.news += 1;
    }

    #[inline]
    pub(super) fn progress(&self) -> &Progress {
        self.manager.progress()
    }

    #[inline]
    pub(super) fn plan(&self) -> &Room {
        &self.dungeon.rooms[self.room.index()]
    }

    #[inline]
    pub(super) fn here(&self) -> &Contents {
        &self.contents[self.room.index()]
    }

    #[inline]
    pub(super) fn here_mut(&mut self) -> &mut Contents {
        &mut self.contents[self.room.index()]
    }
}
