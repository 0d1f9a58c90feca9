//! The search for an answer to an exceptional action, one unit of work at a time so that it can span frames.

use std::ops::ControlFlow;

use super::playthrough::{Playthrough, plan_after};
use super::rewrite::{OtherPast, Rewrite};
use super::{Alibi, Kind, Link, Response, Stagehands, Status};
use crate::mediation::task::{ActionId, RuleId, State};
use crate::mediation::{Outcome, Repair, Search};

/// Where an action fires more dynamic rules than this, they are tried singly and all together, not in every set.
const MOST_RULES_COMBINED: usize = 4;
/// One other past may use this share of a revision's work, so that a hard one does not keep the rest from being tried.
const PASTS_SHARING: u64 = 8;

enum Attempt {
    Accommodation,
    Rules(Vec<RuleId>),
    Events,
    FailureMode(ActionId),
}

pub(super) struct Deliberation {
    action: ActionId,
    kind: Kind,
    broken: Vec<Link>,
    was_dead_end: bool,
    /// The last is the one in hand.
    attempts: Vec<Attempt>,
    work_left: u64,
    rewrite: Option<Rewrite>,
    past: Option<OtherPast>,
    /// What the planner may still spend on the state that it has.
    planner_work_left: u64,
}

/// How a deliberation ended: with the plan that the attempt in hand allows, or with none.
pub(super) type Verdict = Option<Vec<ActionId>>;

impl Deliberation {
    pub fn new(hands: &mut Stagehands, play: &Playthrough, action: ActionId, after: &State) -> Self {
        let (scenario, task) = (&hands.scenario, hands.scenario.task());
        let attempts_at = |repair: &Repair| match repair {
            Repair::OperatorRevision => rule_sets(task.rules_fired(play.state(), action)).map(Attempt::Rules).collect(),
            Repair::EventRevision => vec![Attempt::Events],
            Repair::FailureMode => scenario.failure_modes(action).map(Attempt::FailureMode).collect(),
        };
        let mut attempts: Vec<_> =
            [Attempt::Accommodation].into_iter().chain(hands.repairs.iter().flat_map(attempts_at)).collect();
        attempts.reverse();
        let has_plan = play.status == Status::Running;
        let mut broken = if has_plan { play.links_broken(task, after) } else { Vec::new() };
        broken.sort_by_key(|link| !hands.planner.is_lasting_harm(link.literal.negated()));
        hands.planner.begin(after, Search::Fast);
        Self {
            action,
            kind: if has_plan { Kind::Exceptional } else { Kind::Unplanned },
            broken,
            was_dead_end: false,
            attempts,
            work_left: hands.limits.search,
            rewrite: None,
            past: None,
            planner_work_left: hands.limits.search,
        }
    }

    /// One unit of work.
    pub fn step(&mut self, hands: &mut Stagehands, play: &Playthrough) -> Option<Verdict> {
        if self.work_left == 0 {
            return self.next_attempt(hands, play);
        }
        self.work_left -= 1;
        if self.planner_work_left > 0 {
            self.planner_work_left -= 1;
            match hands.planner.step()? {
                Outcome::Solved(plan) => return Some(Some(plan)),
                Outcome::Unsolvable => {
                    self.was_dead_end |= matches!(self.attempts.last(), Some(Attempt::Accommodation))
                }
                Outcome::GaveUp => {}
            }
            self.planner_work_left = 0;
            return None;
        }
        let Some(ControlFlow::Continue(past)) = self.rewrite.as_mut().map(|rewrite| rewrite.step(hands, play)) else {
            return self.next_attempt(hands, play);
        };
        let task = hands.scenario.task();
        let past = past.filter(|past| past.state != *play.state() && task.allows(&past.state, self.action))?;
        let after = task.after(&past.state, self.action);
        self.past = Some(past);
        let has_rivals = self.rewrite.as_ref().is_some_and(Rewrite::may_edit);
        let work = if has_rivals { hands.limits.revision.div_ceil(PASTS_SHARING) } else { self.work_left };
        self.try_state(hands, play, &after, work)
    }

