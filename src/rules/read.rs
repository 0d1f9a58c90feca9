//! Conditions, changes and intents from content, and from text that arrives during play.

use std::sync::Arc;

use super::expression::Expression;
use super::parse::Parser;
use super::scope::Role;
use super::tokens::Tokens;
use super::{Cast, Change, Condition, Facts, Fault, Intent, Kinds, MAX_ROLES, Reference, Scope, Term, Vocabulary};
use crate::content::Node;
use crate::ids::{Id, UnknownName};

/// The most ways of filling one condition's own roles.
const MAX_CASTS: f64 = 2e9;
/// For the answers to all tests, in one playthrough.
const MAX_TABLE_BYTES: usize = 512 << 20;

/// The roles and the condition of one rule, while it is being read.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The roles met so far.
    pub scope: Scope,
    /// How many of them the rule is handed.
    given: usize,
    parts: Vec<Expression>,
    is_faulty: bool,
}

impl Draft {
    /// A rule that is handed these roles.
    pub fn new(scope: &Scope) -> Self {
        let typed =
            |(number, role): (usize, &Role)| Role { kinds: scope.kinds(number), is_typed: true, ..role.clone() };
        let scope = Scope { roles: scope.roles.iter().enumerate().map(typed).collect() };
        Self { given: scope.roles.len(), scope, parts: Vec::new(), is_faulty: false }
    }

    /// Adds the roles that a list names, which then need no other mention.
    pub fn declare(&mut self, roles: Option<Node>) {
        for node in roles.into_iter().flat_map(Node::list) {
            match node.text().map(|name| (self.scope.role(&name), name)) {
                Some((Some(role), _)) => self.scope.roles[role].is_declared = true,
                Some((None, name)) => _ = self.scope.add(&name, true).map_err(|message| node.error(message)),
                None => {}
            }
        }
    }

    /// Adds a condition, which may bring new roles.
    pub fn require(&mut self, condition: Option<Node>, vocabulary: &Vocabulary) {
        if let Some(expression) = self.parse(condition, vocabulary, true, |parser| parser.condition()) {
            expression.add_conjuncts(&mut self.parts);
        }
    }

    /// Adds a condition that must also hold with the first two roles swapped.
    pub fn require_both_ways(&mut self, condition: Option<Node>, vocabulary: &Vocabulary) {
        let known = self.parts.len();
        self.require(condition, vocabulary);
        let mut mirrored = self.parts[known..].to_vec();
        let mut swap = |term: &mut Term| {
            *term = term.role().filter(|&role| role < 2).map_or(*term, |role| Term::of_role(1 - role));
        };
        mirrored.iter_mut().for_each(|part| part.each_term_mut(&mut swap));
        self.parts.extend(mirrored);
    }

    /// Reads changes over the roles so far.
    pub fn changes(&mut self, changes: Option<Node>, vocabulary: &Vocabulary) -> Vec<Change> {
        self.parse(changes, vocabulary, false, |parser| parser.changes()).unwrap_or_default()
    }

    /// Reads intents. With `adds_roles` they may bring new roles, which then need no other mention.
    pub fn intents(&mut self, intents: Option<Node>, vocabulary: &Vocabulary, adds_roles: bool) -> Vec<Intent> {
        let known = self.scope.roles.len();
        let intents = self.parse(intents, vocabulary, adds_roles, |parser| parser.intents());
        self.scope.roles[known..].iter_mut().for_each(|role| role.is_declared = true);
        intents.unwrap_or_default()
    }

    /// The role or object with this name, as a character. A new name is a new role.
    pub fn character(&mut self, name: &str, node: Node, vocabulary: &Vocabulary) -> Option<Term> {
        let term = self.scope.find(name, vocabulary).or_else(|_| self.scope.add(name, name == "initiator"));
        let term = term.map_err(|message| node.error(message)).ok()?;
        let mismatch = |found| node.error(format_args!("{name:?} must be a character, but is {found}"));
        self.scope.require(term, Kinds::CHARACTER, vocabulary).map_err(mismatch).ok().map(|()| term)
    }

