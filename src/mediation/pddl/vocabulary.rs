//! Types, objects, predicates and variables: declared, or inferred from their use.

use hashbrown::{HashMap, HashSet};
use smallvec::{SmallVec, smallvec};

use super::{Expression, Formula, Model, ObjectId, PredicateId, Term, TypeId};
use crate::ids::{Id, Names, UnknownName};

/// The most variables in scope at once: parameters and quantified ones together.
pub const MAX_VARIABLES: usize = 64;
/// The most objects in a problem.
pub const MAX_OBJECTS: usize = 100_000;
/// The most types in a domain.
pub const MAX_TYPES: usize = 1000;
/// The search for a near name is slow, so a file with more unknown names than this gets no more hints.
const MAX_HINTS: usize = 50;

pub(super) type Kinds = SmallVec<[TypeId; 1]>;

/// How much may be inferred in the text being read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Domain,
    Problem,
    /// PDDL quoted in `mediation.ron`, where an unknown name can only be a slip.
    Quotation,
}

pub(crate) struct Reader {
    pub model: Model,
    pub(super) part: Part,
    pub(super) scope: Vec<String>,
    /// How many of the objects the domain itself declares.
    pub(super) constants: usize,
    has_problem: bool,
    predicates: HashMap<String, SmallVec<[PredicateId; 1]>>,
    warned: HashSet<String>,
}

impl Reader {
    pub(super) fn new(has_problem: bool) -> Self {
        let mut model = Model {
            name: String::new(),
            types: Names::new("type"),
            subtypes: Vec::new(),
            objects: Names::new("object"),
            object_types: Vec::new(),
            predicates: Vec::new(),
            operators: Vec::new(),
            whens: Vec::new(),
            dynamic: Vec::new(),
            axioms: Vec::new(),
            initial: Vec::new(),
            goal: Formula::TRUE,
            watched: Vec::new(),
        };
        model.types.intern("object");
        let (predicates, warned) = Default::default();
        Self { model, part: Part::Domain, scope: Vec::new(), constants: 0, has_problem, predicates, warned }
    }

    /// A habit that runs through a file is told where it first shows.
    pub(super) fn warn_once(&mut self, place: &Expression, message: String) {
        if !self.warned.contains(&message) {
            place.warn(&message);
            self.warned.insert(message);
        }
    }

