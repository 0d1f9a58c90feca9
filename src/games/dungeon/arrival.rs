//! Caused plot points, which come to the player: as talk, as a gift or as loot.

use super::plot::State;
use super::{Creature, Direction, Game, Refinement, Species, Tile};
use crate::Id;
use crate::drama::PointId;

/// A caused plot point on its way to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// The plot point.
    pub point: PointId,
    /// [`Refinement::Talk`], [`Refinement::Gift`] or [`Refinement::Loot`].
    pub by: Refinement,
    /// Where the talkers or the gift have got to. Loot is with one of the room's creatures.
    pub tile: Tile,
    due: u32,
}

impl Game {
    pub(super) fn send(&mut self, point: PointId, by: Refinement) {
        let (tile, ticks) = match by {
            Refinement::Gift => (Tile { y: 1, ..self.hero.tile }, 12),
            Refinement::Loot => (self.far_doorway(), 70),
            _ => (self.far_doorway(), 30),
        };
        if by == Refinement::Loot {
            self.here_mut().creatures.push(Creature::new(Species::Rat, tile, 1, Some(point)));
        }
        self.arrival = Some(Arrival { point, by, tile, due: self.tick() + ticks });
    }

    pub(super) fn far_doorway(&self) -> Tile {
        let doorways = self.plan().gates.iter().map(|gate| gate.tile.inside());
        doorways.max_by_key(|tile| tile.reach_to(self.hero.tile)).unwrap_or(Tile::CENTRE.step(Direction::North))
    }

    pub(super) fn advance_arrival(&mut self) {
        let (floor, hero, tick) = (self.plan().floor, self.hero.tile, self.tick());
        let Some(arrival) = &mut self.arrival else { return };
        if tick >= arrival.due {
            self.complete_arrival();
        } else if tick.is_multiple_of(2) && arrival.tile.reach_to(hero) > 1 {
            arrival.tile = floor.towards(arrival.tile, hero).next().map_or(arrival.tile, |way| arrival.tile.step(way));
        }
    }

    pub(super) fn complete_arrival(&mut self) {
        let Some(Arrival { point, .. }) = self.arrival.take() else { return };
        let is_portable = self.dungeon.part(point).role.is_portable();
        let thing = &mut self.things[point.index()];
        // A note or an item that the player has seen lying somewhere stays there, as a spare.
        if !(is_portable && thing.was_seen && thing.state == State::Present) {
            thing.state = State::Gone;
        }
        for room in [thing.room, self.room] {
            let creatures = &mut self.contents[room.index()].creatures;
            thing.tile = creatures
                .iter()
                .find(|boss| !is_portable && boss.point == Some(point))
                .map_or(thing.tile, |boss| boss.tile);
            creatures.retain(|creature| creature.point != Some(point));
        }
        self.happen(point);
    }
}