    /// The same rule with `leading` as its first roles, of the kinds given. A named object gets a role of its own.
    pub fn led_by(&self, leading: &[(Term, Kinds)], node: Node, vocabulary: &Vocabulary) -> Option<Self> {
        let others =
            (0..self.scope.roles.len()).map(Term::of_role).filter(|term| leading.iter().all(|(led, _)| led != term));
        let order: Vec<Term> = leading.iter().map(|&(term, _)| term).chain(others).collect();
        if order.len() > MAX_ROLES {
            node.error(format_args!("the roles and the objects in the intent are more than the limit of {MAX_ROLES}"));
            return None;
        }
        let mut led = Self { scope: Scope::default(), given: 0, ..self.clone() };
        for part in &mut led.parts {
            part.each_term_mut(&mut |term| {
                *term = order.iter().position(|old| old == term).map_or(*term, Term::of_role)
            });
        }
        for (index, &term) in order.iter().enumerate() {
            let mut role = term.role().map(|role| self.scope.roles[role].clone()).unwrap_or_else(|| {
                led.parts.push(Expression::Same { terms: [Term::of_role(index), term], is_negated: false });
                let name = Cast::default().resolve(term).map_or("", |object| vocabulary.objects.name(object));
                Role { name: name.to_owned(), kinds: Kinds::ANY, is_typed: true, is_declared: true, uses: 1 }
            });
            if let Some(&(_, kinds)) = leading.get(index) {
                (role.kinds, role.is_typed) = (kinds, true);
            }
            led.scope.roles.push(role);
        }
        Some(led)
    }

    /// Warns at `node` of roles that are used once, and of a condition that can never hold.
    pub fn lint(&self, node: Node, vocabulary: &Vocabulary) {
        if self.is_faulty {
            return;
        }
        for role in self.scope.roles[self.given..].iter().filter(|role| role.uses == 1 && !role.is_declared) {
            let known = self.scope.names().filter(|name| *name != role.name).chain(vocabulary.objects.names());
            let is_word = role.name.chars().count() > 2;
            let advice = match UnknownName::among("role", &role.name, known.take_while(|_| is_word)).nearest {
                Some(nearest) => format!("did you mean {nearest:?}?"),
                None => "write \"anyone\", or list it under \"roles\" to count each object that fits".to_owned(),
            };
            node.warn(format_args!("the role {:?} is used only once; {advice}", role.name));
        }
        if !super::lint::may_hold(&self.parts, vocabulary) {
            node.warn("this condition can never hold");
        }
    }

    /// The condition, which fills every role that is still open. From now on, facts keep tables for it.
    pub fn finish(self, node: Node, vocabulary: &mut Vocabulary) -> Condition {
        let roles = self.scope.roles.len();
        self.finish_casting(roles, node, vocabulary)
    }

    /// Like [`Self::finish`]; but of the roles that it was handed after the first `always`, it fills only those that it
    /// needs, so that it can be tried once for all of the others' objects.
    pub fn finish_casting(mut self, always: usize, node: Node, vocabulary: &mut Vocabulary) -> Condition {
        let own = self.given..self.scope.roles.len();
        self.limit_casts(MAX_CASTS, node, vocabulary);
        let implied = self.keep_roles_from_named_partners();
        let had_room = vocabulary.table_words * 8 <= MAX_TABLE_BYTES;
        for part in &mut self.parts {
            part.each_atom_mut(&mut |atom, is_step| {
                atom.table = Some(vocabulary.table_for(atom.test));
                if is_step && atom.test.window.earliest.is_none() {
                    vocabulary.predicates[atom.test.predicate.index()].horizon = Some(i64::MAX);
                }
            });
        }
        if had_room && vocabulary.table_words * 8 > MAX_TABLE_BYTES {
            node.error(format_args!(
                "so many different tests on so many objects are past the limit of {} MB",
                MAX_TABLE_BYTES >> 20
            ));
        }
        let cast = if own.is_empty() { always.min(own.end) } else { own.end };
        let mut condition = Condition::new(self.parts, self.scope, ((1u16 << cast) - 1) as u8);
        condition.written.implied = implied;
        condition
    }

    /// Raises an error if the rule's own roles can be filled in more ways than `most`.
    pub fn limit_casts(&mut self, most: f64, node: Node, vocabulary: &Vocabulary) {
        let own = self.given..self.scope.roles.len();
        let casts: f64 = own.clone().map(|role| vocabulary.objects_of(self.scope.kinds(role)).count() as f64).product();
        if casts > most && !std::mem::replace(&mut self.is_faulty, true) {
            node.error(format_args!(
                "{} roles can be filled in {casts:.1e} ways, which is past the limit of {most:.0e}",
                own.len()
            ));
        }
    }

