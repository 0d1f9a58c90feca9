//! Getting across one room: fighting, dodging, and waiting for fire to die down.

use rand::RngExt;

use super::BotKind;
use crate::games::dungeon::{Creature, Direction, FULL_HEALTH, Flame, Input, Pickup, Species, Tile, View};
use crate::random::{Random, pick};

/// The chance, each tick, that a bot backs away from a boss's raised arm.
const ALERTNESS: f64 = 0.7;

pub(super) fn input(kind: BotKind, view: View, goal: Option<Tile>, random: &mut Random) -> Input {
    let (hero, floor) = (view.hero(), view.floor());
    let foes = || view.creatures().iter().filter(|foe| !view.is_dormant(foe));
    let is_a_threat = |foe: &&Creature| {
        foe.species == Species::Boss && foe.is_winding_up && foe.tile.reach_to(hero.tile) <= foe.species.reach() + 1
    };
    if let Some(boss) = foes().find(is_a_threat).filter(|_| random.random_bool(ALERTNESS)) {
        let is_safe = boss.tile.reach_to(hero.tile) > boss.species.reach();
        return if is_safe { Input::Wait } else { Input::Walk(boss.tile.facing(hero.tile)) };
    }
    let is_worth_a_blow = |foe: &Creature| kind != BotKind::Speedrunner || Some(foe.tile) == goal;
    if foes().any(|foe| foe.tile.reach_to(hero.tile) <= 1 && is_worth_a_blow(foe)) {
        return Input::Swing;
    }
    let prey = foes().filter(|foe| kind == BotKind::Explorer && foe.species != Species::Boss).map(|foe| foe.tile);
    let is_needed = |&&(_, pickup): &&(Tile, Pickup)| pickup == Pickup::Heart && hero.health <= FULL_HEALTH / 2;
    let hearts = view.pickups().iter().filter(is_needed).map(|&(tile, _)| tile);
    let is_under_a_sleeper = |tile: Tile| view.creatures().iter().any(|foe| foe.tile == tile && view.is_dormant(foe));
    let detour =
        prey.chain(hearts).filter(|&tile| !is_under_a_sleeper(tile)).min_by_key(|&tile| floor.steps(hero.tile, tile));
    let Some(target) = detour.or(goal) else { return Input::Wait };

    let is_hot = |tile| floor.flame(tile, view.tick()) != Flame::Out;
    let onward = || floor.towards(hero.tile, target).filter(|&way| !is_under_a_sleeper(hero.tile.step(way)));
    match onward().find(|&way| is_hot(hero.tile) || !is_hot(hero.tile.step(way))) {
        Some(way) => Input::Walk(way),
        None if onward().next().is_some() => Input::Wait,
        // A sleeping boss is in the way, or the target is underfoot and has to be stepped on afresh.
        None => pick(&Direction::ALL, random).map_or(Input::Wait, Input::Walk),
    }
}
