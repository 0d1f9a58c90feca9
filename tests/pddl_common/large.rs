//! Problems of any size, in standard PDDL, so that other planners read them too. Each is a domain and a problem.

use rand::RngExt;
use rand::seq::SliceRandom;
use storyhelm::random::stream;

fn listed(count: u32, item: impl FnMut(u32) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(" ")
}

/// People carry things about a square town, where some houses are locked.
pub fn errands(side: u32, people: u32, things: u32, seed: u64) -> (String, String) {
    let domain = "(define (domain errands) (:requirements :adl) (:types person place thing)
      (:predicates (player ?p - person) (at ?p - person ?l - place) (lies ?t - thing ?l - place) (has ?p - person ?t - thing)
        (road ?a ?b - place) (locked ?l - place) (opens ?t - thing ?l - place))
      (:action walk :parameters (?p - person ?a ?b - place) :precondition (and (at ?p ?a) (road ?a ?b) (not (locked ?b)))
        :effect (and (not (at ?p ?a)) (at ?p ?b)))
      (:action take :parameters (?p - person ?t - thing ?l - place) :precondition (and (at ?p ?l) (lies ?t ?l))
        :effect (and (not (lies ?t ?l)) (has ?p ?t)))
      (:action give :parameters (?p ?q - person ?t - thing ?l - place)
        :precondition (and (at ?p ?l) (at ?q ?l) (has ?p ?t) (not (= ?p ?q))) :effect (and (not (has ?p ?t)) (has ?q ?t)))
      (:action unlock :parameters (?p - person ?t - thing ?a ?b - place)
        :precondition (and (at ?p ?a) (road ?a ?b) (has ?p ?t) (opens ?t ?b)) :effect (not (locked ?b))))";
    let (mut random, places) = (stream(seed, 0), side * side);
    // Odd rows and columns meet at houses, so the streets stay connected whatever is locked.
    let is_house = |place: u32| place % side % 2 == 1 && place / side % 2 == 1;
    let (houses, streets): (Vec<_>, Vec<_>) = (0..places).partition(|&place| is_house(place));
    let mut one_of = |all: &[u32]| all[random.random_range(0..all.len() as u32) as usize];
    let roads = listed(places, |a| {
        let ends = [(a % side + 1 < side).then_some(a + 1), (a + side < places).then_some(a + side)];
        ends.into_iter().flatten().map(|b| format!("(road l{a} l{b}) (road l{b} l{a})")).collect()
    });
    let standing = listed(people, |person| format!("(at p{person} l{})", one_of(&streets)));
    let lying = listed(things, |thing| match (thing % 3, one_of(&houses)) {
        (2, house) => format!("(lies t{thing} l{house}) (locked l{house}) (opens t{} l{house})", thing - 1),
        _ => format!("(lies t{thing} l{})", one_of(&streets)),
    });
    let problem = format!(
        "(define (problem town) (:domain errands) (:objects {} - person {} - place {} - thing)
          (:init (player p0) {roads} {standing} {lying}) (:goal (and {})))",
        listed(people, |person| format!("p{person}")),
        listed(places, |place| format!("l{place}")),
        listed(things, |thing| format!("t{thing}")),
        listed(things, |thing| format!("(has p{} t{thing})", thing % people)),
    );
    (domain.to_owned(), problem)
}

/// A coach calls at inns, and conditional effects put the travellers on and off.
pub fn coach(inns: u32, travellers: u32, seed: u64) -> (String, String) {
    let domain = "(define (domain coach) (:requirements :adl) (:types traveller inn)
      (:predicates (here ?i - inn) (waits ?t - traveller ?i - inn) (bound ?t - traveller ?i - inn)
        (aboard ?t - traveller) (home ?t - traveller))
      (:action drive :parameters (?a ?b - inn) :precondition (here ?a) :effect (and (not (here ?a)) (here ?b)))
      (:action halt :parameters (?i - inn) :precondition (here ?i) :effect (forall (?t - traveller)
        (and (when (and (aboard ?t) (bound ?t ?i)) (and (not (aboard ?t)) (home ?t)))
             (when (waits ?t ?i) (and (not (waits ?t ?i)) (aboard ?t)))))))";
    let mut random = stream(seed, 0);
    let mut inn = || random.random_range(0..inns);
    let problem = format!(
        "(define (problem road) (:domain coach) (:objects {} - inn {} - traveller)
          (:init (here i0) {}) (:goal (forall (?t - traveller) (home ?t))))",
        listed(inns, |inn| format!("i{inn}")),
        listed(travellers, |traveller| format!("t{traveller}")),
        listed(travellers, |who| format!("(waits t{who} i{}) (bound t{who} i{})", inn(), inn())),
    );
    (domain.to_owned(), problem)
}

/// Stacks of crates must be restacked with one hand. The goals get in each other's way, so the search is long.
pub fn crates(count: u32, seed: u64) -> (String, String) {
    let domain = "(define (domain crates) (:requirements :strips)
      (:predicates (on ?a ?b) (grounded ?a) (top ?a) (held ?a) (idle))
      (:action lift :parameters (?a) :precondition (and (top ?a) (grounded ?a) (idle))
        :effect (and (not (top ?a)) (not (grounded ?a)) (not (idle)) (held ?a)))
      (:action lower :parameters (?a) :precondition (held ?a) :effect (and (top ?a) (grounded ?a) (idle) (not (held ?a))))
      (:action pile :parameters (?a ?b) :precondition (and (held ?a) (top ?b))
        :effect (and (not (held ?a)) (not (top ?b)) (top ?a) (idle) (on ?a ?b)))
      (:action unpile :parameters (?a ?b) :precondition (and (on ?a ?b) (top ?a) (idle))
        :effect (and (held ?a) (top ?b) (not (top ?a)) (not (idle)) (not (on ?a ?b)))))";
    let mut random = stream(seed, 0);
    let mut stacks = || {
        let mut order: Vec<u32> = (0..count).collect();
        order.shuffle(&mut random);
        let stack = |stack: &[u32]| {
            let piled: String = stack.windows(2).map(|pair| format!("(on c{} c{})", pair[0], pair[1])).collect();
            format!("(top c{}) {piled} (grounded c{})", stack[0], stack[stack.len() - 1])
        };
        order.chunks(5).map(stack).collect::<String>()
    };
    let (names, start, goal) = (listed(count, |index| format!("c{index}")), stacks(), stacks());
    let problem = format!(
        "(define (problem yard) (:domain crates) (:objects {names}) (:init (idle) {start}) (:goal (and {goal})))"
    );
    (domain.to_owned(), problem)
}
