//! The cheapest few of many routes.

use std::collections::BinaryHeap;

use crate::brainstorm::MOST_CONCEPTS;
use crate::brainstorm::cost::Cost;
use crate::brainstorm::vocabulary::Concept;

/// The order of the fields is the order of results.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    pub cost: Cost,
    length: usize,
    concepts: [Concept; MOST_CONCEPTS],
}

impl Route {
    /// `is_reversed` says that `walked` begins at the goal.
    #[inline]
    pub fn new<const N: usize>(cost: Cost, mut walked: [Concept; N], is_reversed: bool) -> Self {
        if is_reversed {
            walked.reverse();
        }
        let mut concepts = [0; MOST_CONCEPTS];
        concepts[..N].copy_from_slice(&walked);
        Self { cost, length: N, concepts }
    }

    pub fn concepts(&self) -> &[Concept] {
        &self.concepts[..self.length]
    }
}

pub(super) struct Best {
    pub limit: usize,
    worst_first: BinaryHeap<Route>,
    bound: Cost,
}

impl Best {
    pub fn new(limit: usize) -> Self {
        Self { limit, worst_first: BinaryHeap::new(), bound: Cost::MAX }
    }

    /// A route that costs more cannot be among the best.
    #[inline]
    pub fn bound(&self) -> Cost {
        self.bound
    }

    #[inline]
    pub fn offer(&mut self, route: Route) {
        if route.cost > self.bound {
            return;
        }
        if self.worst_first.len() < self.limit {
            self.worst_first.push(route);
        } else if let Some(mut worst) = self.worst_first.peek_mut().filter(|worst| route < **worst) {
            *worst = route;
        }
        if let Some(worst) = self.worst_first.peek().filter(|_| self.worst_first.len() == self.limit) {
            self.bound = worst.cost;
        }
    }

    pub fn into_sorted(self) -> Vec<Route> {
        self.worst_first.into_sorted_vec()
    }
}