    fn next_attempt(&mut self, hands: &mut Stagehands, play: &Playthrough) -> Option<Verdict> {
        self.attempts.pop();
        (self.rewrite, self.past, self.planner_work_left) = (None, None, 0);
        let task = hands.scenario.task();
        let (rules, may_edit) = match self.attempts.last() {
            None | Some(Attempt::Accommodation) => return Some(None),
            Some(&Attempt::FailureMode(mode)) => {
                self.work_left = hands.limits.search;
                return self.try_state(hands, play, &task.after(play.state(), mode), self.work_left);
            }
            Some(Attempt::Events) => (&[][..], true),
            // A rule that has fired before can only go if the past makes sense without it.
            Some(Attempt::Rules(rules)) => {
                let has_fired = play.rules_fired(task, |_| true).iter().any(|rule| rules.contains(rule));
                (&rules[..], has_fired && hands.repairs.contains(&Repair::EventRevision))
            }
        };
        self.work_left = play.history.len() as u64 + if may_edit { hands.limits.revision } else { hands.limits.search };
        self.rewrite = Some(Rewrite::new(hands, play, rules, may_edit));
        None
    }

    /// Keeps the plan if it works from `after`, and otherwise sets the planner to find another.
    fn try_state(&mut self, hands: &mut Stagehands, play: &Playthrough, after: &State, work: u64) -> Option<Verdict> {
        if let Some((_, plan)) = plan_after(hands.scenario.task(), &play.plan, self.action, after) {
            return Some(Some(plan));
        }
        hands.planner.begin_again(after, Search::Fast);
        self.planner_work_left = work;
        None
    }

    /// Puts the verdict in force, and carries out the action.
    pub fn conclude(mut self, hands: &Stagehands, play: &mut Playthrough, verdict: Verdict) -> Response {
        let (scenario, before) = (&hands.scenario, play.state().clone());
        let adopted = self.rewrite.zip(self.past).map(|(rewrite, past)| rewrite.adopt(hands, &past, play));
        let (undone, added) = adopted.unwrap_or_default();
        let repair = match self.attempts.pop() {
            None | Some(Attempt::Accommodation) => None,
            Some(Attempt::Rules(rules)) => Some((Repair::OperatorRevision, rules, None)),
            Some(Attempt::Events) => Some((Repair::EventRevision, Vec::new(), None)),
            Some(Attempt::FailureMode(mode)) => Some((Repair::FailureMode, Vec::new(), Some(mode))),
        };
        let alibi = repair.map(|(repair, rules, failure_mode)| Alibi { repair, rules, undone, added, failure_mode });
        play.interventions.extend(alibi.as_ref().map(|alibi| alibi.repair));
        let mut revised = play.state().changes_since(&before);
        revised.retain(|change| scenario.task().rule_of(change.fact()).is_none());
        let carried_out = alibi.as_ref().and_then(|alibi| alibi.failure_mode).unwrap_or(self.action);
        let event = play.record(scenario, carried_out, Vec::new());
        match verdict {
            Some(plan) => play.follow(plan),
            None => play.abandon_plan(self.was_dead_end),
        }
        let Self { kind, broken, was_dead_end, .. } = self;
        Response { kind, broken, alibi, was_dead_end, event, revised, status: play.status }
    }
}

/// The smallest first.
fn rule_sets(rules: Vec<RuleId>) -> impl Iterator<Item = Vec<RuleId>> {
    let subset =
        |bits: u32| rules.iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|(&rule, _)| rule).collect();
    let mut sets: Vec<Vec<_>> = match rules.len() {
        count @ ..=MOST_RULES_COMBINED => (1..1 << count).map(subset).collect(),
        _ => rules.iter().map(|&rule| vec![rule]).chain([rules.clone()]).collect(),
    };
    sets.sort_by_key(Vec::len);
    sets.into_iter()
}
