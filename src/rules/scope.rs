//! The roles that a piece of content may speak of.

use std::collections::BTreeMap;

use super::{Cast, Kinds, MAX_ROLES, Term, Vocabulary};
use crate::ids::UnknownName;

#[derive(Clone, Debug)]
pub(super) struct Role {
    pub name: String,
    pub kinds: Kinds,
    /// Whether the kinds were given, and not worked out from how it is used.
    pub is_typed: bool,
    /// Whether the author or the engine named it ahead of its use.
    pub is_declared: bool,
    pub uses: u32,
}

/// Role names in order. A condition adds the new names that it meets.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub(super) roles: Vec<Role>,
}

impl Scope {
    /// Starts with these roles.
    pub fn of(roles: &[(&str, Kinds)]) -> Self {
        let role = |&(name, kinds): &(&str, Kinds)| Role {
            name: name.to_owned(),
            kinds,
            is_typed: true,
            is_declared: true,
            uses: 0,
        };
        Self { roles: roles.iter().map(role).collect() }
    }

    /// The role names, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.roles.iter().map(|role| role.name.as_str())
    }

    /// The number of the role with this name.
    pub fn role(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name)
    }

    /// The id of the object in each filled role.
    pub fn named(&self, cast: &Cast, vocabulary: &Vocabulary) -> BTreeMap<String, String> {
        let member =
            |(role, name): (usize, &str)| Some((name.to_owned(), vocabulary.objects.name(cast.get(role)?).to_owned()));
        self.names().enumerate().filter_map(member).collect()
    }

    /// The reverse of [`Self::named`], if every role is filled by an object that there still is.
    pub fn cast(&self, named: &BTreeMap<String, String>, vocabulary: &Vocabulary) -> Option<Cast> {
        self.names().map(|role| vocabulary.objects.get(named.get(role)?)).collect::<Option<Vec<_>>>().map(Cast::of)
    }

    /// What may fill a role. One that nothing narrows is a character.
    pub fn kinds(&self, role: usize) -> Kinds {
        let Role { kinds, is_typed, uses, .. } = self.roles[role];
        if kinds == Kinds::ANY && !is_typed && uses == 0 { Kinds::CHARACTER } else { kinds }
    }

    /// The role or object with this name. A role hides an object.
    pub fn find(&self, name: &str, vocabulary: &Vocabulary) -> Result<Term, UnknownName> {
        let term = self.role(name).map(Term::of_role).or_else(|| vocabulary.object_called(name).map(Term::of_object));
        let kind = if self.roles.is_empty() { "object" } else { "role or object" };
        term.ok_or_else(|| UnknownName::among(kind, name, self.names().chain(vocabulary.objects.names())))
    }

    /// Notes that something other than a rule, such as a line, needs a role.
    pub fn count_use(&mut self, role: usize) {
        self.roles[role].is_declared = true;
    }

    pub(super) fn add(&mut self, name: &str, is_declared: bool) -> Result<Term, String> {
        if self.roles.len() == MAX_ROLES {
            return Err(format!("{name:?} is one role more than the limit of {MAX_ROLES}"));
        }
        self.roles.push(Role { name: name.to_owned(), kinds: Kinds::ANY, is_typed: false, is_declared, uses: 0 });
        Ok(Term::of_role(self.roles.len() - 1))
    }

    /// Counts a use of `term` where one of `wanted` belongs, or gives the kinds that it has instead.
    pub(super) fn require(&mut self, term: Term, wanted: Kinds, vocabulary: &Vocabulary) -> Result<(), Kinds> {
        let kinds = match (term.role(), Cast::default().resolve(term)) {
            (Some(role), _) => {
                let role = &mut self.roles[role];
                role.uses += 1;
                if !role.is_typed && role.kinds.meets(wanted) {
                    role.kinds.0 &= wanted.0;
                }
                role.kinds
            }
            (None, Some(object)) => vocabulary.kind_of(object),
            (None, None) => wanted,
        };
        if kinds.meets(wanted) { Ok(()) } else { Err(kinds) }
    }
}
