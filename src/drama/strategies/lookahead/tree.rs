//! Best-first search over the learned value. It can stop after any step, and go on later.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::expand::{Breadth, Candidate, Expander, Forecasts, Outcome, Tools};
use super::layout::Layout;
use crate::drama::{Move, Progress, Story};
use crate::ids::Id;

const ROOT: Breadth = Breadth { actions: 8, margin: 1.0 };
const INNER: Breadth = Breadth { actions: 2, margin: 1.0 };
/// About how many faults an unexamined move's value may be out by.
const DOUBT: f32 = 0.7;

pub(super) struct Tree {
    expander: Expander,
    forecasts: Forecasts,
    /// Each node's candidates; the root is first.
    nodes: Vec<Range<u32>>,
    steps: usize,
    /// The outcomes that it may hold before its last step.
    size: usize,
    position: Progress,
    /// The candidate and the outcome at each turn of the way down.
    way: Vec<(usize, usize)>,
}

impl Tree {
    pub fn new(story: &Story, layout: &Layout, size: usize) -> Self {
        let forecasts = Forecasts {
            candidates: Vec::with_capacity(size / 2 + 2 * (ROOT.actions + 1)),
            outcomes: Vec::with_capacity(size + (ROOT.actions + 1) * story.points().len()),
        };
        Self {
            expander: Expander::new(story, layout),
            forecasts,
            nodes: Vec::with_capacity(size / 8 + 2),
            size,
            steps: 0,
            position: Progress::start(story),
            way: Vec::with_capacity(story.points().len()),
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.forecasts.clear();
        self.steps = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Whether more steps could not change the choice, or would not fit.
    pub fn is_settled(&self) -> bool {
        let is_full = self.forecasts.outcomes.len() >= self.size
            || self.forecasts.candidates.len() >= self.size / 2
            || self.steps >= self.size / 8;
        self.root().len() <= 1 || is_full
    }

    pub fn root(&self) -> &[Candidate] {
        &self.forecasts.candidates[..self.nodes.first().map_or(0, |root| root.end as usize)]
    }

    pub fn outcomes(&self, candidate: &Candidate) -> &[Outcome] {
        &self.forecasts.outcomes[span(&candidate.outcomes)]
    }

    /// Examines the first position. The higher the temperature, the worse a move may look and still be kept.
    pub fn plant(&mut self, tools: &mut Tools, root: &Progress, temperature: f32, barred: &FixedBitSet) {
        self.position.clone_from(root);
        let is_barred = |choice: Move| choice.action().is_some_and(|action| barred.contains(action.index()));
        self.add_node(tools, Breadth { margin: ROOT.margin + 3.0 * temperature, ..ROOT }, |choice| {
            if is_barred(choice) { f32::INFINITY } else { 0.0 }
        });
    }

    /// Examines one more position.
    pub fn grow(&mut self, tools: &mut Tools, root: &Progress) {
        self.steps += 1;
        self.position.clone_from(root);
        self.way.clear();

        let mut node = 0;
        while let Some((candidate, outcome)) = self.most_promising(node) {
            self.way.push((candidate, outcome));
            if let Move::Act(action) = self.forecasts.candidates[candidate].choice {
                self.position.enact(tools.story, action);
            }
            self.position.happen(tools.story, self.forecasts.outcomes[outcome].point);
            if self.position.has_ended() {
                break;
            }
            node = self.forecasts.outcomes[outcome].node as usize;
            if node == 0 {
                self.forecasts.outcomes[outcome].node = self.nodes.len() as u32;
                self.add_node(tools, INNER, |_| 0.0);
                break;
            }
        }
        self.back_up(tools.dead_end_loss());
    }

    fn add_node(&mut self, tools: &mut Tools, breadth: Breadth, bias: impl FnMut(Move) -> f32) {
        let first = self.forecasts.candidates.len() as u32;
        self.expander.look_at(tools, &self.position, |_, _| {});
        self.expander.expand(tools, &self.position, breadth, bias, &mut self.forecasts);
        self.nodes.push(first..self.forecasts.candidates.len() as u32);
    }

    /// The move that could most plausibly be the best, and its outcome that has had the least of its share of visits.
    fn most_promising(&self, node: usize) -> Option<(usize, usize)> {
        let Forecasts { candidates, outcomes } = &self.forecasts;
        let visits: u32 = candidates[span(&self.nodes[node])].iter().map(|candidate| candidate.visits).sum();
        let doubt = DOUBT * (visits as f32 + 1.0).sqrt().sqrt();
        let hope = |index: &usize| candidates[*index].loss - doubt / (candidates[*index].visits as f32 + 1.0).sqrt();
        let candidate = span(&self.nodes[node]).min_by(|a, b| hope(a).total_cmp(&hope(b)))?;
        let claim = |index: &usize| outcomes[*index].chance / (outcomes[*index].visits as f32 + 0.5);
        Some((candidate, span(&candidates[candidate].outcomes).max_by(|a, b| claim(a).total_cmp(&claim(b)))?))
    }

    fn back_up(&mut self, dead_end: f32) {
        let Forecasts { candidates, outcomes } = &mut self.forecasts;
        for &(candidate, outcome) in self.way.iter().rev() {
            let outcome = &mut outcomes[outcome];
            outcome.visits += 1;
            if outcome.node != 0 {
                let replies = candidates[span(&self.nodes[outcome.node as usize])].iter().map(|reply| reply.loss);
                outcome.loss_later = replies.reduce(f32::min).unwrap_or(dead_end);
            }
            let candidate = &mut candidates[candidate];
            let losses = outcomes[span(&candidate.outcomes)]
                .iter()
                .map(|outcome| outcome.chance * (outcome.loss_now + outcome.loss_later));
            candidate.loss = candidate.cost + losses.sum::<f32>();
            candidate.visits += 1;
        }
    }
}

pub(super) fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
