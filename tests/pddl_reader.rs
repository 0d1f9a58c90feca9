//! PDDL as people write it is read, with a located warning for each guess; what cannot be read is refused by name.

mod common;
mod pddl_common;

use std::sync::Arc;

use pddl_common::random_story::random_story;
use pddl_common::*;
use proptest::prelude::*;
use storyhelm::Budget;
use storyhelm::content::{Diagnostics, Severity};
use storyhelm::mediation::{Outcome, Planner, Search};

const DOMAIN: &str = "(define (domain walk)
(:requirements :adl)
(:types person room)
(:predicates (at ?p - person ?r - room))
(:action go :parameters (?p - person ?from ?to - room)
  :precondition (at ?p ?from) ; a comment (with a bracket
  :effect (and (not (at ?p ?from)) (at ?p ?to)))
)";
const PROBLEM: &str = "(define (problem one) (:domain walk)
(:objects ann - person hall yard - room)
(:init (at ann hall))
(:goal (at ann yard)))";

/// Reads the two files with one piece of text replaced in whichever has it.
fn edited(old: &str, new: &str) -> (Option<Vec<String>>, Diagnostics) {
    assert!(DOMAIN.contains(old) || PROBLEM.contains(old), "{old}");
    let (domain, problem) = (DOMAIN.replacen(old, new, 1), PROBLEM.replacen(old, new, 1));
    match read(&*domain, &*problem) {
        Ok((_, warnings)) => (solve(&domain, &problem, Search::Optimal), warnings),
        Err(faults) => (None, faults),
    }
}

#[track_caller]
fn assert_told(found: &Diagnostics, severity: Severity, line: usize, words: &str) {
    let told = found.0.iter().any(|it| it.severity == severity && it.line == line && it.message.contains(words));
    assert!(told, "no {severity:?} with {words:?} on line {line}:\n{found}");
}

#[test]
fn departures_from_the_standard_are_read_with_a_warning() {
    for (old, new, line, words) in [
        (":adl", ":adl :intentionality", 2, "requirement :intentionality"),
        ("(:types person room)", "(:types person)", 4, "type \"room\" is not declared"),
        ("(:types person room)", "(:types person - person room)", 3, "its own parent"),
        ("(at ?p - person ?r - room)", "", 6, "predicate \"at\" is not declared"),
        ("(at ?p - person ?r - room)", "(at ?p ?r) (at ?x ?y)", 4, "declared twice"),
        (":precondition (at ?p ?from)", ":precondition (at ann ?from)", 6, "taken from the problem"),
        (":precondition (at ?p ?from)", ":precondition (at ?p ?from) (at ?p ?from)", 6, "within (and"),
        (":precondition", ":agents (?p) :precondition", 6, ":agents is ignored"),
        (":precondition (at ?p ?from)", ":precondition (and (at ?p ?from) (intends ?p (at ?p ?to)))", 6, "intentions"),
        ("(:action", "(:special-action wave :effect (and ))(:action", 5, "special actions"),
        ("(at ann hall)", "(at ann hall) (intends ann (not (at ann hall)))", 3, "intentions"),
        ("(at ann hall)", "(at ann hall) (at ann halls)", 3, "did you mean \"hall\""),
        ("(at ann hall)", "(at ann hall) (at ann)", 3, "1 arguments here and 2 elsewhere"),
        ("(at ann hall)", "(at ann hall) (not (at ann yard))", 3, "in :init is ignored"),
        ("(:domain walk)", "(:domain other)", 1, "is for the domain"),
        ("yard)))", "yard))))", 4, "closes nothing"),
    ] {
        let (plan, warnings) = edited(old, new);
        assert_told(&warnings, Severity::Warning, line, words);
        assert_eq!(plan.unwrap(), ["(go ann hall yard)"], "{new}");
    }
}