    /// `a b - type c - (either one other) d`
    pub(super) fn typed_list<'e, 'a>(&mut self, mut items: &'e [Expression<'a>]) -> Vec<(&'e Expression<'a>, Kinds)> {
        let mut typed = Vec::with_capacity(items.len());
        while !items.is_empty() {
            let (names, rest) = items.split_at(items.iter().position(|item| item.span == "-").unwrap_or(items.len()));
            let kinds = match rest {
                [_, kind, ..] if kind.head() == "either" => kind.tail().iter().map(|one| self.kind(one)).collect(),
                [_, kind, ..] => smallvec![self.kind(kind)],
                [dash] => dash.refuse("expected a type after the dash").unwrap_or_default(),
                [] => smallvec![TypeId::new(0)],
            };
            names.iter().filter(|name| name.is_list()).for_each(|list| list.error("expected a name, not a list"));
            typed.extend(names.iter().filter(|name| !name.is_list()).map(|name| (name, kinds.clone())));
            items = rest.get(2..).unwrap_or_default();
        }
        typed
    }

    fn kind(&mut self, name: &Expression) -> TypeId {
        let word = name.word();
        if name.is_list() || word.starts_with(['?', '-']) {
            name.error("expected a type, or (either TYPE ...)");
        } else if self.model.types.get(&word).is_none() {
            let hint = self.hint(&word, self.model.types.names());
            self.warn_once(name, format!("the type {word:?} is not declared, and is taken as a kind of object{hint}"));
        }
        self.declare_type(&word, name)
    }

    pub(super) fn declare_type(&mut self, name: &str, place: &Expression) -> TypeId {
        if self.model.types.len() > MAX_TYPES && self.model.types.get(name).is_none() {
            place.error(format_args!("there are more types than the limit of {MAX_TYPES}"));
            return TypeId::new(0);
        }
        self.model.types.intern(name)
    }

    /// Brings variables into scope, and gives their types.
    pub(super) fn declare_variables(&mut self, items: &[Expression]) -> Option<Vec<TypeId>> {
        let (outer, mut types) = (self.scope.len(), Vec::new());
        for (name, kinds) in self.typed_list(items) {
            let word = name.word().into_owned();
            if !word.starts_with('?') {
                return name.refuse(format_args!("expected a variable, such as ?{word}"));
            } else if self.scope[outer..].contains(&word) {
                return name.refuse(format_args!("duplicate variable {word}"));
            } else if self.scope.len() == MAX_VARIABLES {
                return name.refuse(format_args!("more variables are in scope than the limit of {MAX_VARIABLES}"));
            }
            self.scope.push(word);
            types.push(if let [kind] = kinds[..] { kind } else { self.union(&kinds, name) });
        }
        Some(types)
    }

    fn union(&mut self, kinds: &[TypeId], place: &Expression) -> TypeId {
        let names: Vec<&str> = kinds.iter().map(|&kind| self.model.types.name(kind)).collect();
        let union = self.declare_type(&format!("(either {})", names.join(" ")), place);
        self.model.subtypes.extend(kinds.iter().map(|&kind| (kind, union)));
        union
    }

    pub(super) fn declare_objects(&mut self, section: &Expression) {
        for (name, kinds) in self.typed_list(section.tail()) {
            let word = name.word();
            if word.starts_with(['?', ':']) {
                name.error("expected the name of an object");
            } else if self.model.objects.len() == MAX_OBJECTS {
                return name.error(format_args!("there are more objects than the limit of {MAX_OBJECTS}"));
            } else if self.model.objects.get(&word).is_some() {
                self.warn_once(name, format!("the object {word:?} is declared twice, and has each type given"));
            }
            let object = self.model.objects.intern(&word);
            self.model.object_types.extend(kinds.into_iter().map(|kind| (object, kind)));
        }
    }

    pub(super) fn term(&mut self, name: &Expression) -> Option<Term> {
        let word = name.word();
        if !word.starts_with('?') {
            return self.object(&word, name).map(Term::Object);
        }
        let variable = self.scope.iter().rposition(|known| *known == word).map(Term::Variable);
        variable.or_else(|| name.refuse(UnknownName::among("variable", &word, self.scope.iter().map(String::as_str))))
    }

    fn object(&mut self, word: &str, place: &Expression) -> Option<ObjectId> {
        let message = match self.model.objects.get(word) {
            Some(object) if self.part != Part::Domain || object.index() < self.constants => return Some(object),
            None if self.part == Part::Quotation => return place.refuse(self.model.objects.find(word).err()?),
            None if word == "-" => return place.refuse("a type belongs in a declaration, not in an atom"),
            None if self.has_problem => {
                let hint = self.hint(word, self.model.objects.names());
                format!("the object {word:?} is not declared, so no parameter stands for it{hint}")
            }
            _ => format!("{word:?} is not among the domain's :constants, and is taken from the problem"),
        };
        self.warn_once(place, message);
        Some(self.model.objects.intern(word))
    }

    pub(super) fn has_predicate(&self, name: &str) -> bool {
        self.predicates.contains_key(name)
    }

    fn find_predicate(&self, name: &str, arity: usize) -> Option<PredicateId> {
        self.predicates.get(name)?.iter().copied().find(|id| self.model.predicates[id.index()].1 == arity)
    }

    pub(super) fn declare_predicate(&mut self, name: &str, arity: usize) -> PredicateId {
        self.find_predicate(name, arity).unwrap_or_else(|| {
            let id = PredicateId::new(self.model.predicates.len());
            self.model.predicates.push((name.to_owned(), arity));
            self.predicates.entry_ref(name).or_default().push(id);
            id
        })
    }

    /// The predicate that `atom` uses.
    pub(super) fn predicate(&mut self, atom: &Expression) -> Option<PredicateId> {
        let (name, arity) = (atom.head(), atom.tail().len());
        if let Some(known) = self.find_predicate(&name, arity) {
            return Some(known);
        }
        let known = || self.model.predicates.iter().map(|(name, _)| name.as_str());
        let hint = self.hint(&name, known());
        let (fault, guess) = match self.predicates.get(&*name).map(|ids| self.model.predicates[ids[0].index()].1) {
            Some(usual) => (
                format!("{name:?} has {arity} arguments here and {usual} elsewhere"),
                ", so this is taken as another predicate".to_owned(),
            ),
            None if self.part == Part::Quotation => {
                return atom.refuse(UnknownName::among("predicate", &name, known()));
            }
            None => {
                (format!("the predicate {name:?} is not declared"), format!(", and is inferred from its use{hint}"))
            }
        };
        if self.part == Part::Quotation {
            return atom.refuse(fault);
        }
        self.warn_once(atom, fault + &guess);
        Some(self.declare_predicate(&name, arity))
    }

    /// Files that declare nothing have many unknown names, so only one that is a letter away is suggested.
    fn hint<'a>(&self, name: &str, mut known: impl Iterator<Item = &'a str>) -> String {
        let is_near = |other: &&str| other.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(name, other) == 1;
        let near = (self.warned.len() < MAX_HINTS && (4..100).contains(&name.len())).then(|| known.find(is_near));
        near.flatten().map(|near| format!("; did you mean {near:?}?")).unwrap_or_default()
    }
}
