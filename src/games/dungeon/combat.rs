//! Foes, missiles and the hero's sword.

use rand::RngExt;

use super::{Direction, FULL_HEALTH, Game, Ground, Line, Pickup, Refinement, Tile};
use crate::Id;
use crate::drama::PointId;
use crate::random::{pick, stream};

const SWING_TICKS: u8 = 4;
const SHIELD_TICKS: u8 = 12;
/// Foes hold still this long after the hero or they come in, so that nobody is hit in a doorway.
const PAUSE_TICKS: u8 = 8;

/// A kind of foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Species {
    /// Weak and direct.
    Rat,
    /// Fast and erratic.
    Bat,
    /// Slow and tough.
    Skeleton,
    /// Slings stones along its row and column.
    Goblin,
    /// Strikes far and hard, and never flinches.
    Boss,
}

impl Species {
    /// How far its blow reaches.
    pub fn reach(self) -> u8 {
        if self == Self::Boss { 2 } else { 1 }
    }

    fn ticks_a_step(self) -> u8 {
        match self {
            Self::Bat => 2,
            Self::Rat => 3,
            Self::Boss => 4,
            Self::Skeleton => 5,
            Self::Goblin => 6,
        }
    }

    fn wind_up_ticks(self) -> u8 {
        if self == Self::Boss { 10 } else { 5 }
    }
}

/// A foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Creature {
    /// Its kind.
    pub species: Species,
    /// Where in its room.
    pub tile: Tile,
    /// The blows that it can still take.
    pub health: u8,
    /// Whether it is about to strike everything within its reach.
    pub is_winding_up: bool,
    /// The plot point that a boss is, or that a lesser foe carries.
    pub point: Option<PointId>,
    /// Ticks until it does something.
    pub(super) busy: u8,
}

impl Creature {
    pub(super) fn new(species: Species, tile: Tile, health: u8, point: Option<PointId>) -> Self {
        Self { species, tile, health, is_winding_up: false, point, busy: PAUSE_TICKS }
    }
}

/// Something thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missile {
    /// Where it is.
    pub tile: Tile,
    /// Where it is going.
    pub heading: Direction,
}

impl Game {
    /// Fills the room at the first visit. Its lots are its own, so a seed gives it the same foes by any route.
    pub(super) fn populate(&mut self) {
        const FOES: [(Species, u8); 4] =
            [(Species::Rat, 1), (Species::Bat, 1), (Species::Goblin, 2), (Species::Skeleton, 3)];
        let mut random = stream(self.seed, 1 + self.room.index() as u64);
        let map = self.dungeon.story().map();
        let depth = usize::from(map.distances(map.start())[self.room.index()]);
        let has_boss = self.here().creatures.iter().any(|creature| creature.species == Species::Boss);
        let count = if has_boss { 0 } else { random.random_range(1..=2 + (depth as u32 / 2).min(3)) };
        for _ in 0..count {
            let tile = self.plan().open_tile(self.entrance, &mut random);
            let (species, health) = pick(&FOES[..depth.clamp(1, FOES.len())], &mut random).unwrap_or(FOES[0]);
            if self.is_free(tile) {
                self.here_mut().creatures.push(Creature::new(species, tile, health, None));
            }
        }
        // A dead end pays for the walk.
        for _ in 0..if self.plan().is_dead_end() { 4 } else { 1 } {
            let coins = (self.plan().open_tile(self.entrance, &mut random), Pickup::Gold(random.random_range(1..=5)));
            self.here_mut().pickups.push(coins);
        }
    }

    pub(super) fn give_foes_pause(&mut self) {
        for creature in &mut self.here_mut().creatures {
            (creature.busy, creature.is_winding_up) = (PAUSE_TICKS, false);
        }
    }

    /// A boss sleeps, and cannot be hurt, until its plot point is open.
    #[inline]
    pub(super) fn is_dormant(&self, creature: &Creature) -> bool {
        creature.species == Species::Boss && creature.point.is_some_and(|boss| !self.progress().is_open(boss))
    }

    pub(super) fn swing(&mut self) {
        if self.hero.recovering > 0 {
            return;
        }
        self.hero.recovering = SWING_TICKS;
        for index in 0..self.here().creatures.len() {
            let mut creature = self.here().creatures[index];
            if creature.tile.reach_to(self.hero.tile) > 1 || self.is_dormant(&creature) {
                continue;
            }
            creature.health -= 1;
            if creature.species != Species::Boss {
                let behind = creature.tile.step(self.hero.tile.facing(creature.tile));
                creature.tile = if creature.health > 0 && self.is_free(behind) { behind } else { creature.tile };
                (creature.busy, creature.is_winding_up) = (SWING_TICKS, false);
            }
            self.here_mut().creatures[index] = creature;
        }
        while let Some(index) = self.here().creatures.iter().position(|creature| creature.health == 0) {
            let dead = self.here_mut().creatures.remove(index);
            self.bury(dead);
        }
    }