#[test]
fn faults_and_unsupported_features_are_refused_by_name() {
    for (old, new, line, words) in [
        ("(:action", "(:functions (fuel))(:action", 5, "numeric fluents"),
        ("(at ?p ?to)", "(increase (total-cost) 1)", 7, "numeric effects (increase)"),
        ("(at ?p ?from)", "(> (fuel) 1)", 6, "numeric comparisons"),
        ("(:action", "(:durative-action", 5, "durative actions"),
        ("(at ?p ?to)", "(oneof (at ?p ?to) (at ?p ?from))", 7, "uncertain outcomes"),
        ("(at ?p ?to)", "(believes ?p (at ?p ?to))", 7, "beliefs"),
        ("(at ?p ?to)", "?to", 7, "expression"),
        ("(at ann hall)", "(= (fuel) 3)", 3, "numeric fluents"),
        ("(at ann hall)", "(at 10 (at ann hall))", 3, "timed initial literals"),
        ("(:goal", "(:constraints (always (at ann hall)))(:goal", 4, "constraints"),
        ("(at ?p ?to)", "(at ?p ?too)", 7, "did you mean \"?to\""),
        ("(at ?p ?to)", "(or (at ?p ?to))", 7, "cannot stand here"),
        (":effect", ":efect", 7, "did you mean \":effect\""),
        ("?from ?to - room", "?from ?from - room", 5, "duplicate variable"),
        ("(:goal (at ann yard))", "", 1, "no (:goal"),
        ("(:init (at ann hall))", "(:init (at ann hall)", 3, "never closed"),
        ("(:init (at ann hall))", "(:init (at ann hall)))", 4, "outside the definition"),
        ("(:action", "(:derived (at ?p ?r) (at ?r ?p))(:action", 5, "cannot be set"),
        ("(:action", "(:derived (odd) (not (even)))(:derived (even) (odd))(:action", 5, "its own negation"),
    ] {
        assert_told(&edited(old, new).1, Severity::Error, line, words);
    }
    assert_told(&read(PROBLEM, DOMAIN).unwrap_err(), Severity::Error, 1, "defines a problem");
    assert_told(&read("", PROBLEM).unwrap_err(), Severity::Error, 1, "expected (define (domain");
}

#[test]
fn files_as_people_save_them_give_the_same_task() {
    let saved: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| text.to_uppercase().into(),
        |text| format!("\u{feff}{}\u{1a}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace(' ', "\u{a0}\t").into(),
        |text| text.replace("- ", "-").replace(" ?", "?").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in saved {
        let (task, warnings) = read(save(DOMAIN), save(PROBLEM)).unwrap();
        assert_eq!(warnings.0, []);
        assert_eq!(task.true_atoms(&task.start()), ["(at ann hall)"]);
        assert_eq!(task.action_name(task.actions().nth(1).unwrap()), "(go ann hall yard)");
    }
}

#[test]
fn an_undeclared_object_stands_for_no_parameter() {
    let (plan, warnings) = edited("(:goal (at ann yard))", "(:goal (at ann moon))");
    assert_told(&warnings, Severity::Warning, 4, "\"moon\" is not declared");
    assert_eq!(plan, None);
}

#[test]
fn deep_nesting_and_explosive_grounding_are_refused_with_the_limit() {
    let deep = |levels: usize| format!("{}(at ?p ?from){}", "(not (not ".repeat(levels), "))".repeat(levels));
    assert!(edited("(at ?p ?from)", &deep(60)).0.is_some());
    assert_told(&edited("(at ?p ?from)", &deep(500_000)).1, Severity::Error, 6, "limit of 128 levels");

    let variables = |count: usize| (0..count).map(|index| format!("?v{index} ")).collect::<String>();
    let objects: String = (0..50).map(|index| format!("o{index} ")).collect();
    let problem = format!("(define (problem p) (:objects {objects}) (:goal (done)))");
    for (action, words) in [
        (format!(":parameters ({}) :effect (done)", variables(65)), "limit of 64"),
        (format!(":parameters ({}) :effect (done)", variables(12)), "limit of 1000000 ground actions"),
        (format!(":effect (forall ({}) (done))", variables(12)), "limit of 1000000 ground actions"),
        (format!(":precondition (forall ({}) (not (done))) :effect (done)", variables(12)), "limit of 40000000 steps"),
    ] {
        let refusal = read(format!("(define (domain d)\n(:action boom {action}))"), &*problem).unwrap_err();
        assert_told(&refusal, Severity::Error, 2, words);
    }
}

proptest! {
    #![proptest_config(common::cases(2000))]

    #[test]
    fn mangled_files_are_refused_or_planned(seed in 0..30_u64, in_problem: bool, edits in edits()) {
        let story = random_story(seed);
        let (domain_edits, problem_edits) = if in_problem { (&[][..], &edits[..]) } else { (&edits[..], &[][..]) };
        match read(mangle(&story.domain, domain_edits), mangle(&story.problem, problem_edits)) {
            Err(faults) => prop_assert!(faults.has_errors()),
            Ok((task, _)) => {
                let task = Arc::new(task);
                if let Outcome::Solved(plan) = Planner::new(task.clone()).plan(&task.start(), Search::Fast, Budget::Work(50)) {
                    prop_assert!(task.steps_to_goal(&task.start(), plan).is_some());
                }
            }
        }
    }
}
