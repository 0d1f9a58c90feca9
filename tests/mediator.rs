//! The story survives whatever the player does, and nothing that the player observed is ever taken back.

mod common;
mod pddl_common;

use std::collections::BTreeSet;
use std::sync::Arc;

use pddl_common::random_story::random_story;
use pddl_common::validator::{Validator, World};
use pddl_common::*;
use proptest::prelude::*;
use storyhelm::Budget;
use storyhelm::content::Diagnostics;
use storyhelm::drama::strategies::StrategyKind;
use storyhelm::lab::repairs::{StrayPlayer, compare};
use storyhelm::lab::report::tree_svg;
use storyhelm::mediation::*;
use storyhelm::random::stream;

/// Ann must end up alive in the yard, with the bell rung. Only Bob can ring it.
const MANOR: &str = "(define (domain manor) (:types hero butler - person room vial)
  (:predicates (player ?p) (at ?x ?r) (alive ?p) (bitter ?v) (full ?v) (marked ?p) (cursed ?v) (loaded) (rung))
  (:action go :parameters (?p - person ?from ?to - room) :precondition (and (alive ?p) (at ?p ?from) (not (= ?from ?to)))
    :effect (and (not (at ?p ?from)) (at ?p ?to)))
  (:action sip :parameters (?p - person ?v - vial ?r - room) :precondition (and (alive ?p) (at ?p ?r) (at ?v ?r) (full ?v))
    :effect (and (not (full ?v)) (when (bitter ?v) (not (alive ?p))) (when (cursed ?v) (not (alive ?p)))))
  (:action curse :parameters (?p - butler ?v - vial ?r - room) :precondition (and (marked ?p) (at ?p ?r) (at ?v ?r))
    :effect (cursed ?v))
  (:action unload :parameters (?p - butler) :precondition (and (alive ?p) (loaded)) :effect (not (loaded)))
  (:action shoot :parameters (?p - hero ?q - butler ?r - room) :precondition (and (alive ?p) (at ?p ?r) (at ?q ?r))
    :effect (when (loaded) (not (alive ?q))))
  (:action ring :parameters (?p - butler) :precondition (and (alive ?p) (at ?p yard) (at ann yard)) :effect (rung)))";
const PARTY: &str = "(define (problem party) (:domain manor)
  (:objects ann - hero bob cy - butler hall yard - room red blue - vial)
  (:init (player ann) (alive ann) (alive bob) (alive cy) (at ann hall) (at bob yard) (at cy yard) (loaded)
         (at red hall) (at blue yard) (full red) (full blue) (bitter red) (bitter blue))
  (:goal (and (alive ann) (alive bob) (rung))))";
const POISON: &str = r#"dynamic: [(id: "poison", action: "sip", when: "(BITTER  ?v)")],"#;
const SECRETS: &str = r#"observation: (hidden: ["loaded", "cursed"]),"#;

fn load(domain: &str, problem: &str, settings: &str) -> Result<Scenario, Diagnostics> {
    let sources = files(domain, problem).with("mediation.ron", format!("Mediation({settings})"));
    Scenario::load("mediation.ron", &sources).map(|(scenario, _)| scenario)
}

fn manor(settings: &str) -> Mediator {
    Mediator::new(load(MANOR, PARTY, settings).unwrap())
}

fn noir() -> Mediator {
    Mediator::new(Scenario::open("domains/noir/mediation.ron").unwrap())
}

fn action(mediator: &Mediator, text: &str) -> ActionId {
    mediator.scenario().task().find_action(text, mediator.state()).unwrap()
}

/// The response to the last of some actions, which are set apart by commas.
fn act(mediator: &mut Mediator, actions: &str) -> Response {
    actions.split(',').map(|text| mediator.act(action(mediator, text)).unwrap()).collect::<Vec<_>>().pop().unwrap()
}

fn holds(mediator: &Mediator, atom: &str) -> bool {
    mediator.scenario().task().true_atoms(mediator.state()).iter().any(|held| held == atom)
}

