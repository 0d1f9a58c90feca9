//! Regions gathered into named rooms, of which those that the player can reach make the map.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use pathfinding::prelude::bfs_reach;

use super::regions::Regions;
use super::world::{Area, World};
use super::{Options, grid};
use crate::ids::UnknownName;
use crate::map::MAX_ROOMS;

#[derive(Clone)]
pub(super) struct Room {
    pub name: String,
    /// The number of its world and its area there, if the editor places it.
    pub place: Option<(usize, Area)>,
}

pub(super) struct Door {
    pub from: usize,
    pub to: usize,
    pub one_way: bool,
    pub lock: Option<String>,
}

/// All that the map file says.
pub(super) struct Plan {
    pub rooms: Vec<Room>,
    pub positions: Vec<(i32, i32)>,
    pub doors: Vec<Door>,
    pub start: usize,
    pub left_out: Vec<String>,
    /// Levels that touch, with no way between.
    pub walled_off: Vec<[String; 2]>,
    /// Levels touch, and none of them has a wall to tell whether a way leads across.
    pub is_guesswork: bool,
}

impl Plan {
    pub fn of(world: &World, options: &Options) -> Result<Self, String> {
        let regions = Regions::of(world);
        let (rooms, room_of) = gather(world, &regions, options.split)?;
        let mut ways = BTreeMap::new();
        for way in regions.ways.iter().filter(|way| room_of[way.from] != room_of[way.to]) {
            // One unlocked way between two rooms makes any lock beside it no obstacle.
            let lock = ways.entry((room_of[way.from], room_of[way.to])).or_insert(way.lock);
            *lock = lock.and(way.lock);
        }
        let exits = |&room: &usize| ways.range((room, 0)..(room + 1, 0)).map(|(&(_, to), _)| to);
        let start = match &options.start {
            Some(name) => rooms.iter().position(|room| room.name == *name).ok_or_else(|| {
                format!(
                    "cannot start there: {}",
                    UnknownName::among("room", name, rooms.iter().map(|room| room.name.as_str()))
                )
            })?,
            None if world.starts.is_empty() => widest_start(0..rooms.len(), exits)?,
            None => widest_start(world.starts.iter().map(|&spot| room_of[regions.at(spot)]), exits)?,
        };

        let mut kept: Vec<usize> = bfs_reach(start, exits).collect();
        kept.sort_unstable();
        let renumbered = |room: usize| kept.binary_search(&room).ok();
        let door = |(&(from, to), &lock): (&(usize, usize), &Option<&str>)| {
            let back = ways.get(&(to, from));
            let lock = lock.or(back.copied().flatten()).map(str::to_owned);
            let door = Door { from: renumbered(from)?, to: renumbered(to)?, one_way: back.is_none(), lock };
            (door.one_way || from < to).then_some(door)
        };
        let doors: Vec<_> = ways.iter().filter_map(door).collect();
        let left_out = (0..rooms.len()).filter(|&room| renumbered(room).is_none());
        let left_out = left_out.map(|room| rooms[room].name.clone()).collect();
        let (rooms, start): (Vec<_>, _) =
            (kept.iter().map(|&room| rooms[room].clone()).collect(), renumbered(start).unwrap_or(0));
        let positions = grid::positions(&rooms, &doors, start);
        let is_guesswork =
            !regions.touching.is_empty() && world.levels.iter().all(|level| level.floor.solid.is_clear());
        Ok(Self { rooms, positions, doors, start, left_out, walled_off: walled_off(world, &regions), is_guesswork })
    }
}

/// The rooms, and the room of each region.
fn gather(world: &World, regions: &Regions, split: bool) -> Result<(Vec<Room>, Vec<usize>), String> {
    let (mut rooms, mut room_of, mut names) = (Vec::new(), Vec::new(), Namer::default());
    for (number, level) in world.levels.iter().enumerate() {
        let place = |area: Area| level.placing.map(|placing| (placing.world, area.moved(placing.origin)));
        let own = regions.of_level[number].clone();
        let is_room = |&region: &usize| split && regions.all[region].inhabited && regions.all[region].gate.is_none();
        let parts: Vec<_> = own.clone().filter(is_room).collect();
        room_of.resize(own.end, rooms.len());
        if parts.len() < 2 {
            rooms.push(Room { name: names.unique(level.name.clone()), place: place(level.floor.area) });
            continue;
        }
        for (count, region) in (1..).zip(parts) {
            room_of[region] = rooms.len();
            let name = names.unique(format!("{}.{count}", level.name));
            rooms.push(Room { name, place: place(regions.all[region].area) });
        }
    }
    // A doorway is no room: it joins one of those that it opens on, and gates in a row follow the first.
    let is_doorway = |region: usize| regions.all[region].gate.is_some();
    let mut settled = HashSet::new();
    for _ in 0..2 {
        for way in regions.ways.iter().filter(|way| regions.all[way.from].level == regions.all[way.to].level) {
            if is_doorway(way.from) && (!is_doorway(way.to) || settled.contains(&way.to)) && settled.insert(way.from) {
                room_of[way.from] = room_of[way.to];
            }
        }
    }
    if rooms.len() > MAX_ROOMS {
        return Err(format!("{} rooms are more than the limit of {MAX_ROOMS}", rooms.len()));
    }
    Ok((rooms, room_of))
}

/// The first of the candidates from which most rooms can be reached.
fn widest_start<Exits: Iterator<Item = usize>>(
    candidates: impl Iterator<Item = usize>,
    exits: impl Fn(&usize) -> Exits,
) -> Result<usize, String> {
    let (mut best, mut seen) = (None, HashSet::new());
    for candidate in candidates {
        // What an earlier candidate reaches can reach no more than it does.
        if !seen.contains(&candidate) {
            let reached: Vec<_> = bfs_reach(candidate, &exits).collect();
            best = best.filter(|&(_, most)| most >= reached.len()).or(Some((candidate, reached.len())));
            seen.extend(reached);
        }
    }
    best.map(|(room, _)| room).ok_or_else(|| "there are no levels or maps here".to_owned())
}

fn walled_off(world: &World, regions: &Regions) -> Vec<[String; 2]> {
    let level = |region: usize| regions.all[region].level;
    let joined: HashSet<_> = regions.ways.iter().map(|way| (level(way.from), level(way.to))).collect();
    let apart = regions
        .touching
        .iter()
        .filter(|&&(one, other)| !joined.contains(&(one, other)) && !joined.contains(&(other, one)));
    apart.map(|&(one, other)| [one, other].map(|level| world.levels[level].name.clone())).collect()
}

/// By name: how often it has been asked for.
#[derive(Default)]
struct Namer(HashMap<String, usize>);

impl Namer {
    fn unique(&mut self, mut name: String) -> String {
        if name.trim().is_empty() {
            name = "room".to_owned();
        }
        loop {
            match *self.0.entry_ref(&name).and_modify(|count| *count += 1).or_insert(1) {
                1 => return name,
                count => name = format!("{name}_{count}"),
            }
        }
    }
}
