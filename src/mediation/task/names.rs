//! Facts and actions to and from their PDDL text.

use super::{ActionId, FactId, Literal, State, Task};
use crate::ids::{Id, Names, UnknownName};
use crate::mediation::pddl::{ObjectId, OperatorId, PredicateId, Role};

#[derive(Debug)]
pub(crate) struct Signature {
    pub name: String,
    pub role: Role,
    pub parameters: Vec<String>,
}

/// A predicate with its arguments.
pub(crate) type GroundAtom = (PredicateId, smallvec::SmallVec<[ObjectId; 4]>);

#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub objects: Names<ObjectId>,
    pub predicates: Vec<(String, usize)>,
    pub operators: Vec<Signature>,
    /// The facts that follow those of the rules.
    pub fact_atoms: Vec<GroundAtom>,
    /// What is true throughout.
    pub constant_atoms: Vec<GroundAtom>,
}

/// Why some text names no action that can be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActionError {
    /// The operator or an argument is not in the story.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The form that the operator has.
    #[error("wrong number of arguments: expected {0}")]
    Arguments(String),
    /// No play leads to a state that allows the action.
    #[error("{0} is never possible in this story")]
    Impossible(String),
}

impl Task {
    /// The objects' names and ids.
    pub fn objects(&self) -> &Names<ObjectId> {
        &self.vocabulary.objects
    }

    /// The name of the action's operator.
    pub fn verb(&self, action: ActionId) -> &str {
        &self.vocabulary.operators[self.action(action).operator.index()].name
    }

    /// Such as `(move hero hall)`.
    pub fn action_name(&self, action: ActionId) -> String {
        self.bracketed(self.verb(action), self.arguments(action))
    }

    /// Such as `(not (at hero hall))`.
    pub fn literal_name(&self, literal: Literal) -> String {
        let fact = match self.atom(literal.fact()) {
            Some(atom) => self.atom_name(atom),
            None => format!("(:rule {})", literal.fact().index()),
        };
        if literal.value() { fact } else { format!("(not {fact})") }
    }

    /// Every atom that is true in `state`, including those that never change.
    pub fn true_atoms(&self, state: &State) -> Vec<String> {
        let held = self.atoms().filter(|(_, fact)| fact.is_none_or(|fact| state.has(fact)));
        held.map(|(atom, _)| self.atom_name(atom)).collect()
    }

    /// Every atom that can be true, with its fact unless it always is.
    pub(crate) fn atoms(&self) -> impl Iterator<Item = (&GroundAtom, Option<FactId>)> {
        let changing = self.vocabulary.fact_atoms.iter().zip((self.rule_count..).map(|fact| Some(FactId::new(fact))));
        changing.chain(self.vocabulary.constant_atoms.iter().map(|atom| (atom, None)))
    }

    /// `None` for the fact that a rule is in force.
    pub(crate) fn atom(&self, fact: FactId) -> Option<&GroundAtom> {
        self.vocabulary.fact_atoms.get(fact.index().checked_sub(self.rule_count)?)
    }

    pub(crate) fn atom_name(&self, (predicate, arguments): &GroundAtom) -> String {
        self.bracketed(&self.vocabulary.predicates[predicate.index()].0, arguments)
    }

    fn bracketed(&self, name: &str, arguments: &[ObjectId]) -> String {
        let arguments = arguments.iter().flat_map(|&object| [" ", self.objects().name(object)]);
        ["(", name].into_iter().chain(arguments).chain([")"]).collect()
    }

    /// The action that `text` names, in any case and with or without its brackets. Of two operators with one name, the
    /// one that `state` allows is preferred.
    pub fn find_action(&self, text: &str, state: &State) -> Result<ActionId, ActionError> {
        self.find_among(text, state, |role| role == Role::Ordinary)
    }

    pub(crate) fn find_among(
        &self,
        text: &str,
        state: &State,
        is_wanted: impl Fn(Role) -> bool,
    ) -> Result<ActionId, ActionError> {
        let text = text.to_lowercase();
        let mut words = text.split(|c: char| c.is_whitespace() || "()".contains(c)).filter(|word| !word.is_empty());
        let verb = words.next().unwrap_or_default();
        let operators =
            || self.vocabulary.operators.iter().enumerate().filter(|(_, operator)| is_wanted(operator.role));
        let named = || operators().filter(|(_, operator)| operator.name == verb);
        let Some((_, first)) = named().next() else {
            return Err(UnknownName::among("action", verb, operators().map(|(_, operator)| &*operator.name)).into());
        };
        let arguments: Vec<_> = words.map(|word| self.objects().find(word)).collect::<Result<_, _>>()?;
        if named().all(|(_, operator)| operator.parameters.len() != arguments.len()) {
            let form = std::iter::once(&first.name).chain(&first.parameters).cloned().collect::<Vec<_>>().join(" ");
            return Err(ActionError::Arguments(format!("({form})")));
        }
        let bound = named().filter_map(|(operator, _)| self.bind(OperatorId::new(operator), &arguments));
        bound
            .min_by_key(|&action| !self.allows(state, action))
            .ok_or_else(|| ActionError::Impossible(self.bracketed(verb, &arguments)))
    }

    /// Says why a character cannot take the action now.
    pub(crate) fn check_allowed(&self, state: &State, action: ActionId) -> Result<(), String> {
        if self.role(action) != Role::Ordinary {
            return Err("it is no character's action".to_owned());
        } else if self.allows(state, action) {
            return Ok(());
        }
        let mut grounds = Vec::new();
        self.action(action).precondition.grounds(state, &mut grounds);
        let unmet: Vec<_> = grounds.into_iter().map(|literal| self.literal_name(literal.negated())).collect();
        Err(format!("it needs {}", unmet.join(" or ")))
    }

    /// The drama manager's action of this name, if it changes facts.
    pub(crate) fn direction(&self, name: &str) -> Option<ActionId> {
        let operators = &self.vocabulary.operators;
        self.bind(OperatorId::new(operators.iter().position(|it| it.role == Role::Direction && it.name == name)?), &[])
    }

    pub(crate) fn bind(&self, operator: OperatorId, arguments: &[ObjectId]) -> Option<ActionId> {
        let found =
            self.actions.binary_search_by_key(&(operator, arguments), |action| (action.operator, &action.arguments));
        found.ok().map(ActionId::new)
    }
}
