//! The mediation tree: its nodes are plans, and its edges the exceptional actions that lead from one to the next.

use std::ops::Range;
use std::sync::Arc;

use super::mediator::{Playthrough, plan_after};
use super::{ActionId, Mediator, Response, Scenario, Status};

/// How a node is reached from its parent.
#[derive(Clone, Debug)]
pub struct Branch {
    /// The parent's number.
    pub parent: usize,
    /// How many steps of the parent's plan have been taken.
    pub after_steps: usize,
    /// What the player does then.
    pub action: ActionId,
    /// What the mediator makes of it.
    pub response: Response,
}

/// One plan of a [`Tree`].
#[derive(Clone, Debug)]
pub struct TreeNode {
    /// The root has none.
    pub branch: Option<Branch>,
    /// How many exceptional actions lead here.
    pub depth: usize,
    /// The children's numbers, once the node is expanded.
    pub children: Option<Range<usize>>,
    play: Playthrough,
}

impl TreeNode {
    /// Empty where the story has ended or is lost.
    pub fn plan(&self) -> &[ActionId] {
        &self.play.plan
    }

    /// How the story stands here.
    pub fn status(&self) -> Status {
        self.play.status
    }
}

/// A tree that grows only where it is asked to. The root is node 0.
#[derive(Clone)]
pub struct Tree {
    mediator: Mediator,
    nodes: Vec<TreeNode>,
}

impl Tree {
    /// A tree whose root is the mediator's present plan.
    pub fn new(mediator: &Mediator) -> Self {
        let root = TreeNode { branch: None, depth: 0, children: None, play: mediator.play.clone() };
        Self { mediator: mediator.clone(), nodes: vec![root] }
    }

    /// The story.
    pub fn scenario(&self) -> &Arc<Scenario> {
        self.mediator.scenario()
    }

    /// Every node so far. A child comes after its parent.
    pub fn nodes(&self) -> &[TreeNode] {
        &self.nodes
    }

    /// A playthrough that goes on from a node.
    pub fn mediator_at(&self, node: usize) -> Mediator {
        let mut mediator = self.mediator.clone();
        mediator.play = self.nodes[node].play.clone();
        mediator
    }

    /// Expands ahead of time, level by level down to `depth`, until there are `most_nodes`. Says whether it got that far.
    pub fn expand_to(&mut self, depth: usize, most_nodes: usize) -> bool {
        let mut node = 0;
        while node < self.nodes.len() {
            if self.nodes[node].depth < depth && self.nodes[node].children.is_none() {
                if self.nodes.len() >= most_nodes {
                    return false;
                }
                self.children(node);
            }
            node += 1;
        }
        true
    }

    /// The child that an action leads to after some steps of the node's plan. `None` if it is not exceptional there.
    pub fn child(&mut self, node: usize, after_steps: usize, action: ActionId) -> Option<usize> {
        let leads = |branch: &Branch| (branch.after_steps, branch.action) == (after_steps, action);
        self.children(node).find(|&child| self.nodes[child].branch.as_ref().is_some_and(leads))
    }

    /// The node's children, which are worked out the first time that they are asked for.
    pub fn children(&mut self, parent: usize) -> Range<usize> {
        if let Some(children) = &self.nodes[parent].children {
            return children.clone();
        }
        let (scenario, first) = (self.scenario().clone(), self.nodes.len());
        let (task, depth, mut play) = (scenario.task(), self.nodes[parent].depth + 1, self.nodes[parent].play.clone());
        for after_steps in 0..play.plan.len() {
            self.mediator.play = play.clone();
            for action in self.mediator.options() {
                if plan_after(task, &play.plan, action, &task.after(play.state(), action)).is_none()
                    && let Ok(response) = self.mediator.act(action)
                {
                    let branch = Some(Branch { parent, after_steps, action, response });
                    let play = std::mem::replace(&mut self.mediator.play, play.clone());
                    self.nodes.push(TreeNode { branch, depth, children: None, play });
                }
            }
            let step = play.plan.remove(0);
            play.record(&scenario, step, Vec::new());
        }
        self.nodes[parent].children = Some(first..self.nodes.len());
        first..self.nodes.len()
    }
}
