//! PDDL as narrative planners write it: STRIPS and ADL, read leniently, with a warning wherever something is inferred.

mod axioms;
mod domain;
mod formulas;
mod model;
mod problem;
mod syntax;
mod unsupported;
mod vocabulary;

pub(crate) use model::{Atom, Effect, Formula, Model, Operator, Term, TypeId};
pub use model::{ObjectId, OperatorId, PredicateId, Role};
use syntax::Expression;
pub use syntax::MAX_NESTING;
pub(crate) use syntax::parse;
pub(crate) use vocabulary::Reader;
pub use vocabulary::{MAX_OBJECTS, MAX_TYPES, MAX_VARIABLES};

use crate::content::Document;

/// Reads a domain, and a problem if there is one. `None` if there were errors, which the documents then hold.
pub(crate) fn read(domain: &Document, problem: Option<&Document>) -> Option<Reader> {
    let domain_definition = Definition::read(domain, "domain");
    let problem_definition = problem.map(|problem| Definition::read(problem, "problem"));
    let (domain_definition, mut reader) = (domain_definition?, Reader::new(problem.is_some()));
    let problem_definition = problem_definition.map_or(Some(None), |definition| definition.map(Some))?;
    // Actions often name the problem's objects, so all the declarations come first.
    reader.declare_domain(&domain_definition);
    problem_definition.iter().for_each(|definition| reader.declare_problem(definition));
    reader.read_domain(&domain_definition);
    problem_definition.iter().for_each(|definition| reader.read_problem(definition));
    reader.order_axioms(domain);
    (!domain.has_errors() && !problem.is_some_and(Document::has_errors)).then_some(reader)
}

/// Whether a file starts as PDDL does, and as RON never does.
pub(crate) fn starts_as_pddl(document: &Document) -> bool {
    let mut tokens = syntax::Tokens(document.text());
    let is_opening = |word: &str| ["define", "in-package"].iter().any(|known| word.eq_ignore_ascii_case(known));
    tokens.next() == Some("(") && tokens.next().is_some_and(is_opening)
}

/// Whether a file says that it defines a problem. Nothing is raised against it.
pub(crate) fn is_problem(document: &Document) -> bool {
    let words = syntax::Tokens(document.text()).filter(|token| !["(", ")"].contains(token));
    let kind = words.skip_while(|word| !word.eq_ignore_ascii_case("define")).nth(1);
    kind.is_some_and(|kind| kind.eq_ignore_ascii_case("problem"))
}

/// `(define (KIND name) sections...)`
struct Definition<'a> {
    heading: Expression<'a>,
    name: String,
    sections: Vec<Expression<'a>>,
}

impl<'a> Definition<'a> {
    fn read(document: &'a Document, kind: &str) -> Option<Self> {
        let expected = format!("expected (define ({kind} NAME) ...)");
        let forms = if document.has_errors() { None } else { parse(document.text(), document) }?;
        let (definitions, others): (Vec<_>, Vec<_>) = forms.into_iter().partition(|form| form.head() == "define");
        let mut definitions = definitions.into_iter();
        let Some(definition) = definitions.next() else {
            others.first().map_or_else(|| document.root().error(&expected), |form| form.error(&expected));
            return None;
        };
        for other in others.into_iter().chain(definitions) {
            match &*other.head() {
                "in-package" => other.warn("this Lisp form is ignored"),
                _ => other.error("this stands outside the definition: is there a `)` too many above it?"),
            }
        }
        let Some(heading) = definition.tail().first().cloned() else { return definition.refuse(expected) };
        match (&*heading.head(), heading.tail()) {
            (found, [name]) if found == kind => {
                Some(Self { name: name.word().into_owned(), sections: definition.into_items().split_off(2), heading })
            }
            (found @ ("domain" | "problem"), [_]) => {
                heading.refuse(format_args!("this file defines a {found}, and a {kind} was expected"))
            }
            _ => heading.refuse(expected),
        }
    }

    fn sections(&self, keyword: &str) -> impl Iterator<Item = &Expression<'a>> {
        self.sections.iter().filter(move |section| section.head() == keyword)
    }
}