    /// In `buddy(x, ada) < 50`, nobody means Ada herself. This adds the parts that say so, and gives their number.
    fn keep_roles_from_named_partners(&mut self) -> usize {
        let pair = |part: &Expression| {
            let Expression::Atom(atom) = part else { return None };
            let (first, second) = (atom.subject.first, atom.subject.second?);
            let is_named = |term| Cast::default().resolve(term).is_some();
            [[first, second], [second, first]]
                .into_iter()
                .find(|&[role, other]| role.role().is_some_and(|role| role >= self.given) && is_named(other))
        };
        let pairs: Vec<_> = self.parts.iter().filter_map(pair).collect();
        self.parts.extend(pairs.iter().map(|&terms| Expression::Same { terms, is_negated: true }));
        pairs.len()
    }

    fn parse<T>(
        &mut self,
        node: Option<Node>,
        vocabulary: &Vocabulary,
        adds_roles: bool,
        read: impl FnOnce(&mut Parser) -> Result<T, Fault>,
    ) -> Option<T> {
        let node = node?;
        let parsed = node.text().and_then(|text| {
            let parsed = vocabulary.parse(&text, &mut self.scope, adds_roles, read);
            parsed.map_err(|fault| node.within(fault.at).error(fault)).ok()
        });
        self.is_faulty |= parsed.is_none();
        parsed
    }
}

impl Facts {
    /// Makes the changes that a list in content gives, such as the facts that a world begins with.
    pub fn apply_listed(&mut self, list: &[Node]) {
        for &node in list {
            let changes = Draft::new(&Scope::default()).changes(Some(node), &self.vocabulary);
            self.apply(&changes, &Cast::default(), &mut |_| {});
        }
    }
}

impl Vocabulary {
    /// Ends the reading of conditions. `None` if their tables are past the limit, which has been reported.
    pub fn close(self) -> Option<Arc<Self>> {
        (self.table_words * 8 <= MAX_TABLE_BYTES).then(|| Arc::new(self))
    }

    /// A condition that arrives during play. It is slower than one from content, since facts keep no tables for it.
    pub fn condition(&self, text: &str) -> Result<Condition, Fault> {
        let (mut scope, mut parts) = (Scope::default(), Vec::new());
        self.parse(text, &mut scope, false, |parser| parser.condition())?.add_conjuncts(&mut parts);
        let mut forgotten = None;
        for part in &mut parts {
            part.each_atom_mut(&mut |atom, is_step| {
                let (horizon, window) = (self.predicate(atom.test.predicate).horizon, atom.test.window);
                let is_kept = match window.earliest {
                    Some(_) => window.horizon() <= horizon,
                    None => horizon == Some(i64::MAX) || !is_step && self.tables.contains_key(&atom.test),
                };
                forgotten = forgotten.or((!is_kept).then_some(atom.test.predicate));
            });
        }
        match forgotten.map(|predicate| self.names.name(predicate)) {
            Some(name) => {
                Err(Fault::new(0, format_args!("no rule looks that far back at {name}, so that past is not kept")))
            }
            None => Ok(Condition::new(parts, scope, 0)),
        }
    }

    /// Changes to named objects, such as `trust(ada, bram) += 10, not sad(ada)`.
    pub fn changes(&self, text: &str) -> Result<Vec<Change>, Fault> {
        self.parse(text, &mut Scope::default(), false, |parser| parser.changes())
    }

    /// One fact over the roles of `scope`, such as `trust(ada, bram)`.
    pub fn reference(&self, text: &str, scope: &Scope) -> Result<Reference, Fault> {
        self.parse(text, &mut scope.clone(), false, |parser| {
            let reference = parser.reference("a fact, such as trust(x, y)")?;
            if parser.tokens.is_done() { Ok(reference) } else { Err(parser.tokens.expected("the end")) }
        })
    }

    pub(super) fn parse<T>(
        &self,
        text: &str,
        scope: &mut Scope,
        adds_roles: bool,
        read: impl FnOnce(&mut Parser) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        read(&mut Parser { tokens: Tokens::new(text)?, vocabulary: self, scope, adds_roles })
    }
}
