//! The cost of reaching each node of the relaxation from a state.

use super::buckets::Buckets;
use super::relaxation::{Relaxation, Tally};
use crate::mediation::task::State;

pub(super) const UNREACHED: u32 = u32::MAX;
/// Summed costs can double at each step, and past this they no longer guide anything.
const MAX_SUM: u32 = 1 << 13;

#[derive(Default)]
pub(super) struct Exploration {
    pub costs: Vec<u32>,
    /// When costs are summed, the cheapest step to each node. Otherwise, the dearest need of each step.
    pub reasons: Vec<u32>,
    pub tallies: Vec<Tally>,
    queue: Buckets<u32>,
}

impl Exploration {
    /// A step costs its entry in `tallies` plus the sum of its needs, or else the dearest of them. Gives the goal's cost.
    #[inline]
    pub fn run<const SUMS: bool>(&mut self, graph: &Relaxation, tallies: &[Tally], state: &State) -> u32 {
        self.costs.clear();
        self.costs.resize(graph.users.len(), UNREACHED);
        self.reasons.resize(graph.users.len().max(graph.steps.len()), 0);
        self.tallies.clear();
        self.tallies.extend_from_slice(tallies);
        let (costs, reasons, tallies, queue) =
            (&mut self.costs[..], &mut self.reasons[..], &mut self.tallies[..], &mut self.queue);
        queue.clear();
        graph.each_true_node(state, |node| {
            costs[node as usize] = 0;
            if SUMS {
                reasons[node as usize] = UNREACHED;
            }
            queue.push(0, node);
        });
        while let Some((cost, node)) = queue.pop() {
            if costs[node as usize] < cost {
                continue;
            } else if SUMS && node == graph.goal {
                break;
            }
            for &step in &graph.users[node as usize] {
                let tally = &mut tallies[step as usize];
                tally.unmet -= 1;
                tally.cost = tally.cost.saturating_add(if SUMS { cost } else { 0 });
                if tally.unmet > 0 {
                    continue;
                }
                let total = if SUMS { tally.cost.min(MAX_SUM) } else { tally.cost + cost };
                if !SUMS {
                    reasons[step as usize] = node;
                }
                for &given in graph.gives(step) {
                    if total < costs[given as usize] {
                        costs[given as usize] = total;
                        if SUMS {
                            reasons[given as usize] = step;
                        }
                        queue.push(total, given);
                    }
                }
            }
        }
        costs[graph.goal as usize]
    }
}
