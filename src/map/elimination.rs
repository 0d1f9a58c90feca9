//! The order in which [`super::Walk`] takes rooms out of the map. It depends on the doors alone, so it is planned once.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::Range;

use super::Door;
use crate::ids::Id;

const MAX_STEPS: usize = 200_000_000;

/// Taking a room out joins its remaining neighbours to each other. Rooms are numbered here by their rank in the order.
#[derive(Debug)]
pub(crate) struct Elimination {
    pub rank_of_room: Vec<u32>,
    pub room_of_rank: Vec<u32>,
    first_link: Vec<u32>,
    /// For each link, the later room that it leads to. A room's links are adjacent, and ascend.
    pub later: Vec<u32>,
    /// For each room, the earlier rooms that link to it, each with that link.
    pub earlier: Vec<Vec<(u32, u32)>>,
    /// For each room, its doors to later rooms: the door, the later room, and whether it leads out and leads in.
    pub doors: Vec<Vec<(u32, u32, bool, bool)>>,
}

impl Elimination {
    pub fn plan(room_count: usize, doors: &[Door]) -> Option<Self> {
        let taken_out = take_out_fewest_neighbours_first(room_count, doors)?;
        let room_of_rank: Vec<u32> = taken_out.iter().map(|(room, _)| *room).collect();
        let mut rank_of_room = vec![0; room_count];
        for (rank, &room) in (0..).zip(&room_of_rank) {
            rank_of_room[room as usize] = rank;
        }
        let (mut first_link, mut later, mut earlier) = (vec![0], Vec::new(), vec![Vec::new(); room_count]);
        for (rank, (_, neighbours)) in (0..).zip(&taken_out) {
            for neighbour in neighbours.iter().map(|&room| rank_of_room[room as usize]).collect::<BTreeSet<_>>() {
                earlier[neighbour as usize].push((rank, later.len() as u32));
                later.push(neighbour);
            }
            first_link.push(later.len() as u32);
        }
        let mut doors_by_rank = vec![Vec::new(); room_count];
        for (index, door) in (0..).zip(doors) {
            let (from, to) = (rank_of_room[door.from.index()], rank_of_room[door.to.index()]);
            let entry = (index, from.max(to), from < to || !door.one_way, to < from || !door.one_way);
            doors_by_rank[from.min(to) as usize].push(entry);
        }
        Some(Self { rank_of_room, room_of_rank, first_link, later, earlier, doors: doors_by_rank })
    }

    #[inline]
    pub fn links(&self, rank: usize) -> Range<usize> {
        self.first_link[rank] as usize..self.first_link[rank + 1] as usize
    }

    /// The next room whose figures depend on this one's.
    #[inline]
    pub fn parent(&self, rank: usize) -> Option<usize> {
        self.links(rank).next().map(|link| self.later[link] as usize)
    }
}

/// Each room in turn, with the neighbours that it had left. Ties go to the room with the shortest chain of
/// dependants below it, which keeps the chains short that a change to one room must be carried along.
fn take_out_fewest_neighbours_first(room_count: usize, doors: &[Door]) -> Option<Vec<(u32, BTreeSet<u32>)>> {
    let mut neighbours = vec![BTreeSet::new(); room_count];
    for door in doors {
        neighbours[door.from.index()].insert(door.to.index() as u32);
        neighbours[door.to.index()].insert(door.from.index() as u32);
    }
    let mut height = vec![0_usize; room_count];
    let priority = |neighbours: &BTreeSet<u32>, height: usize| Reverse((neighbours.len().max(2), height));
    let mut queue: BinaryHeap<_> =
        (0..room_count).map(|room| (priority(&neighbours[room], 0), Reverse(room))).collect();
    let (mut order, mut is_out, mut steps) = (Vec::new(), vec![false; room_count], 0);
    while let Some((queued, Reverse(room))) = queue.pop() {
        if is_out[room] || queued != priority(&neighbours[room], height[room]) {
            continue;
        }
        is_out[room] = true;
        let around = std::mem::take(&mut neighbours[room]);
        steps += around.len().pow(2);
        // These neighbours are now all joined, so taking them out will cost at least a third of their number cubed.
        if steps.saturating_add(around.len().saturating_pow(3) / 3) > MAX_STEPS {
            return None;
        }
        for &neighbour in &around {
            let index = neighbour as usize;
            neighbours[index].remove(&(room as u32));
            neighbours[index].extend(around.iter().filter(|&&other| other != neighbour));
            height[index] = height[index].max(height[room] + 1);
            queue.push((priority(&neighbours[index], height[index]), Reverse(index)));
        }
        order.push((room as u32, around));
    }
    Some(order)
}