fn broken(mediator: &Mediator, response: &Response) -> Vec<String> {
    response.broken.iter().map(|link| mediator.scenario().explain_link(link)).collect()
}

fn repair(response: &Response) -> Option<Repair> {
    response.alibi.as_ref().map(|alibi| alibi.repair)
}

#[test]
fn in_the_noir_story_thursday_may_shoot() {
    let mut mediator = noir();
    let response = act(&mut mediator, "shoot thursday big-boy pistol warehouse");
    assert_eq!((response.kind, response.status, response.alibi), (Kind::Constituent, Status::Ended, None));
    assert_eq!(mediator.advance(), Err(MediatorError::Ended));
}

#[test]
fn if_thursday_waits_big_boy_takes_the_grenade_and_it_explodes() {
    let mut mediator = noir();
    let events = mediator.advance().unwrap();
    assert_eq!(
        events.iter().map(|event| event.action).collect::<Vec<_>>(),
        [action(&mediator, "take-object big-boy grenade warehouse")]
    );
    assert_eq!(mediator.status(), Status::Ended);
    assert_eq!((mediator.observed_rules().len(), mediator.removed_rules().len()), (1, 0));
}

#[test]
fn if_thursday_takes_the_grenade_the_rule_is_removed_and_the_story_goes_on() {
    let mut mediator = noir();
    let response = act(&mut mediator, "take-object thursday grenade warehouse");
    assert_eq!((response.kind, repair(&response)), (Kind::Exceptional, Some(Repair::OperatorRevision)));
    assert_eq!(broken(&mediator, &response), ["(alive thursday), which the goal needs"]);
    assert!(holds(&mediator, "(alive thursday)") && holds(&mediator, "(has thursday grenade)"));
    assert_eq!(act(&mut mediator, "throw thursday big-boy grenade warehouse").kind, Kind::Consistent);
    assert_eq!(act(&mut mediator, "shoot thursday big-boy pistol warehouse").status, Status::Ended);
}

#[test]
fn an_exceptional_action_is_accommodated_before_any_repair_is_tried() {
    let mut mediator = manor(POISON);
    act(&mut mediator, "go ann hall yard");
    let response = act(&mut mediator, "go ann yard hall");
    assert_eq!((response.kind, response.remedy().as_deref()), (Kind::Exceptional, Some("accommodation")));
    assert_eq!(response.broken[0].established_by, Some(action(&mediator, "go ann hall yard")));
    assert_eq!(mediator.hint(), Some(action(&mediator, "go ann hall yard")));
}

#[test]
fn a_revision_lasts_and_holds_for_every_object() {
    let mut mediator = manor(POISON);
    assert_eq!(repair(&act(&mut mediator, "sip ann red hall")), Some(Repair::OperatorRevision));
    let response = act(&mut mediator, "sip bob blue yard");
    assert!(response.kind == Kind::Consistent && holds(&mediator, "(alive bob)"));
    mediator.reset();
    assert_eq!(mediator.removed_rules(), []);
}

#[test]
fn a_rule_seen_to_fire_on_another_object_is_never_removed() {
    let mut mediator = manor(POISON);
    let response = act(&mut mediator, "go ann hall yard, sip cy blue yard, go ann yard hall, sip ann red hall");
    assert_eq!((response.status, response.was_dead_end, response.alibi), (Status::Lost, true, None));
}

#[test]
fn a_rule_that_fired_unseen_is_removed_from_the_past_as_well() {
    let mut mediator = manor(POISON);
    let response = act(&mut mediator, "sip cy blue yard, sip ann red hall");
    assert_eq!(repair(&response), Some(Repair::OperatorRevision));
    assert!(holds(&mediator, "(alive cy)"));
    assert_eq!(mediator.scenario().task().literal_name(response.revised[0]), "(alive cy)");
}

