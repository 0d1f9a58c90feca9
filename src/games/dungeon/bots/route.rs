//! Ways from room to room, as far as the player's own map shows them.

use hashbrown::HashSet;
use rand::seq::SliceRandom;

use crate::games::dungeon::{Tile, View};
use crate::map::RoomId;
use crate::random::Random;

/// The rooms to which the way is known, nearest first, each with its distance and the first door to take.
pub(super) struct Routes {
    reached: Vec<(RoomId, u32, Tile)>,
    /// Those of them that have not been entered.
    unexplored: Vec<(RoomId, u32, Tile)>,
    behind_shut_doors: Vec<RoomId>,
}

impl Routes {
    pub fn survey(view: View, random: &mut Random) -> Self {
        let (mut reached, mut behind_shut_doors) = (Vec::new(), Vec::new());
        let mut met: HashSet<RoomId> = HashSet::from([view.room()]);
        let mut expand = |reached: &mut Vec<_>, room, doors: u32, first_door: Option<Tile>| {
            for (gate, is_open) in view.gates(room) {
                if !is_open {
                    behind_shut_doors.extend(gate.leads_out.then_some(gate.to));
                } else if met.insert(gate.to) {
                    reached.push((gate.to, doors + 1, first_door.unwrap_or(gate.tile)));
                }
            }
        };
        expand(&mut reached, view.room(), 0, None);
        // Between ways that are equally short, chance decides.
        reached.shuffle(random);
        let mut next = 0;
        while let Some(&(room, doors, first_door)) = reached.get(next) {
            expand(&mut reached, room, doors, Some(first_door));
            next += 1;
        }
        let unexplored = reached.iter().copied().filter(|&(room, ..)| !view.has_visited(room)).collect();
        Self { reached, unexplored, behind_shut_doors }
    }

    pub fn to_unexplored(&self) -> Option<Tile> {
        self.unexplored.first().map(|&(.., door)| door)
    }

    /// The doors that it seems to take to reach `goal`, and the first. Where the way is not known, it leads to the
    /// unexplored room that looks best placed.
    pub fn towards(&self, view: View, goal: RoomId) -> Option<(u32, Tile)> {
        if let Some(&(_, doors, door)) = self.reached.iter().find(|&&(room, ..)| room == goal) {
            return Some((doors, door));
        }
        let guesses =
            self.unexplored.iter().map(|&(room, doors, door)| (doors + 2 * as_the_crow_flies(view, room, goal), door));
        guesses.min_by_key(|&(doors, _)| doors).filter(|_| !self.behind_shut_doors.contains(&goal))
    }
}

pub(super) fn as_the_crow_flies(view: View, from: RoomId, to: RoomId) -> u32 {
    let (from, to) = (view.position(from), view.position(to));
    from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
}
