//! All that the player can know. The screen draws this, and the bots see nothing else.

use super::plot::State;
use super::{Arrival, Creature, Floor, Game, Gate, Hero, Line, Missile, Pickup, Role, Source, Tile};
use crate::Id;
use crate::drama::PointId;
use crate::map::RoomId;

/// A game through the player's eyes.
#[derive(Clone, Copy)]
pub struct View<'a>(&'a Game);

/// A plot point in the player's room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    /// Which.
    pub point: PointId,
    /// What it is.
    pub role: Role,
    /// Where it, or the foe that carries it, is now.
    pub tile: Tile,
    /// Whether it is a boss or is carried by a foe, and so must be fought for.
    pub is_alive: bool,
    /// False while it is sealed, asleep or spent.
    pub is_ready: bool,
}

/// A plot point that the player has reason to head for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead {
    /// Which.
    pub point: PointId,
    /// What it is.
    pub role: Role,
    /// Its room, to which the player may not know the way; or the next room, if it is heard through a door.
    pub room: RoomId,
    /// How the player last learned of it.
    pub source: Source,
    /// Later leads have higher numbers.
    pub since: u32,
    /// False if the player has seen it, and it was asleep or needs something that the player still lacks.
    pub seems_ready: bool,
}

impl Game {
    /// What the player can know.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View(self)
    }
}

impl<'a> View<'a> {
    /// Ticks played.
    #[inline]
    pub fn tick(self) -> u32 {
        self.0.tick()
    }

    /// Goes up whenever the player enters a room, or sees or hears something new.
    #[inline]
    pub fn news(self) -> u32 {
        self.0.news
    }

    /// The player's character.
    #[inline]
    pub fn hero(self) -> &'a Hero {
        &self.0.hero
    }

    /// The player's room.
    #[inline]
    pub fn room(self) -> RoomId {
        self.0.room
    }

    /// Its walls and traps.
    #[inline]
    pub fn floor(self) -> &'static Floor {
        self.0.plan().floor
    }

    /// Its foes.
    #[inline]
    pub fn creatures(self) -> &'a [Creature] {
        &self.0.here().creatures
    }

    /// Whether a foe is a boss that sleeps.
    #[inline]
    pub fn is_dormant(self, creature: &Creature) -> bool {
        self.0.is_dormant(creature)
    }

    /// What is flying through it.
    pub fn missiles(self) -> &'a [Missile] {
        &self.0.missiles
    }

    /// Its hearts and coins.
    #[inline]
    pub fn pickups(self) -> &'a [(Tile, Pickup)] {
        &self.0.here().pickups
    }

    /// Whoever or whatever is bringing a plot point into it.
    pub fn arrival(self) -> Option<Arrival> {
        self.0.arrival
    }

    /// Its plot points.
    pub fn sights(self) -> impl Iterator<Item = Sight> + use<'a> {
        self.0.here().points.iter().filter_map(move |&point| {
            let (thing, role) = (&self.0.things[point.index()], self.0.dungeon.part(point).role);
            let is_alive = role == Role::Boss || thing.state == State::Carried;
            let bearer = self.creatures().iter().find(|creature| is_alive && creature.point == Some(point));
            let (tile, is_ready) = (bearer.map_or(thing.tile, |bearer| bearer.tile), self.0.progress().is_open(point));
            thing.is_in_sight().then_some(Sight { point, role, tile, is_alive, is_ready })
        })
    }

    /// The door of this room through which a call can be heard, and who is calling.
    pub fn echo(self) -> Option<(PointId, Gate)> {
        self.0.echo()
    }

    /// All that the player can head for: the room beyond an [`Self::echo`], and then the [`Self::marks`].
    pub fn leads(self) -> impl Iterator<Item = Lead> + use<'a> {
        let heard = self.echo().and_then(|(point, gate)| {
            self.marks().find(|mark| mark.point == point).map(|mark| Lead { room: gate.to, ..mark })
        });
        heard.into_iter().chain(self.marks())
    }

    /// The marks on the player's map.
    pub fn marks(self) -> impl Iterator<Item = Lead> + use<'a> {
        let (story, progress) = (self.0.dungeon.story(), self.0.progress());
        story.points().ids().zip(&self.0.things).filter_map(move |(point, thing)| {
            let (source, since) = thing.known.filter(|_| thing.is_in_sight() && !progress.has_happened(point))?;
            let (content, has_happened) = (story.point(point), |other| progress.has_happened(other));
            let is_earned =
                content.requires.holds(&has_happened) && content.unlocked_by.iter().copied().all(has_happened);
            let seems_ready = !thing.was_seen || (is_earned && !thing.was_seen_asleep);
            Some(Lead { point, role: self.0.dungeon.part(point).role, room: thing.room, source, since, seems_ready })
        })
    }

    /// Whether the player has been in a room.
    #[inline]
    pub fn has_visited(self, room: RoomId) -> bool {
        self.0.contents[room.index()].visits > 0
    }

    /// The doors of a room that the player has been in, each with whether it can be walked through.
    pub fn gates(self, room: RoomId) -> impl Iterator<Item = (Gate, bool)> + use<'a> {
        let gates = if self.has_visited(room) { &self.0.dungeon.rooms[room.index()].gates[..] } else { &[] };
        gates.iter().map(move |gate| (*gate, self.0.is_passable(room, gate)))
    }

    /// Where a room is drawn on the player's map.
    pub fn position(self, room: RoomId) -> (i32, i32) {
        self.0.dungeon.story().map().position(room)
    }

    /// All that the player has been told, oldest first.
    pub fn journal(self) -> &'a [Line] {
        &self.0.journal
    }
}
