//! The domain file.

use std::rc::Rc;

use hashbrown::HashSet;

use super::{Definition, Expression, Operator, Reader, Role, unsupported};
use crate::ids::{Id, UnknownName};

const SECTIONS: [&str; 7] = [":requirements", ":types", ":constants", ":predicates", ":action", ":derived", ":axiom"];
/// What is declared here changes nothing: a feature that is not supported is refused where it is used.
const STANDARD_REQUIREMENTS: [&str; 11] = [
    ":strips",
    ":typing",
    ":negative-preconditions",
    ":disjunctive-preconditions",
    ":equality",
    ":existential-preconditions",
    ":universal-preconditions",
    ":quantified-preconditions",
    ":conditional-effects",
    ":adl",
    ":derived-predicates",
];

/// The parts of an action or an axiom, each a keyword and what follows it.
pub(super) struct Fields<'e, 'a>(Vec<(String, &'e [Expression<'a>])>);

impl<'e, 'a> Fields<'e, 'a> {
    pub fn read(items: &'e [Expression<'a>], known: &[&str]) -> Self {
        let mut fields = Self(Vec::new());
        for field in items.chunk_by(|_, next| !next.span.starts_with(':')) {
            let keyword = field[0].word().into_owned();
            if fields.0.iter().any(|(earlier, _)| *earlier == keyword) {
                field[0].error(format_args!("duplicate {keyword}"));
            } else if known.contains(&&*keyword) {
                fields.0.push((keyword, &field[1..]));
            } else {
                refuse_keyword(&keyword, &field[0], known);
            }
        }
        fields
    }

    pub fn get(&self, keyword: &str) -> &'e [Expression<'a>] {
        self.0.iter().find(|(name, _)| name == keyword).map_or(&[], |&(_, values)| values)
    }

    /// The items of a field that is one list.
    pub fn list(&self, keyword: &str) -> Option<&'e [Expression<'a>]> {
        match self.get(keyword) {
            [] => Some(&[]),
            [list] if list.is_list() => Some(list.items()),
            [.., last] => last.refuse(format_args!("expected one list after {keyword}")),
        }
    }
}

pub(super) fn refuse_keyword(keyword: &str, place: &Expression, known: &[&str]) {
    if !keyword.starts_with(':') {
        place.error(format_args!("expected one of {}: is there a `)` too many above?", known.join(", ")));
    } else if !unsupported::refuses(keyword, place) {
        place.error(UnknownName::among("keyword", keyword, known.iter().copied()));
    }
}

impl Reader {
    pub(super) fn declare_domain(&mut self, domain: &Definition) {
        self.model.name = domain.name.clone();
        domain.sections(":requirements").for_each(|section| self.requirements(section));
        domain.sections(":types").for_each(|section| self.declare_types(section));
        domain.sections(":constants").for_each(|section| self.declare_objects(section));
        self.constants = self.model.objects.len();
        for predicate in domain.sections(":predicates").flat_map(Expression::tail) {
            let name = predicate.head();
            if name.is_empty() {
                predicate.error("expected (PREDICATE ?VARIABLE ...)");
                continue;
            } else if self.has_predicate(&name) {
                self.warn_once(predicate, format!("the predicate {name:?} is declared twice, and both forms hold"));
            }
            let arity = self.typed_list(predicate.tail()).len();
            self.declare_predicate(&name, arity);
        }
    }

    pub(super) fn requirements(&mut self, section: &Expression) {
        for requirement in section.tail().iter().filter(|name| !STANDARD_REQUIREMENTS.contains(&&*name.word())) {
            self.warn_once(requirement, format!("the requirement {} is ignored", requirement.plain()));
        }
    }

    fn declare_types(&mut self, section: &Expression) {
        // A parent may be declared after its children.
        let mut before = "";
        for item in section.tail() {
            if before != "-" && item.span != "-" && !item.is_list() {
                self.declare_type(&item.word(), item);
            }
            before = item.span;
        }
        for (name, parents) in self.typed_list(section.tail()) {
            let kind = self.declare_type(&name.word(), name);
            if kind.index() != 0 && parents.contains(&kind) {
                name.warn(format_args!("the type {:?} is given as its own parent, which is ignored", name.word()));
            }
            self.model.subtypes.extend(parents.into_iter().map(|parent| (kind, parent)));
        }
    }

    pub(super) fn read_domain(&mut self, domain: &Definition) {
        let mut names = HashSet::new();
        for section in &domain.sections {
            self.scope.clear();
            match &*section.head() {
                ":action" => _ = self.action(section, &mut names),
                ":derived" => _ = self.derived(section),
                ":axiom" => _ = self.axiom(section),
                ":special-action" => self.warn_once(section, "special actions (:special-action) are ignored".into()),
                keyword if SECTIONS.contains(&keyword) => {}
                keyword => refuse_keyword(keyword, section, &SECTIONS),
            }
        }
    }

    fn action(&mut self, section: &Expression, names: &mut HashSet<String>) -> Option<()> {
        let Some((name, items)) = section.tail().split_first().filter(|(name, _)| !name.span.starts_with(['(', ':']))
        else {
            return section.refuse("expected (:action NAME :parameters (...) :precondition ... :effect ...)");
        };
        if !names.insert(name.word().into_owned()) {
            name.warn(format_args!("the action {:?} is defined twice, and both forms hold", name.word()));
        }
        let fields = Fields::read(items, &[":parameters", ":precondition", ":effect", ":agents", ":consent"]);
        for keyword in [":agents", ":consent"] {
            if let Some(agents) = fields.get(keyword).first() {
                self.warn_once(agents, format!("{keyword} is ignored: an action's actor is its first argument"));
            }
        }
        let kinds = self.declare_variables(fields.list(":parameters")?)?;
        let operator = Operator {
            name: name.word().into_owned(),
            role: Role::Ordinary,
            parameters: self.scope.iter().cloned().zip(kinds).collect(),
            precondition: Rc::new(self.conditions(fields.get(":precondition"))),
            effects: self.effects(fields.get(":effect")),
            place: section.place(),
        };
        self.model.operators.push(operator);
        Some(())
    }
}
