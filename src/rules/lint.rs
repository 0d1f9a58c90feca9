//! Rules that load, but cannot do what their author meant.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};

use super::expression::{Atom, Expression};
use super::test::{Relation, Test, Window};
use super::{Reference, Rule, Term, Vocabulary, Weight};
use crate::content::Node;

/// After this many steps a condition is taken to be possible.
const MOST_STEPS: u32 = 2000;

/// False only if no facts could meet all of `parts`.
pub(super) fn may_hold(parts: &[Expression], vocabulary: &Vocabulary) -> bool {
    Assumptions { vocabulary, tests: Vec::new(), identities: Vec::new(), steps: 0 }.allow(parts.iter().collect())
}

struct Assumptions<'a> {
    vocabulary: &'a Vocabulary,
    /// Each with whether it is assumed to pass.
    tests: Vec<(Reference, Test, bool)>,
    /// A role, an object, and whether they are assumed to differ.
    identities: Vec<([Term; 2], bool)>,
    steps: u32,
}

impl Assumptions<'_> {
    fn allow(&mut self, mut parts: Vec<&Expression>) -> bool {
        while let Some(part) = parts.pop() {
            self.steps += 1;
            match part {
                _ if self.steps > MOST_STEPS => return true,
                Expression::Atom(atom) if !self.assume(atom) => return false,
                Expression::Same { terms, is_negated } if !self.identify(*terms, *is_negated) => return false,
                Expression::All(inner) => parts.extend(inner),
                Expression::Any(alternatives) => {
                    let assumed = (self.tests.len(), self.identities.len());
                    return alternatives.iter().any(|alternative| {
                        self.tests.truncate(assumed.0);
                        self.identities.truncate(assumed.1);
                        self.allow([&parts[..], &[alternative]].concat())
                    });
                }
                _ => {}
            }
        }
        true
    }

    fn identify(&mut self, mut terms: [Term; 2], is_negated: bool) -> bool {
        if terms[0].role().is_some() == terms[1].role().is_some() {
            return (terms[0] == terms[1]) != is_negated;
        }
        terms.sort_by_key(|term| term.role().is_none());
        let clashes = |&(known, differs): &([Term; 2], bool)| match (known[0] == terms[0], known[1] == terms[1]) {
            (true, true) => differs != is_negated,
            (true, false) | (false, true) => !differs && !is_negated,
            (false, false) => false,
        };
        let is_possible = !self.identities.iter().any(clashes);
        self.identities.push((terms, is_negated));
        is_possible
    }

    /// Whether something that is so now goes against another test of the same predicate.
    fn rules_out(
        &self,
        &(subject, test, passes): &(Reference, Test, bool),
        &(other, other_test, other_passes): &(Reference, Test, bool),
    ) -> bool {
        let surely_differ = |one: Term, another: Term| {
            one != another && one.role().is_some() == another.role().is_some() && another != Term::ANYONE
        };
        if !passes
            || test.window != Window::NOW
            || subject.terms().any(|term| term == Term::ANYONE)
            || (Test { window: Window::NOW, ..other_test }) != test
        {
            return false;
        }
        if other_passes {
            return self.vocabulary.predicate(test.predicate).is_exclusive
                && other_test == test
                && other.second == subject.second
                && surely_differ(subject.first, other.first);
        }
        let is_of_two = subject.second.is_none_or(|second| surely_differ(subject.first, second));
        other_test.window.latest == 0
            && subject
                .terms()
                .zip(other.terms())
                .all(|(own, wanted)| own == wanted || wanted == Term::ANYONE && is_of_two)
    }

    /// Whether the atom can hold together with those before it.
    fn assume(&mut self, atom: &Atom) -> bool {
        let (predicate, mut subject) = (self.vocabulary.predicate(atom.subject.predicate), atom.subject);
        let mirror = subject.second.map(|second| Reference { first: second, second: Some(subject.first), ..subject });
        if let Some(mirror) =
            mirror.filter(|mirror| predicate.is_mutual && self.tests.iter().any(|(known, ..)| known == mirror))
        {
            subject = mirror;
        }
        let new = (subject, atom.test, !atom.is_negated);
        if self.tests.iter().any(|old| {
            *old == (subject, atom.test, atom.is_negated) || self.rules_out(old, &new) || self.rules_out(&new, old)
        }) {
            return false;
        }
        self.tests.push(new);
        if atom.test.window != Window::NOW || subject.terms().any(|term| term == Term::ANYONE) {
            return true;
        }
        let present = || self.tests.iter().filter(|(_, test, _)| test.window == Window::NOW);
        let Some((least, most)) = predicate.range else {
            let is_assumed = |&predicate, holds| {
                present().any(|&(known, _, passes)| known == Reference { predicate, ..subject } && passes == holds)
            };
            return match atom.is_negated {
                false => {
                    !predicate.excludes.iter().any(|rival| is_assumed(rival, true))
                        && !predicate.groups.iter().any(|group| is_assumed(group, false))
                }
                true => !predicate.members.iter().any(|member| is_assumed(member, true)),
            };
        };
        // If any value meets every test, then one at or next to a level or an end of the range does.
        let about_it = || present().filter(|(known, ..)| *known == subject);
        let levels = about_it().flat_map(|(_, test, _)| [test.level.next_down(), test.level, test.level.next_up()]);
        let mut values = levels.chain([least, most]).filter(|value| (least..=most).contains(value));
        values.any(|value| about_it().all(|(_, test, passes)| test.accepts(value) == *passes))
    }
}

/// Warns of repeats and stacked thresholds among rules that add to one score.
pub(crate) fn lint_rules<'a>(rules: impl IntoIterator<Item = (&'a Rule, Node<'a>)>) {
    let hasher = DefaultHashBuilder::default();
    let (mut wholes, mut ladders) = (HashMap::new(), HashMap::new());
    for (rule, node) in rules {
        let parts = &rule.when.written.parts;
        // A sum, so that the order of the parts does not matter.
        let whole =
            parts.iter().fold(hasher.hash_one(rule.when.roles), |sum, part| sum.wrapping_add(hasher.hash_one(part)));
        if let Some(earlier) = wholes.insert(whole, node) {
            node.warn(format_args!(
                "this rule has the same condition as the one at {}, so both always count",
                earlier.place()
            ));
            continue;
        }
        for part in parts {
            let Expression::Atom(Atom { subject, test, is_negated: false, .. }) = part else { continue };
            let is_rising = match test.relation {
                Relation::Above | Relation::AtLeast => true,
                Relation::Below | Relation::AtMost => false,
                Relation::Equal | Relation::Unequal => continue,
            };
            let ladder = (
                whole.wrapping_sub(hasher.hash_one(part)),
                subject,
                test.window,
                is_rising,
                rule.weight > Weight::ZERO,
            );
            let Some((level, weight, earlier)) = ladders.insert(ladder, (test.level, rule.weight, node)) else {
                continue;
            };
            // Equal steps are the right way to write a ladder; larger ones further along were meant as totals.
            let is_further = (test.level > level) == is_rising;
            if weight != rule.weight && (rule.weight.get().abs() > weight.get().abs()) == is_further {
                let (level, alone) = if is_further { (test.level, rule.weight) } else { (level, weight) };
                node.warn(format_args!(
                    "this threshold stacks with the one at {}: past {level} both fire, and add {} rather than {alone}",
                    earlier.place(),
                    weight + rule.weight
                ));
            }
        }
    }
}