#[test]
fn a_rule_stays_if_the_player_saw_what_it_left_behind() {
    let mut mediator = manor(POISON);
    let response = act(&mut mediator, "sip cy blue yard, go ann hall yard, go ann yard hall, sip ann red hall");
    assert_eq!(response.status, Status::Lost);
}

#[test]
fn a_rule_seen_to_fire_may_go_if_another_history_explains_the_sight() {
    let problem = PARTY.replace("(loaded)", "(loaded) (marked bob)");
    let mut mediator = Mediator::new(load(MANOR, &problem, &format!("{POISON} {SECRETS}")).unwrap());
    let alibi =
        act(&mut mediator, "go ann hall yard, sip cy blue yard, go ann yard hall, sip ann red hall").alibi.unwrap();
    assert_eq!((alibi.repair, alibi.added), (Repair::OperatorRevision, vec![action(&mediator, "curse bob blue yard")]));
    assert!(holds(&mediator, "(alive ann)") && !holds(&mediator, "(alive cy)"));
}

#[test]
fn unseen_events_are_added_only_where_the_player_could_not_have_known() {
    let shooting = "go ann hall yard, shoot ann bob yard";
    let mut mediator = manor(SECRETS);
    let alibi = act(&mut mediator, shooting).alibi.unwrap();
    assert_eq!((alibi.repair, mediator.scenario().task().verb(alibi.added[0])), (Repair::EventRevision, "unload"));
    assert_eq!(mediator.history().map(|(_, seen)| seen).collect::<Vec<_>>(), [false, true, true]);
    assert_eq!(act(&mut manor(""), shooting).status, Status::Lost);
    assert_eq!(
        act(&mut manor(&format!(r#"{SECRETS} actions: [(action: "unload", loud: true)]"#)), shooting).status,
        Status::Lost
    );
}

#[test]
fn an_unseen_event_is_undone() {
    let problem = PARTY.replace("(bitter blue)", "(marked bob)");
    let mut mediator = Mediator::new(load(MANOR, &problem, SECRETS).unwrap());
    let alibi = act(&mut mediator, "curse bob blue yard, go ann hall yard, sip ann blue yard").alibi.unwrap();
    assert_eq!((alibi.undone, alibi.added), (vec![action(&mediator, "curse bob blue yard")], vec![]));
}

#[test]
fn repairs_are_tried_in_the_authors_order_and_a_failure_mode_does_not_last() {
    let spill = r#"failure_modes: [(id: "deadly", action: "sip", effect: "(not (alive ?p))"), (id: "spill", action: "sip", effect: "(not (full ?v))")],"#;
    let with = |repairs: &str| manor(&format!("{POISON} {spill} repairs: [{repairs}]"));
    assert_eq!(
        repair(&act(&mut with("OperatorRevision, FailureMode"), "sip ann red hall")),
        Some(Repair::OperatorRevision)
    );
    assert_eq!(act(&mut with(""), "sip ann red hall").status, Status::Lost);
    let mut mediator = with("FailureMode, OperatorRevision");
    let response = act(&mut mediator, "sip ann red hall");
    assert_eq!(mediator.scenario().task().action_name(response.event.action), "(spill ann red hall)");
    act(&mut mediator, "sip cy blue yard");
    assert!(holds(&mediator, "(alive ann)") && !holds(&mediator, "(full red)") && !holds(&mediator, "(alive cy)"));
}

#[test]
fn the_conditions_of_conditional_effects_are_dependencies() {
    let domain = "(define (domain d) (:derived (shaky) (and (windy) (not (braced))))
        (:action blast :effect (and (when (dry) (open)) (when (shaky) (buried))))
        (:action soak :parameters (?p) :effect (not (dry))) (:action unbrace :parameters (?p) :effect (not (braced)))
        (:action hum :parameters (?p) :effect (tuneful)))";
    let problem = "(define (problem p) (:objects ann) (:init (player ann) (dry) (windy) (braced)) (:goal (and (open) (not (buried)))))";
    let fresh = Mediator::new(load(domain, problem, "repairs: []").unwrap());
    for (deed, link) in [("soak ann", "(dry), which (blast) needs"), ("unbrace ann", "(braced), which (blast) needs")] {
        let response = act(&mut fresh.clone(), deed);
        assert_eq!((response.kind, broken(&fresh, &response)), (Kind::Exceptional, vec![link.to_owned()]));
    }
    assert_eq!(act(&mut fresh.clone(), "hum ann").kind, Kind::Consistent);
}

#[test]
fn a_search_that_reaches_its_limit_is_not_called_lost() {
    let mediator = manor("search_limit: 1");
    assert_eq!(mediator.status(), Status::Undecided);
    let audit = mediator.audit(Bound::default());
    assert!(!audit.complete && audit.undecided > 0 && audit.dead_ends.is_empty());
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut mediator = manor("");
    let (before, refusal) = (mediator.save(), mediator.act(action(&mediator, "go ann yard hall")).unwrap_err());
    assert_eq!(refusal.to_string(), "(go ann yard hall) is not possible now: it needs (at ann yard)");
    assert_eq!(mediator.save(), before);
}

#[test]
fn faults_in_the_settings_are_located_and_explained() {
    for (settings, words) in [
        (r#"player: "anne""#, r#"did you mean "ann""#),
        (r#"dynamic: [(id: "x", action: "sip")]"#, r#""(bitter ?v)", "(cursed ?v)""#),
        (r#"dynamic: [(id: "x", action: "go")]"#, "no (when"),
        (r#"failure_modes: [(id: "x", action: "sipp")]"#, r#"did you mean "sip""#),
        (r#"failure_modes: [(id: "x", action: "sip", effect: "(ful ?v)")]"#, r#"did you mean "full""#),
        (r#"failure_modes: [(id: "go", action: "sip")]"#, "already an action"),
        (r#"actions: [(action: "go", actor: "?q")]"#, "unknown parameter"),
        (r#"actions: [(action: "go", text: "?p goes to ?too")]"#, r#"did you mean "?to""#),
        (r#"observation: (hidden: ["at"])"#, "cannot be hidden"),
        (r#"observation: (place: ["alive"])"#, "two arguments"),
        ("repairs: [FailureMode, FailureMode]", "twice"),
        (r#"domain: "lost.pddl""#, "cannot read"),
    ] {
        let faults = load(MANOR, PARTY, &format!("\n{settings}")).unwrap_err();
        let is_told =
            faults.0.iter().any(|it| it.file == "mediation.ron" && it.line == 2 && it.message.contains(words));
        assert!(is_told, "{settings}:\n{faults}");
    }
}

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

/// What Ann sees of a random story's world, by the paper's axioms and with none of the crate's help.
fn seen_by_ann(world: &World) -> (Vec<String>, BTreeSet<String>) {
    let room = &world.iter().find(|atom| atom[..].starts_with(&["at".into(), "ann".into()])).unwrap()[2];
    let here: Vec<_> =
        world.iter().filter(|atom| atom[0] == "at" && atom[2] == *room).map(|atom| atom[1].clone()).collect();
    let seen = world
        .iter()
        .filter(|atom| !["storm", "armed"].contains(&&*atom[0]) && atom.get(1).is_none_or(|who| here.contains(who)));
    (here.clone(), seen.map(|atom| format!("({})", atom.join(" "))).collect())
}

#[test]
fn all_that_the_player_observed_could_have_happened_under_the_final_rules() {
    let mut revisions = [0; 3];
    for (seed, story) in (0..1500).map(|seed| (seed, random_story(seed))) {
        let rule = |(id, (action, when)): (usize, &(String, String))| {
            format!(r#"(id: "{id}", action: "{action}", when: "{when}"),"#)
        };
        let rules: String = story.whens.iter().enumerate().map(rule).collect();
        let settings = format!(r#"dynamic: [{rules}], observation: (hidden: ["storm", "armed"])"#);
        let scenario = Arc::new(load(&story.domain, &story.problem, &settings).unwrap());
        let (task, mut mediator, mut random) = (scenario.task(), Mediator::new(scenario.clone()), stream(seed, 1));
        for order in [[0, 1], [1, 0]].repeat(if mediator.status() == Status::Running { 12 } else { 0 }) {
            mediator.set_repairs(&order.map(|repair| Repair::ALL[repair]));
            mediator.reset();
            let (mut observed, shown) = (Vec::new(), |event: &Event, state: &State| {
                event.seen.then(|| (task.action_name(event.action), BTreeSet::from_iter(scenario.in_sight(state))))
            });
            for _ in 0..25 {
                // Anyone may act, so that there is a past to revise.
                let allowed: Vec<_> = task.actions().filter(|&action| task.allows(mediator.state(), action)).collect();
                let Ok(response) = mediator.act(storyhelm::random::pick(&allowed, &mut random).unwrap()) else { break };
                assert!(response.kind != Kind::Exceptional || !response.broken.is_empty(), "seed {seed}");
                observed.extend(shown(&response.event, mediator.state()));
                if response.status == Status::Lost {
                    break;
                }
                let mut state = mediator.state().clone();
                for event in rand::RngExt::random_bool(&mut random, 0.2)
                    .then(|| mediator.advance().ok())
                    .flatten()
                    .unwrap_or_default()
                {
                    state = task.after(&state, event.action);
                    observed.extend(shown(&event, &state));
                }
            }
            let mut validator = Validator::new(&story.domain, &story.problem);
            for &rule in mediator.removed_rules() {
                let (action, when) = &story.whens[scenario.rules().name(rule).parse::<usize>().unwrap()];
                validator.remove_when(action, when);
            }
            let (mut world, mut replayed) = (validator.start(), Vec::new());
            for step in mediator.history().map(|(action, _)| task.action_name(action)) {
                let (here, before) = seen_by_ann(&world);
                world = validator.after(&world, &step).unwrap_or_else(|| panic!("seed {seed}: {step} cannot happen"));
                let after = seen_by_ann(&world).1;
                if here.iter().any(|who| step.split([' ', ')']).nth(1) == Some(who)) || after != before {
                    replayed.push((step, after));
                }
            }
            assert_eq!(replayed, observed, "seed {seed}");
            let end = names(task, mediator.plan()).iter().try_fold(world, |world, step| validator.after(&world, step));
            assert_eq!(validator.is_goal(&end.unwrap()), matches!(mediator.status(), Status::Running | Status::Ended));
            mediator.interventions().iter().for_each(|&repair| revisions[repair as usize] += 1);
        }
    }

    assert!(revisions[0] > 50 && revisions[1] > 50 && revisions[2] == 0, "{revisions:?}");
}

fn ferry() -> Director {
    static FERRY: std::sync::LazyLock<std::sync::Mutex<Director>> = std::sync::LazyLock::new(|| {
        Director::new(Mediator::new(Scenario::open("domains/ferry/mediation.ron").unwrap())).into()
    });
    FERRY.lock().unwrap().clone()
}

#[test]
fn neither_slicing_the_thinking_nor_saving_and_loading_changes_a_playthrough() {
    let (mut pending, mut interventions) = (0, 0);
    for seed in 0..16 {
        let (mut unbroken, mut random) = (ferry(), stream(seed, 0));
        for _ in 0..60 {
            let mut resumed = ferry();
            let save = Save::from_json(serde_json::to_value(unbroken.save()).unwrap()).unwrap();
            assert_eq!(resumed.load(&save).unwrap(), [""; 0]);
            if let Some(action) = (StrayPlayer { stray: 0.6 }).choose(unbroken.mediator(), &mut random) {
                resumed.begin(action).unwrap();
                let mut frames = std::iter::repeat_with(|| resumed.think(Budget::Work(2))).inspect(|_| pending += 1);
                assert_eq!(frames.find_map(|answer| answer), unbroken.act(action).ok());
            }
            assert_eq!(resumed.advance(), unbroken.advance());
            assert_eq!(resumed.save(), unbroken.save());
        }
        interventions += unbroken.mediator().interventions().len();
    }
    assert!(pending > 500 && interventions > 3, "{pending} frames, {interventions} interventions");
}

#[test]
fn the_manager_changes_facts_and_an_intervention_counts_as_manipulation() {
    let mut director = ferry();
    let manipulation = |director: &Director| director.score().unwrap().feature("manipulation").unwrap();
    director.act(action(director.mediator(), "walk ines deck stern")).unwrap();
    common::assert_near(manipulation(&director), 1.0 - 0.25 / 10.0, 1e-9);
    let mut happenings = Vec::new();
    while director.mediator().status() == Status::Running {
        happenings.extend(director.mediator().hint().into_iter().flat_map(|step| director.act(step).unwrap().1));
        happenings.extend(director.advance().unwrap_or_default());
    }
    assert!(director.manager().unwrap().progress().has_ended() && director.mediator().status() == Status::Ended);
    assert!(happenings.iter().any(|it| matches!(it, Happening::Move(_, Some(event)) if !event.changes.is_empty())));
}

#[test]
fn the_manager_may_not_put_the_ending_out_of_reach() {
    let story = r#"Story(name: "Bell", plot_points: [(id: "out"), (id: "bell", ending: true)],
        actions: [(id: "Strike Down", effect: Hint("out", 2), manipulation: 0)], evaluation: (motivation: 1, thought_flow: 1, manipulation: 1))"#;
    let moves = |victim: &str| {
        let settings = format!(
            r#"Mediation(drama: (story: "story.ron", plot_points: [("out", "(at ann yard)"), ("bell", "(rung)")],
            actions: [("Strike Down", "(not (alive {victim}))")]))"#
        );
        let sources = files(MANOR, PARTY).with("story.ron", story).with("mediation.ron", settings);
        let mediator = Mediator::new(Scenario::load("mediation.ron", &sources).unwrap().0);
        let manager = common::manager(mediator.scenario().story().unwrap(), StrategyKind::Random);
        let mut director = Director::with(mediator, Some(manager)).unwrap();
        let has_moved = |&seed: &u64| {
            director.reset(Some(seed));
            let has_moved =
                director.advance().unwrap().iter().any(|happening| matches!(happening, Happening::Move(..)));
            assert_eq!(
                (director.mediator().status(), director.clone().load(&director.save())),
                (Status::Running, Ok(vec![]))
            );
            has_moved
        };
        (0..20).filter(has_moved).count()
    };
    assert!(moves("cy") > 0);
    assert_eq!(moves("bob"), 0);
}

#[test]
fn revision_finishes_more_stories_than_accommodation_and_unlike_failure_modes_contradicts_nothing() {
    let comparison = compare(&ferry(), StrayPlayer::default(), 32, 0);
    let [accommodation, failure_modes, revision, _] = &comparison.strategies[..] else {
        panic!("there are four methods")
    };
    assert!(revision.finished > accommodation.finished && failure_modes.finished > accommodation.finished);
    assert_eq!((accommodation.interventions.mean, revision.contradictions.mean), (0.0, 0.0));
    assert!(failure_modes.contradictions.mean > 0.0);
}

proptest! {
    #![proptest_config(common::cases(1000))]

    #[test]
    fn mangled_settings_are_refused_or_play(edits in edits()) {
        let sources = files(include_str!("../domains/noir/domain.pddl"), include_str!("../domains/noir/problem.pddl"));
        let settings = mangle(include_str!("../domains/noir/mediation.ron"), &edits);
        match Scenario::load("mediation.ron", &sources.with("mediation.ron", settings)) {
            Err(faults) => prop_assert!(faults.has_errors()),
            Ok((scenario, _)) => {
                let mut mediator = Mediator::new(scenario);
                let event = mediator.act(mediator.options()[0]).unwrap().event;
                prop_assert!(!mediator.scenario().narrate_event(&event).is_empty());
            }
        }
    }
}
