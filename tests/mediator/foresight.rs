//! The tree and the audit foresee what play would show.

use super::*;

#[test]
fn the_tree_grows_lazily_or_ahead_and_agrees_with_play() {
    let mut mediator = manor(&format!(r#"name: "<b>&", {POISON}"#));
    let (mut lazy, mut ahead) = (Tree::new(&mediator), Tree::new(&mediator));
    assert!(ahead.expand_to(2, 1000) && !Tree::new(&mediator).expand_to(2, 2));
    let sip = action(&mediator, "sip ann red hall");
    let (child, response) = (lazy.child(0, 0, sip).unwrap(), mediator.act(sip).unwrap());
    assert_eq!(lazy.child(0, 0, action(&mediator, "go ann hall yard")), None);
    assert!(lazy.nodes().len() < ahead.nodes().len());
    assert_eq!(ahead.nodes()[child].branch.as_ref().unwrap().response, response);
    assert_eq!(lazy.mediator_at(child).save(), mediator.save());
    let drawing = tree_svg(&ahead);
    assert_eq!(drawing.matches("<g ").count(), ahead.nodes().len());
    assert!(drawing.contains("&lt;b&gt;&amp;") && drawing.contains("operator revision"));
}

#[test]
fn the_audit_finds_each_break_with_its_repair_and_says_whether_that_was_all() {
    let mediator = manor(POISON);
    let (audit, task) = (mediator.audit(Bound::default()), mediator.scenario().task());
    let found = |action: &str, seen: usize| {
        let is_it =
            |end: &&DeadEnd| task.action_name(*end.witness.last().unwrap()) == action && end.rules_seen.len() == seen;
        audit.dead_ends.iter().find(is_it).map(|end| (end.witness.len(), repair(end.response.as_ref().unwrap())))
    };
    assert!(audit.complete);
    assert_eq!(found("(sip ann red hall)", 0), Some((1, Some(Repair::OperatorRevision))));
    assert_eq!(found("(shoot ann bob yard)", 0), Some((2, None)));
    assert_eq!(found("(shoot ann cy yard)", 0), None);
    let shallow = mediator.audit(Bound { depth: 1, ..Bound::default() });
    assert_eq!((shallow.complete, shallow.depth, shallow.dead_ends.len()), (false, 1, 1));
}

fn assert_witnesses_are_true(mediator: &Mediator, validator: &Validator, audit: &Audit, most_states: usize) {
    for end in &audit.dead_ends {
        let witness = names(mediator.scenario().task(), &end.witness);
        let fate = |steps: &[String]| validator.shortest(validator.after_all(steps).unwrap(), most_states);
        assert!(!matches!(fate(&witness), Some(Some(_))), "{witness:?} leaves a plan");
        assert!(
            witness.split_last().is_none_or(|(_, before)| fate(before) != Some(None)),
            "{witness:?} was lost before"
        );
    }
}

#[test]
fn audits_of_random_stories_agree_with_brute_force() {
    let mut found = 0;
    for story in (0..60).map(random_story) {
        let mediator = Mediator::new(load(&story.domain, &story.problem, "").unwrap());
        let audit = mediator.audit(Bound { states: 2000, ..Bound::default() });
        assert_witnesses_are_true(&mediator, &Validator::new(&story.domain, &story.problem), &audit, 40);
        found += audit.dead_ends.iter().filter(|end| !end.witness.is_empty()).count();
    }
    assert!(found > 20, "{found}");
}

#[test]
#[ignore = "reads the folder that STORYHELM_OUTSIDE names"]
fn audits_of_other_peoples_problems_agree_with_their_counts_of_dead_ends() {
    for problem in outside().iter().filter(|problem| problem.expected["dead_end_states"] != "-") {
        let mediator = Mediator::new(Scenario::open(problem.folder.join("domain.pddl")).unwrap());
        let audit = mediator.audit(Bound::default());
        assert!(audit.complete && (problem.expected["dead_end_states"] != "0" || audit.dead_ends.is_empty()));
        if problem.expected["reachable_states"].parse::<u32>().unwrap() < 2000 {
            assert_witnesses_are_true(&mediator, &Validator::new(&problem.domain, &problem.problem), &audit, 60);
        }
    }
}
