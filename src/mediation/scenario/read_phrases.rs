//! The author's words for objects, facts and actions.

use super::read::object;
use crate::content::Node;
use crate::ids::{Id, UnknownName};
use crate::mediation::narration::{Phrases, Piece, Template};
use crate::mediation::pddl::{Model, PredicateId, parse};

pub(super) fn read_phrases(model: &Model, names: Vec<Node>, facts: Vec<Node>, phrases: &mut Phrases) {
    for (name, text) in names.into_iter().filter_map(Node::pair) {
        phrases.names.extend(object(model, name).zip(text.text()));
    }
    for (pattern, text) in facts.into_iter().filter_map(Node::pair) {
        if let Some((key, variables)) = read_pattern(model, pattern) {
            phrases.facts.extend(template(text, &variables).map(|template| (key, template)));
        }
    }
}

/// `(at ?who ?where)` or `(not (at ?who ?where))`
fn read_pattern(model: &Model, node: Node) -> Option<((PredicateId, bool), Vec<String>)> {
    let text = node.text()?;
    let parsed = parse(&text, &node)?;
    let (atom, value) = match &parsed[..] {
        [only] if only.head() == "not" && only.tail().len() == 1 => (Some(&only.tail()[0]), false),
        [only] => (Some(only), true),
        _ => (None, true),
    };
    let Some(atom) = atom.filter(|atom| atom.is_list() && atom.tail().iter().all(|term| term.span.starts_with('?')))
    else {
        node.error("expected \"(PREDICATE ?VARIABLE ...)\" or its negation");
        return None;
    };
    let (name, variables) = (atom.head(), atom.tail().iter().map(|term| term.word().into_owned()).collect::<Vec<_>>());
    let names = || model.predicates.iter().map(|(name, _)| name.as_str());
    match model.predicates.iter().position(|(known, arity)| *known == name && *arity == variables.len()) {
        Some(predicate) => Some(((PredicateId::new(predicate), value), variables)),
        None if names().any(|known| known == name) => {
            atom.refuse(format_args!("wrong number of arguments for {name:?}"))
        }
        None => atom.refuse(UnknownName::among("predicate", &name, names())),
    }
}

/// Text in which `?who` stands for an argument. Any other question mark is just that.
pub(super) fn template(node: Node, variables: &[String]) -> Option<Template> {
    let text = node.text()?;
    let mut parts = text.split('?');
    let mut pieces = vec![Piece::Text(parts.next()?.to_owned())];
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-' || c == '_');
        let name = format!("?{}", part[..part.len() - rest.len()].to_lowercase());
        match variables.iter().position(|variable| *variable == name) {
            Some(argument) => pieces.push(Piece::Argument(argument)),
            None if name == "?" => pieces.push(Piece::Text(name)),
            None => node.error(UnknownName::among("variable", &name, variables.iter().map(String::as_str))),
        }
        pieces.push(Piece::Text(rest.to_owned()));
    }
    Some(Template(pieces))
}
