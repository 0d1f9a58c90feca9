//! Other pasts that the player could not tell from the real one, those with the fewest changes first.
//!
//! Every observed event stays, with the same effects and the same things in sight after it. Unseen events may be left
//! out, and the characters may have done other things unseen.

use std::ops::ControlFlow;

use super::Stagehands;
use super::playthrough::Playthrough;
use crate::mediation::rows::Rows;
use crate::mediation::senses::View;
use crate::mediation::task::{ActionId, Literal, RuleId, State};

#[derive(Clone, Copy)]
enum Step {
    Start,
    Keep,
    Drop,
    Add(ActionId),
}

/// A step, and the node that it is taken from.
type Edge = (u32, Step);

pub(super) struct Rewrite {
    /// All the rules that the new past lacks.
    removed: Vec<RuleId>,
    may_edit: bool,
    /// What was in sight before each moment, and after the last.
    views: Vec<View>,
    outcomes: Vec<Vec<Literal>>,
    /// A state's words, and then how many moments of the real past are behind it.
    nodes: Rows<u64>,
    edges: Vec<Edge>,
    /// As a stack, so that the latest change is tried first: it has the fewest observations to fit.
    due: Vec<Edge>,
    with_one_more_edit: Vec<Edge>,
    allowed: Vec<ActionId>,
}

/// The end of a past that fits all that was observed.
pub(super) struct OtherPast {
    node: u32,
    pub state: State,
}

impl Rewrite {
    pub fn new(hands: &Stagehands, real: &Playthrough, rules: &[RuleId], may_edit: bool) -> Self {
        let (senses, task, moments) = (&hands.scenario.senses, hands.scenario.task(), real.history.len());
        let outcome = |at: usize| senses.outcome(task, real.state_before(at), real.history[at].action);
        Self {
            removed: [&real.removed, rules].concat(),
            may_edit,
            views: (0..=moments).map(|at| senses.view(real.state_before(at))).collect(),
            outcomes: (0..moments).map(outcome).collect(),
            nodes: Rows::default(),
            edges: Vec::new(),
            due: vec![(0, Step::Start)],
            with_one_more_edit: Vec::new(),
            allowed: Vec::new(),
        }
    }

    pub fn may_edit(&self) -> bool {
        self.may_edit
    }

    /// One unit of work. It breaks when there are no more pasts.
    pub fn step(&mut self, hands: &Stagehands, real: &Playthrough) -> ControlFlow<(), Option<OtherPast>> {
        if self.due.is_empty() {
            std::mem::swap(&mut self.due, &mut self.with_one_more_edit);
        }
        let Some(edge) = self.due.pop() else { return ControlFlow::Break(()) };
        ControlFlow::Continue(
            self.follow(hands, real, edge).and_then(|(state, at)| self.visit(hands, real, edge, state, at)),
        )
    }

    fn follow(&self, hands: &Stagehands, real: &Playthrough, (node, step): Edge) -> Option<(State, usize)> {
        let (senses, task) = (&hands.scenario.senses, hands.scenario.task());
        if let Step::Start = step {
            return Some((task.start_without(&self.removed), 0));
        }
        let (&at, words) = self.nodes.get(node).split_last()?;
        let (before, at) = (State::from_words(words), at as usize);
        match step {
            Step::Add(action) => {
                let after = task.after(&before, action);
                (!self.views[at].tells_apart(&before, &after)).then_some((after, at))
            }
            Step::Keep => {
                let moment = &real.history[at];
                let after = task.allows(&before, moment.action).then(|| task.after(&before, moment.action))?;
                let fits = !self.views[at + 1].tells_apart(&after, &moment.after)
                    && moment.told.iter().all(|&watched| task.watched[watched].holds(&after))
                    && (!moment.seen || senses.outcome(task, &before, moment.action) == self.outcomes[at]);
                fits.then_some((after, at + 1))
            }
            Step::Drop | Step::Start => Some((before, at + 1)),
        }
    }

    fn visit(
        &mut self,
        hands: &Stagehands,
        real: &Playthrough,
        edge: Edge,
        state: State,
        at: usize,
    ) -> Option<OtherPast> {
        let (scenario, task) = (&hands.scenario, hands.scenario.task());
        let mut row = smallvec::SmallVec::<[u64; 8]>::from_slice(state.words());
        row.push(at as u64);
        // Had the goal held, the story would have ended there.
        let (node, true) = Some(row).filter(|_| !task.is_goal(&state)).map(|row| self.nodes.insert(&row))? else {
            return None;
        };
        self.edges.push(edge);
        let moment = real.history.get(at);
        let is_loose = moment.is_some_and(|moment| !moment.seen && moment.told.is_empty());
        if self.may_edit && is_loose {
            self.with_one_more_edit.push((node, Step::Drop));
        } else if self.may_edit {
            hands.character_moves.find(task, &state, &mut self.allowed);
            let is_unseen = |&&action: &&ActionId| !scenario.notices(&self.views[at], action);
            self.with_one_more_edit
                .extend(self.allowed.iter().filter(is_unseen).map(|&action| (node, Step::Add(action))));
        }
        self.due.extend(moment.map(|_| (node, Step::Keep)));
        moment.is_none().then_some(OtherPast { node, state })
    }

    /// Makes `past` the real one. Gives the events that are undone, and those that are added.
    pub fn adopt(self, hands: &Stagehands, past: &OtherPast, play: &mut Playthrough) -> (Vec<ActionId>, Vec<ActionId>) {
        let earlier = |&(node, step): &Edge| (!matches!(step, Step::Start)).then(|| self.edges[node as usize]);
        let edges: Vec<_> = std::iter::successors(Some(self.edges[past.node as usize]), earlier).collect();
        let (mut real, mut undone, mut added) = (std::mem::take(&mut play.history).into_iter(), Vec::new(), Vec::new());
        (play.start, play.removed) = (hands.scenario.task().start_without(&self.removed), self.removed);
        for (_, step) in edges.into_iter().rev() {
            match step {
                Step::Start => {}
                Step::Keep => _ = real.next().map(|moment| play.record(&hands.scenario, moment.action, moment.told)),
                Step::Drop => undone.extend(real.next().map(|moment| moment.action)),
                Step::Add(action) => added.push(play.record(&hands.scenario, action, Vec::new()).action),
            }
        }
        (undone, added)
    }
}
