//! The story survives whatever the player does, and nothing that the player observed is ever taken back.

#[path = "../common/mod.rs"]
mod common;
mod consistency;
mod directing;
mod foresight;
#[path = "../pddl_common/mod.rs"]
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

proptest! {
    #![proptest_config(common::cases(1000))]

    #[test]
    fn mangled_settings_are_refused_or_play(edits in edits()) {
        let sources = files(include_str!("../../domains/noir/domain.pddl"), include_str!("../../domains/noir/problem.pddl"));
        let settings = mangle(include_str!("../../domains/noir/mediation.ron"), &edits);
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