    fn bury(&mut self, dead: Creature) {
        self.hero.kills += 1;
        match dead.point {
            Some(boss) if dead.species == Species::Boss => self.defeat(boss, dead.tile),
            Some(carried) => self.let_fall(carried, dead.tile),
            None if self.spring_lure(Refinement::Drop, dead.tile, self.progress().doors_walked()) => self.look_around(),
            None => {
                let loot = [Some(Pickup::Heart), Some(Pickup::Gold(1)), Some(Pickup::Gold(3)), None, None];
                let pickup = pick(&loot, &mut self.random).flatten();
                self.here_mut().pickups.extend(pickup.map(|pickup| (dead.tile, pickup)));
            }
        }
    }

    pub(super) fn advance_foes(&mut self) {
        for index in 0..self.here().creatures.len() {
            let mut creature = self.here().creatures[index];
            if creature.busy > 0 {
                creature.busy -= 1;
            } else if self.is_dormant(&creature) {
                creature.is_winding_up = false;
            } else {
                self.act(&mut creature);
            }
            self.here_mut().creatures[index] = creature;
        }
        let (floor, hero, mut is_hit) = (self.plan().floor, self.hero.tile, false);
        // Two ticks in three, so that the hero can outrun them.
        let flies = !self.tick().is_multiple_of(3);
        self.missiles.retain_mut(|missile| {
            if flies && missile.tile != hero {
                missile.tile = missile.tile.step(missile.heading);
            }
            is_hit |= missile.tile == hero;
            missile.tile != hero && floor.ground(missile.tile) != Ground::Wall
        });
        if is_hit {
            self.hurt_hero(1);
        }
    }

    fn act(&mut self, creature: &mut Creature) {
        let (species, hero) = (creature.species, self.hero.tile);
        let is_in_reach = creature.tile.reach_to(hero) <= species.reach();
        let is_boss = species == Species::Boss;
        let throws = is_boss && creature.point.is_some_and(|boss| self.dungeon.part(boss).throws);
        creature.busy = species.ticks_a_step() - 1;
        if std::mem::take(&mut creature.is_winding_up) {
            // The pause after a blow is the hero's opening.
            creature.busy = species.wind_up_ticks();
            if is_in_reach {
                self.hurt_hero(if is_boss { 2 } else { 1 });
            }
            if throws {
                self.missiles.extend(Direction::ALL.map(|heading| Missile { tile: creature.tile, heading }));
            }
        } else if is_in_reach {
            (creature.is_winding_up, creature.busy) = (true, species.wind_up_ticks());
        } else if (throws || species == Species::Goblin)
            && (creature.tile.x == hero.x || creature.tile.y == hero.y)
            && self.random.random_ratio(2, 3)
        {
            self.missiles.push(Missile { tile: creature.tile, heading: creature.tile.facing(hero) });
            creature.busy *= 2;
        } else {
            let heading = if species == Species::Bat && self.random.random_ratio(1, 2) {
                pick(&Direction::ALL, &mut self.random)
            } else {
                self.plan().floor.towards(creature.tile, hero).find(|&way| self.is_free(creature.tile.step(way)))
            };
            let next = heading.map(|heading| creature.tile.step(heading)).filter(|&next| self.is_free(next));
            creature.tile = next.unwrap_or(creature.tile);
            // A boss with nothing to throw makes up for it in speed.
            creature.busy -= u8::from(is_boss && !throws) * 2;
        }
    }

    pub(super) fn hurt_hero(&mut self, hearts: u8) {
        if self.hero.shielded > 0 || self.outcome.is_some() {
            return;
        }
        self.hero.health = self.hero.health.saturating_sub(hearts);
        self.hero.shielded = SHIELD_TICKS;
        if self.hero.health == 0 {
            // The story goes on, and in the same room, so that the manager's count of doors stays true.
            let hero = &mut self.hero;
            (hero.tile, hero.health, hero.shielded) = (self.entrance, FULL_HEALTH, 3 * SHIELD_TICKS);
            hero.gold /= 2;
            hero.falls += 1;
            self.say(Line::Fell(self.hero.falls));
        }
    }

    #[inline]
    pub(super) fn is_free(&self, tile: Tile) -> bool {
        self.plan().floor.ground(tile) != Ground::Wall
            && tile != self.hero.tile
            && self.here().creatures.iter().all(|creature| creature.tile != tile)
    }
}
