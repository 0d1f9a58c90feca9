//! Small random stories that use every construct of the language.

use rand::RngExt;
use storyhelm::random::{Random, pick, stream};

pub struct RandomStory {
    pub domain: String,
    pub problem: String,
    /// Each `when`: its action and its condition.
    pub whens: Vec<(String, String)>,
}

struct Writer(Random);

impl Writer {
    fn one(&mut self, options: &[&'static str]) -> &'static str {
        pick(options, &mut self.0).unwrap()
    }

    fn atom(&mut self, people: &[&'static str]) -> String {
        match self.0.random_range(0..5) {
            0 => format!("({})", self.one(&["alarm", "storm"])),
            _ => format!("({} {})", self.one(&["armed", "hurt", "rich"]), self.one(people)),
        }
    }

    fn literal(&mut self, people: &[&'static str]) -> String {
        let atom = self.atom(people);
        if self.0.random_bool(0.35) { format!("(not {atom})") } else { atom }
    }

    /// Nothing heals a hurt, so stories can be lost.
    fn change(&mut self, people: &[&'static str]) -> String {
        let literal = self.literal(people);
        if literal.contains("hurt") || self.0.random_bool(0.2) {
            format!("(hurt {})", self.one(people))
        } else {
            literal
        }
    }

    fn condition(&mut self, people: &[&'static str]) -> String {
        match self.0.random_range(0..16) {
            0 => format!("(or {} {})", self.literal(people), self.literal(people)),
            1 => format!("(imply {} {})", self.literal(people), self.literal(people)),
            2 => format!("(exists (?x - person) (and {} (not (= ?x {}))))", self.literal(&["?x"]), self.one(people)),
            3 => format!("(not (forall (?x - (either hero other)) {}))", self.literal(&["?x"])),
            4 => format!("(not (feared {}))", self.one(people)),
            5 => format!("(feared {})", self.one(people)),
            6..10 => self.one(&["(storm)", "(not (storm))"]).to_owned(),
            _ => self.literal(people),
        }
    }

    fn action(&mut self, name: &str, whens: &mut Vec<(String, String)>) -> String {
        let people = ["?a", "?b"];
        let (condition, effect) = (self.condition(&people), self.change(&people));
        let (when, then) = (self.condition(&people), self.change(&people));
        let mut conditional = format!("(when {when} {then})");
        whens.push((name.to_owned(), when));
        if self.0.random_bool(0.3) {
            let when = format!("(and (at ?y ?r) {})", self.condition(&["?y"]));
            conditional += &format!(" (forall (?y - person) (when {when} {}))", self.change(&["?y"]));
            whens.push((name.to_owned(), when));
        }
        let (actor, apart) = (self.one(&["person", "person", "hero", "other"]), self.one(&["", "(not (= ?a ?b))"]));
        format!(
            "(:action {name} :parameters (?a - {actor} ?b - person ?r - room)
              :precondition (and (at ?a ?r) (at ?b ?r) {apart} {condition}) :effect (and {effect} {conditional}))\n"
        )
    }
}

pub fn random_story(seed: u64) -> RandomStory {
    let (mut writer, mut whens) = (Writer(stream(seed, 0)), Vec::new());
    let count = writer.0.random_range(2..6);
    let actions: String = (0..count).map(|index| writer.action(&format!("deed{index}"), &mut whens)).collect();
    let scheme = writer.one(&["(storm)", "(not (storm))", "(armed ?a)", "(not (armed ?a))"]);
    let feared = format!("(and {} {})", writer.literal(&["?p"]), writer.literal(&["?p"]));
    let domain = format!(
        "(define (domain random) (:types hero other - person person room)
          (:predicates (player ?p) (at ?p ?r) (armed ?p) (hurt ?p) (rich ?p) (feared ?p) (alarm) (storm))
          (:derived (feared ?p - person) {feared})
          (:action go :parameters (?a - person ?from ?to - room)
           :precondition (and (at ?a ?from) (not (= ?from ?to))) :effect (and (not (at ?a ?from)) (at ?a ?to)))
          (:action scheme :parameters (?a - other) :precondition (not (hurt ?a)) :effect {scheme})
          {actions})"
    );
    let people = ["ann", "bob", "cy"];
    let mut facts: String = people.map(|who| format!("(at {who} {})", writer.one(&["hall", "yard"]))).concat();
    facts.extend((0..6).map(|_| writer.atom(&people)).filter(|atom| !atom.contains("hurt")));
    let goal =
        [writer.condition(&people), writer.atom(&people), format!("(not (hurt {}))", writer.one(&people))].concat();
    let problem = format!(
        "(define (problem one) (:domain random) (:objects ann - hero bob cy - other hall yard - room)
          (:init (player ann) {facts}) (:goal (and {goal})))"
    );
    RandomStory { domain, problem, whens }
}
