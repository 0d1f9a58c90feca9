//! Plans are valid, optimal ones are shortest, and "unsolvable" is true, as judged by a validator of the tests' own.

mod pddl_common;

use std::sync::Arc;

use pddl_common::random_story::random_story;
use pddl_common::validator::Validator;
use pddl_common::*;
use storyhelm::Budget;
use storyhelm::budget::Meter;
use storyhelm::mediation::{Outcome, Planner, Search};

/// The shortest plan in a domain with these sections, among the objects `a`, `b` and `c`.
fn shortest(sections: &str, initial: &str, goal: &str) -> Option<Vec<String>> {
    let domain = format!("(define (domain d) {sections})");
    let problem = format!("(define (problem p) (:domain d) (:objects a b c) (:init {initial}) (:goal {goal}))");
    let [fast, optimal] = [Search::Fast, Search::Optimal].map(|search| solve(&domain, &problem, search));
    assert_eq!(fast.is_some(), optimal.is_some());
    optimal
}

#[test]
fn deletes_apply_before_adds() {
    let stay = "(:action stay :effect (and (here) (not (here)) (rested)))";
    assert_eq!(shortest(stay, "(here)", "(and (here) (rested))").unwrap(), ["(stay)"]);
    let flicker = "(:action flicker :effect (and (when (lit) (lit)) (not (lit))))";
    assert_eq!(shortest(flicker, "(lit)", "(not (lit))"), None);
}

#[test]
fn conditional_effects_all_look_at_the_state_before() {
    let toggle = "(:action toggle :effect (and (when (on) (not (on))) (when (not (on)) (on))))";
    assert_eq!(shortest(toggle, "(on)", "(not (on))").unwrap(), ["(toggle)"]);
}

#[test]
fn equality_is_enforced() {
    let greet = "(:action greet :parameters (?x ?y) :precondition (not (= ?x ?y)) :effect (greeted ?x ?y))";
    assert_eq!(shortest(greet, "", "(greeted a a)"), None);
    assert_eq!(shortest(greet, "", "(greeted a b)").unwrap(), ["(greet a b)"]);
    assert_eq!(shortest(&greet.replace("(not (= ?x ?y))", "(= ?x ?y)"), "", "(greeted a b)"), None);
}

#[test]
fn derived_predicates_may_recur_and_be_negated() {
    let sections = "(:derived (cut-off ?x) (not (joined a ?x)))
        (:derived (joined ?x ?y) (or (road ?x ?y) (exists (?z) (and (road ?x ?z) (joined ?z ?y)))))
        (:action block :parameters (?x ?y) :precondition (road ?x ?y) :effect (not (road ?x ?y)))";
    let plan = shortest(sections, "(road a b) (road b c) (road c b)", "(and (cut-off c) (joined a b))");
    assert_eq!(plan.unwrap(), ["(block b c)"]);
}

#[test]
fn an_axiom_defines_a_predicate_or_updates_one() {
    let actions = "(:action lift :effect (holding)) (:action drop :precondition (holding) :effect (not (holding)))";
    let goal = "(and (strong) (not (holding)))";
    assert_eq!(shortest(&format!("{actions} (:axiom :context (holding) :implies (strong))"), "", goal), None);
    let lasting = format!("{actions} (:axiom :context (and (holding) (not (strong))) :implies (strong))");
    assert_eq!(shortest(&lasting, "", goal).unwrap(), ["(lift)", "(drop)"]);
}

#[test]
fn a_quantifier_in_a_when_leaves_the_forall_within_it_alone() {
    let alarm = "(:action shout :effect (when (exists (?x) (awake ?x)) (forall (?y) (when (near ?y) (awake ?y)))))";
    assert!(shortest(alarm, "(awake a) (near c)", "(and (awake c) (not (awake b)))").is_some());
}

#[test]
fn a_dead_end_that_the_relaxation_misses_is_proved_and_a_small_budget_is_not_a_proof() {
    let domain =
        "(define (domain d) (:action spend :parameters (?x) :precondition (coin) :effect (and (not (coin)) (own ?x))))";
    let problem = "(define (problem p) (:objects a b) (:init (coin)) (:goal (and (own a) (own b))))";
    let task = Arc::new(read(domain, problem).unwrap().0);
    for search in [Search::Fast, Search::Optimal] {
        let mut planner = Planner::new(task.clone());
        assert_eq!(planner.plan(&task.start(), search, Budget::Work(1)), Outcome::GaveUp);
        assert_eq!(planner.think(&mut Meter::new(Budget::Unlimited)), Outcome::Unsolvable);
    }
}

#[test]
fn a_search_spread_over_frames_finds_the_same_plan() {
    for (search, (domain, problem)) in [(Search::Fast, large::crates(12, 1)), (Search::Optimal, large::crates(5, 1))] {
        let task = Arc::new(read(domain, problem).unwrap().0);
        let mut planner = Planner::new(task.clone());
        let whole = planner.plan(&task.start(), search, Budget::Unlimited);
        planner.begin(&task.start(), search);
        let frames = std::iter::repeat_with(|| planner.think(&mut Meter::new(Budget::Work(3))));
        let (frame, sliced) = frames.enumerate().find(|(_, outcome)| *outcome != Outcome::GaveUp).unwrap();
        assert!(frame > 2);
        assert_eq!(sliced, whole);
    }
}

#[test]
fn random_problems_agree_with_brute_force() {
    let (mut solved, mut unsolvable) = (0, 0);
    for seed in 0..250 {
        let story = random_story(seed);
        let validator = Validator::new(&story.domain, &story.problem);
        let [fast, optimal] =
            [Search::Fast, Search::Optimal].map(|search| solve(&story.domain, &story.problem, search));
        assert!(fast.iter().chain(&optimal).all(|plan| validator.accepts(plan)), "seed {seed}");
        assert_eq!(fast.is_some(), optimal.is_some(), "seed {seed}");
        if let Some(length) = validator.shortest(validator.start(), 150) {
            assert_eq!(optimal.map(|plan| plan.len()), length, "seed {seed}");
            *(if length.is_some() { &mut solved } else { &mut unsolvable }) += 1;
        }
    }
    assert!(solved > 50 && unsolvable > 20, "{solved} solved, {unsolvable} unsolvable");
}

#[test]
fn large_problems_get_valid_plans() {
    for (domain, problem) in [large::errands(9, 4, 12, 1), large::coach(20, 30, 1), large::crates(20, 1)] {
        let (mut plan, validator) =
            (solve(&domain, &problem, Search::Fast).unwrap(), Validator::new(&domain, &problem));
        assert!(validator.accepts(&plan));
        plan.pop();
        assert!(!validator.accepts(&plan));
    }
}

#[test]
#[ignore = "reads the folder that STORYHELM_OUTSIDE names"]
fn other_peoples_problems_have_the_expected_answers() {
    let problems = outside();
    assert!(problems.len() >= 16);
    for Outside { domain, problem, expected, .. } in problems {
        let (name, validator) = (&expected["name"], Validator::new(&domain, &problem));
        let plan = solve(&domain, &problem, Search::Fast);
        assert_eq!(plan.is_some(), expected["solvable"] == "yes", "{name}");
        assert!(plan.is_none_or(|plan| validator.accepts(&plan)), "{name}");
        if expected["optimal_length"] != "unknown" {
            let plan = solve(&domain, &problem, Search::Optimal);
            assert_eq!(plan.as_ref().map(Vec::len), expected["optimal_length"].parse().ok(), "{name}");
            assert!(plan.is_none_or(|plan| validator.accepts(&plan)), "{name}");
        }
    }
}
