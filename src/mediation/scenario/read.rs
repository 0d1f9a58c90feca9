//! `mediation.ron`, and the defaults that stand where it is silent.

use std::sync::Arc;

use serde::Deserialize;

use super::read_drama::read_drama;
use super::read_operators::Operators;
use super::read_phrases::read_phrases;
use super::{Limits, Repair, Scenario};
use crate::content::{Diagnostic, Document, Node, Record, Sources};
use crate::ids::{Id, UnknownName};
use crate::mediation::ground::ground;
use crate::mediation::pddl::{self, Model, ObjectId, PredicateId, Term};
use crate::mediation::senses::{Observation, Senses};

pub(super) const FIELDS: &[&str] = &[
    "name",
    "intro",
    "domain",
    "problem",
    "player",
    "actions",
    "dynamic",
    "failure_modes",
    "repairs",
    "observation",
    "search_limit",
    "revision_limit",
    "names",
    "phrases",
    "drama",
];

#[derive(Deserialize)]
enum WrittenRepair {
    OperatorRevision,
    EventRevision,
    FailureMode,
}

/// Diagnostics of every file but `mediation.ron` go into `found`.
pub(super) fn scenario(
    domain: &Document,
    problem: &Document,
    settings: Option<(&Document, &Record)>,
    sources: &dyn Sources,
    found: &mut Vec<Diagnostic>,
) -> Option<Scenario> {
    let record = settings.map(|(_, record)| record);
    let field = |name| record.and_then(|record| record.get(name));
    let list = |name| field(name).map(Node::list).unwrap_or_default();
    let mut of_drama = Vec::new();
    let scenario = pddl::read(domain, Some(problem)).and_then(|mut reader| {
        let mut operators = Operators::new(&mut reader);
        list("actions").into_iter().for_each(|node| _ = operators.describe(node));
        list("dynamic").into_iter().for_each(|node| _ = operators.mark_dynamic(node));
        list("failure_modes").into_iter().for_each(|node| _ = operators.add_failure_mode(node));
        let drama = settings.zip(field("drama"));
        let drama =
            drama.and_then(|((document, _), node)| read_drama(node, document, sources, &mut operators, &mut of_drama));
        let Operators { actors, loud, rules, mut phrases, .. } = operators;
        let model = reader.model;
        read_phrases(&model, list("names"), list("phrases"), &mut phrases);
        phrases.intro = field("intro").and_then(Node::text);
        let player = field("player").map_or_else(|| usual_player(&model), |node| object(&model, node));
        let observation = observation(&model, field("observation"));
        let repairs = field("repairs").map_or(Repair::ALL.to_vec(), repairs);
        let limit =
            |name, usual| field(name).and_then(|node| node.whole(1..=i32::MAX)).map_or(usual, |most| most as u64);
        let Limits { search, revision } = Limits::default();
        let limits = Limits { search: limit("search_limit", search), revision: limit("revision_limit", revision) };
        let name = field("name").and_then(Node::text).unwrap_or_else(|| model.name.clone());
        if settings.is_some_and(|(document, _)| document.has_errors()) {
            return None;
        }
        let task = Arc::new(ground(model, domain)?);
        let senses = Senses::new(&task, player, observation, loud);
        Some(Scenario { name, task, player, actors, rules, repairs, limits, senses, phrases, drama })
    });
    found.extend([domain.take_diagnostics(), problem.take_diagnostics(), of_drama].concat());
    scenario
}

/// A name from the PDDL, which has no letter case.
pub(super) fn pddl_name(node: Node) -> Option<String> {
    Some(node.text()?.trim().to_lowercase())
}

pub(super) fn object(model: &Model, node: Node) -> Option<ObjectId> {
    node.resolve(&pddl_name(node)?, &model.objects)
}

/// The one marked `(player x)`, or else of the type `player`, or else called so.
fn usual_player(model: &Model) -> Option<ObjectId> {
    let marked = model.initial.iter().find_map(|atom| match atom.terms[..] {
        [Term::Object(object)] if model.predicates[atom.predicate.index()].0 == "player" => Some(object),
        _ => None,
    });
    let typed = model.object_types.iter().find(|&&(_, kind)| model.types.name(kind) == "player");
    marked.or(typed.map(|&(object, _)| object)).or(model.objects.get("player"))
}

fn repairs(list: Node) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for node in list.list() {
        match node.parse::<WrittenRepair>("a repair").map(|written| Repair::ALL[written as usize]) {
            Some(repair) if repairs.contains(&repair) => node.error(format_args!("{repair} is listed twice")),
            repair => repairs.extend(repair),
        }
    }
    repairs
}

fn observation(model: &Model, node: Option<Node>) -> Observation {
    let record = node.and_then(|node| node.record("Observation", &["place", "holds", "hidden"]));
    let matching = |is_wanted: &dyn Fn(&str, usize) -> bool| -> Vec<PredicateId> {
        let predicates = model.predicates.iter().enumerate();
        predicates.filter(|(_, (name, arity))| is_wanted(name, *arity)).map(|(id, _)| PredicateId::new(id)).collect()
    };
    let named = |node: Node, wanted_arity: Option<usize>| {
        let Some(wanted) = pddl_name(node) else { return Vec::new() };
        let found = matching(&|name, arity| name == wanted && wanted_arity.is_none_or(|wanted| wanted == arity));
        if matching(&|name, _| name == wanted).is_empty() {
            node.error(UnknownName::among("predicate", &wanted, model.predicates.iter().map(|(name, _)| &**name)));
        } else if found.is_empty() {
            node.error(format_args!("{wanted:?} must have two arguments"));
        }
        found
    };
    let list = |field| record.as_ref().and_then(|record| record.get(field)).map(Node::list);
    let relation = |field, usual: &str| match list(field) {
        Some(nodes) => nodes.into_iter().flat_map(|node| named(node, Some(2))).collect(),
        None => matching(&|name, arity| arity == 2 && name.split(['-', '_']).next() == Some(usual)),
    };
    let mut rules = Observation { place: relation("place", "at"), holds: relation("holds", "has"), hidden: Vec::new() };
    for node in list("hidden").unwrap_or_default() {
        let predicates = named(node, None);
        if predicates.iter().any(|&predicate| rules.locates(predicate)) {
            node.error("this says what is in sight, so it cannot be hidden; take it out of `place` or `holds` first");
        }
        rules.hidden.extend(predicates);
    }
    rules
}
