//! Anytime look-ahead over a value that is learned for the story beforehand.

mod board;
mod episode;
mod expand;
mod groups;
mod layout;
mod policy;
mod preparation;
mod situation;
mod train;
mod tree;
mod variety;

use std::sync::Arc;

use expand::Tools;
use layout::Layout;
pub use policy::{Check, Method, Policy, PolicyError};
pub use preparation::{Effort, Preparation};
use tree::Tree;
use variety::Mixer;

use super::{Outlook, Strategy, StrategyKind, Turn, Verdict, least};
use crate::budget::{Budget, Meter};
use crate::drama::players::PlayerModel;
use crate::drama::{Move, Story};
use crate::random::stream;

/// The outcomes that a search tree holds unless told otherwise: a few milliseconds of thought, in about 1 MB.
const USUAL_TREE_SIZE: usize = 32_000;

/// Searches the likeliest futures first, and judges the rest of the story by a [`Policy`]. It has a move after one
/// step, can stop after any step and go on later, and allocates only on its first.
pub struct Lookahead {
    learned: Arc<Learned>,
    method: Method,
    /// The loss, in faults, that is worth one nat of surprise in the next plot point.
    temperature: f32,
    tree_size: usize,
    scratch: Option<Box<(Tree, Mixer)>>,
}

struct Learned {
    layout: Arc<Layout>,
    weights: Vec<f32>,
    fingerprint: u64,
    id: u64,
}

impl Clone for Lookahead {
    /// The tree stays behind, so that a new playthrough is cheap.
    fn clone(&self) -> Self {
        Self { learned: self.learned.clone(), scratch: None, ..*self }
    }
}

impl Lookahead {
    /// Plays `policy`, which must have been prepared for this story and this player model.
    pub fn new(story: &Story, player: &dyn PlayerModel, policy: &Policy) -> Result<Self, PolicyError> {
        policy.suits(story, player)?;
        let layout = Arc::new(Layout::of(story));
        if policy.weights.len() != layout.entries {
            return Err(PolicyError::Damaged);
        }
        Ok(Self::assemble(layout, policy))
    }

    fn assemble(layout: Arc<Layout>, policy: &Policy) -> Self {
        let learned = Learned { layout, weights: policy.weights(), fingerprint: policy.fingerprint, id: policy.id() };
        Self {
            learned: Arc::new(learned),
            method: policy.method,
            temperature: policy.temperature,
            tree_size: USUAL_TREE_SIZE,
            scratch: None,
        }
    }

    /// Lets the tree hold this many outcomes, at about 35 bytes each. Thinking is settled once it is full.
    pub fn with_tree_size(self, tree_size: usize) -> Self {
        Self { tree_size: tree_size.min(1 << 28), scratch: None, ..self }
    }
}

impl Strategy for Lookahead {
    fn name(&self) -> String {
        StrategyKind::Lookahead.to_string()
    }

    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict {
        if self.method == Method::Pass && turn.is_legal(Move::Pass) {
            return Verdict::settled(Move::Pass);
        }
        let (story, barred, Learned { layout, weights, .. }) = (turn.story, turn.barred, &*self.learned);
        let (tree, mixer) = &mut **self
            .scratch
            .get_or_insert_with(|| Box::new((Tree::new(story, layout, self.tree_size), Mixer::new(story))));
        let mut tools = Tools { story, layout, weights, referee: turn.referee, player: turn.player };
        if tree.is_empty() {
            tree.plant(&mut tools, turn.progress, self.temperature, barred);
            meter.count();
        }
        // Only a learned value was checked to be worth searching over.
        let is_settled = |tree: &Tree| self.method != Method::Learned || tree.is_settled();
        while !is_settled(tree) && !meter.is_out() {
            tree.grow(&mut tools, turn.progress);
            meter.count();
        }
        let choice = if self.temperature > 0.0 {
            mixer.choose(tree, self.temperature, &mut stream(turn.seed, 0))
        } else {
            least(tree.root().iter().map(|candidate| (candidate.choice, f64::from(candidate.loss))))
        };
        Verdict { choice, settled: is_settled(tree) }
    }

    fn forget(&mut self) {
        self.scratch.iter_mut().for_each(|scratch| scratch.0.clear());
    }

    /// Somewhat under a millisecond, counted as work so that it replays.
    fn usual_budget(&self) -> Budget {
        Budget::Work((6000 / self.learned.layout.points.len() as u64).clamp(8, 200))
    }

    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        let candidates = self.scratch.iter().flat_map(|scratch| scratch.0.root());
        candidates
            .map(|candidate| turn.outlook(candidate.choice, Some(f64::from(candidate.loss) * self.learned.layout.unit)))
            .collect()
    }

    fn prepared_for(&self) -> Option<u64> {
        Some(self.learned.fingerprint)
    }

    fn policy_id(&self) -> Option<u64> {
        Some(self.learned.id)
    }
}
