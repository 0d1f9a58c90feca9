//! CiF's predicates in the rule language.

use roxmltree::Node;

use super::vocabulary::{Sort, Word};
use super::{Translation, attribute, is_true, predicates};
use crate::rules::Kinds;

/// What `initiator`, `responder` and `other` become, and of what kinds they are.
#[derive(Clone, Copy)]
pub(super) struct Roles(pub [(&'static str, Kinds); 3]);

impl Roles {
    pub const OF_A_MOVE: Self =
        Self([("initiator", Kinds::CHARACTER), ("responder", Kinds::CHARACTER), ("other", Kinds::ANY)]);

    pub fn between(initiator: &'static str, responder: &'static str) -> Self {
        Self([(initiator, Kinds::CHARACTER), (responder, Kinds::CHARACTER), ("anyone", Kinds::ANY)])
    }

    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0], self.0[2]])
    }
}

/// What a predicate is used as.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Test,
    Change,
    Intent,
}

impl Translation<'_> {
    /// The tests under `node`. `None` if one of them can never pass.
    pub fn condition(&mut self, node: Option<Node>, roles: Roles) -> Option<String> {
        let (mut tests, mut may_hold) = (Vec::new(), true);
        for predicate in predicates(node).filter(|&predicate| !is_true(predicate, "intent")) {
            match self.statement(predicate, roles, Use::Test) {
                Ok(test) => tests.push(test),
                Err(why) if is_true(predicate, "negated") => {
                    self.warn(predicate, format!("{why}; this test always passes, and is left out"))
                }
                Err(why) => {
                    self.warn(predicate, format!("{why}; this test never passes, so what depends on it is left out"));
                    may_hold = false;
                }
            }
        }
        may_hold.then(|| tests.join(" and "))
    }

    pub fn changes(&mut self, node: Option<Node>, roles: Roles) -> String {
        self.statements(predicates(node).collect(), roles, Use::Change).join(", ")
    }

    /// Those of the predicates that are marked as intents.
    pub fn intents(&mut self, node: Option<Node>, roles: Roles) -> Vec<String> {
        self.statements(
            predicates(node).filter(|&predicate| is_true(predicate, "intent")).collect(),
            roles,
            Use::Intent,
        )
    }

    fn statements(&mut self, predicates: Vec<Node>, roles: Roles, used_as: Use) -> Vec<String> {
        let statement = |predicate| {
            self.statement(predicate, roles, used_as)
                .map_err(|why| self.warn(predicate, format!("{why}; it is left out")))
                .ok()
        };
        predicates.into_iter().filter_map(statement).collect()
    }

    fn statement(&mut self, predicate: Node, roles: Roles, used_as: Use) -> Result<String, String> {
        if is_true(predicate, "numTimesUniquelyTrueFlag") {
            return Err("tests that count are not supported".to_owned());
        }
        let (sort, name) = match &*attribute(predicate, "type") {
            "trait" => (Sort::Trait, "trait"),
            "status" => (Sort::Status, "status"),
            "relationship" => (Sort::Status, "relationship"),
            "network" => (Sort::Network, "networkType"),
            "sfdb label" => (Sort::Label, "label"),
            "ckbentry" if used_as == Use::Test && !is_true(predicate, "negated") => {
                return self.shared_topic(predicate, roles);
            }
            other => return Err(format!("a predicate of the type {other:?} is not supported here")),
        };
        let word = self.words.word(sort, &attribute(predicate, name))?;
        let (is_negated, number) = (is_true(predicate, "negated"), |name| {
            attribute(predicate, name).parse::<f64>().ok().filter(|number| number.is_finite())
        });
        let may_be_anyone = used_as == Use::Test || used_as == Use::Change && is_negated && sort != Sort::Network;
        let fact = self.fact(predicate, &word, roles, may_be_anyone, sort == Sort::Status && word.is_group)?;
        let not = if is_negated { "not " } else { "" };
        let window = match number("window") {
            _ if sort != Sort::Label && !is_true(predicate, "isSFDB") => String::new(),
            Some(turns @ 1.0..) => format!(" within {}", turns as u32),
            _ => " ever".to_owned(),
        };
        let (comparator, value) =
            (attribute(predicate, "comparator"), || number("value").ok_or("this has no number for its value"));
        if sort == Sort::Network && is_negated && used_as != Use::Test {
            self.warn(predicate, "a change to a network cannot be negated, so that mark is ignored".to_owned());
        }
        Ok(match (used_as, sort, &*comparator) {
            (Use::Test, Sort::Network, "greaterthan" | ">") => format!("{not}{fact} > {}{window}", value()?),
            (Use::Test, Sort::Network, "lessthan" | "<") => format!("{not}{fact} < {}{window}", value()?),
            (Use::Change, Sort::Network, "+" | "-" | "*" | "=") => {
                format!("{fact} {}= {}", comparator.trim_matches('='), value()?)
            }
            (Use::Intent, Sort::Network, "+") => format!("{fact} up"),
            (Use::Intent, Sort::Network, "-") => format!("{fact} down"),
            (_, Sort::Network, _) => return Err(format!("the comparator {comparator:?} is not supported here")),
            (Use::Test, ..) => format!("{not}{fact}{window}"),
            (Use::Change, ..) if word.is_group && !is_negated => return Err("a whole group cannot be set".to_owned()),
            (Use::Change, ..) => match number("duration") {
                Some(turns @ 1.0..) if !is_negated && sort == Sort::Status => format!("{fact} for {}", turns as u32),
                _ => format!("{not}{fact}"),
            },
            (Use::Intent, ..) => format!("{not}{fact}"),
        })
    }

    fn fact(
        &self,
        predicate: Node,
        word: &Word,
        roles: Roles,
        may_be_anyone: bool,
        ignores_target: bool,
    ) -> Result<String, String> {
        let first = self.term(&attribute(predicate, "first"), word.of, roles)?;
        let second = match (word.to, attribute(predicate, "second")) {
            (None, _) => None,
            (Some(_), second) if may_be_anyone && (second.is_empty() || ignores_target) => Some("anyone".to_owned()),
            (Some(to), second) if second.is_empty() => {
                Some(self.term(if first == roles.0[1].0 { "initiator" } else { "responder" }, to, roles)?)
            }
            (Some(to), second) => Some(self.term(&second, to, roles)?),
        };
        let mut terms: Vec<_> = [first].into_iter().chain(second).collect();
        if !may_be_anyone && terms.iter().any(|term| term == "anyone") {
            return Err("nobody is cast as the other".to_owned());
        }
        if word.is_mutual && !may_be_anyone {
            // So that two intents that mean the same are spelt the same.
            terms.sort();
        }
        Ok(format!("{}({})", word.id, terms.join(", ")))
    }

    /// A name wins over a role.
    pub fn term(&self, name: &str, wanted: Kinds, roles: Roles) -> Result<String, String> {
        let role = ["initiator", "responder", "other"].iter().position(|role| *role == name).map(|role| roles.0[role]);
        match self.objects.get(name).map(|(id, kind)| (id.as_str(), *kind)).or(role) {
            Some((id, kind)) if kind.meets(wanted) => Ok(id.to_owned()),
            Some((_, kind)) => Err(format!("{name:?} is {kind}, where {wanted} is needed")),
            None => Err(format!("{name:?} is not in the cast, and is no item or piece of knowledge")),
        }
    }

    fn shared_topic(&mut self, predicate: Node, roles: Roles) -> Result<String, String> {
        let mut tests = Vec::new();
        for (party, opinion) in [("first", "firstSubjective"), ("second", "secondSubjective")] {
            if let Ok(opinion) = self.words.word(Sort::Opinion, &attribute(predicate, opinion)) {
                tests.push(format!(
                    "{}({}, topic)",
                    opinion.id,
                    self.term(&attribute(predicate, party), Kinds::CHARACTER, roles)?
                ));
            }
        }
        tests.extend(
            self.words.word(Sort::Trait, &attribute(predicate, "label")).map(|label| format!("{}(topic)", label.id)),
        );
        if tests.is_empty() { Err("this asks nothing of the culture".to_owned()) } else { Ok(tests.join(" and ")) }
    }
}
