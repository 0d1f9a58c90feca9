//! Reading a library's events and motives.

use super::library::{EventKind, KindId, Motive, Outcome, Prerequisite};
use super::phrases::scope;
use super::read::{Reader, listed};
use crate::content::{Node, Parts, Record};
use crate::ids::{Names, UnknownName};
use crate::rules::{Draft, Kinds, Operation, Scope};

const MAX_ROLES: usize = 4;
const EVENT_FIELDS: [&str; 9] = ["id", "roles", "when", "mutual", "weight", "places", "secret", "text", "outcomes"];

impl Reader {
    /// The events, and the running total of their weights.
    pub fn read_events(&mut self, parts: &Parts) -> (Names<KindId>, Vec<EventKind>, Vec<f64>) {
        let (mut names, mut events, mut totals) = (Names::new("event"), Vec::new(), Vec::new());
        for record in listed(parts, "events", 1).into_iter().filter_map(|node| node.record("Event", &EVENT_FIELDS)) {
            let Some(id) = record.require("id").and_then(|id| id.declare(&mut names)) else { continue };
            events.extend(self.read_event(&record, &format!("event.{}", names.name(id))));
            totals.push(totals.last().unwrap_or(&0.0) + weight(&record));
        }
        (names, events, totals)
    }

    pub fn read_motives(&mut self, parts: &Parts) -> Vec<Motive> {
        let mut names = Names::<KindId>::new("motive");
        let mut gate = Draft::new(&scope(&["suspect", "victim"]));
        gate.require(parts.get("murder_when"), &self.vocabulary);
        let read = |node: Node| {
            let record = node.record("Motive", &["id", "roles", "when", "text"])?;
            let id = record.require("id")?.declare(&mut names)?;
            let (id, mut draft) = (names.name(id).to_owned(), gate.clone());
            draft.declare(record.get("roles"));
            draft.require(record.require("when"), &self.vocabulary);
            let text = record.require("text")?;
            let text = self.script.read_line(&format!("motive.{id}"), text, &draft.scope, &self.vocabulary);
            Some(Motive { prerequisite: self.finish(draft, &record)?, text: text?, id })
        };
        listed(parts, "motives", 1).into_iter().filter_map(read).collect()
    }

    fn read_event(&mut self, record: &Record, id: &str) -> Option<EventKind> {
        let (list, mut names) = (record.require("roles")?, Names::<KindId>::new("role"));
        list.list_of_at_most(MAX_ROLES, "roles")?.iter().for_each(|role| _ = role.declare(&mut names));
        let roles: Vec<_> = names.names().collect();
        if roles.is_empty() || roles.contains(&"place") || roles.len() == 1 && record.get("mutual").is_some() {
            list.error("an event needs a role, or two if it has \"mutual\"; and none can be called \"place\"");
            return None;
        }
        let mut parties: Vec<_> = roles.iter().map(|&role| (role, Kinds::CHARACTER)).collect();
        let mut draft = Draft::new(&Scope::of(&parties));
        draft.require(record.get("when"), &self.vocabulary);
        draft.require_both_ways(record.get("mutual"), &self.vocabulary);
        if let Some(stranger) = draft.scope.names().nth(roles.len()) {
            let condition = record.get("when").or(record.get("mutual"))?;
            condition.error(UnknownName::among("role", stranger, roles.iter().copied()));
            return None;
        }
        parties.push(("place", Kinds::TOPIC));
        let spoken = Scope::of(&parties);
        let text = record.require("text").and_then(|text| self.script.read_line(id, text, &spoken, &self.vocabulary));
        let (mut outcomes, mut odds) = (Vec::new(), Vec::new());
        let fields = ["weight", "all", "shifts", "changes", "text"];
        for outcome in record.list("outcomes").into_iter().filter_map(|node| node.record("Outcome", &fields)) {
            odds.push((outcomes.len(), weight(&outcome)));
            let id = format!("{id}.{}", odds.len());
            let text = outcome.get("text").and_then(|text| self.script.read_line(&id, text, &spoken, &self.vocabulary));
            outcomes.push(Outcome { text, ..self.read_outcome(&outcome, &mut draft, &names) });
        }
        let total: f64 = odds.iter().map(|(_, weight)| weight).sum();
        odds.iter_mut().for_each(|(_, weight)| *weight /= total);
        let place = |node: Node| {
            let place = node.reference(self.vocabulary.objects())?;
            self.places.contains(&place).then_some(place).or_else(|| {
                node.error("this is not one of the \"places\"");
                None
            })
        };
        let places = record.list("places").into_iter().filter_map(place).collect();
        let prerequisite = self.finish(draft, record)?;
        Some(EventKind { prerequisite, places, is_secret: record.flag("secret"), text: text?, outcomes, odds })
    }

    fn read_outcome(&self, record: &Record, draft: &mut Draft, roles: &Names<KindId>) -> Outcome {
        let magnitude = |node: Node| node.number_where("from -100 to 100", |number| number.abs() <= 100.0);
        let shift = |node: Node| {
            let (one, other, by) = node.parse("(\"whose regard\", \"toward whom\", magnitude)")?;
            let [one, other] = [one, other].map(|role| node.part(role).reference(roles).map(crate::Id::index));
            Some((one?, other?, magnitude(node.part(by))?))
        };
        let mut shifts: Vec<_> = record.list("shifts").into_iter().filter_map(shift).collect();
        if let Some(by) = record.get("all").and_then(magnitude) {
            let pairs = (0..roles.len()).flat_map(|one| (0..roles.len()).map(move |other| (one, other, by)));
            shifts.extend(pairs.filter(|(one, other, _)| one != other));
        }
        let changes = draft.changes(record.get("changes"), &self.vocabulary);
        for change in changes.iter().filter(|change| self.ties.iter().any(|tie| tie.status == change.subject.predicate))
        {
            let is_between_two = change.subject.terms().all(|term| term.role().is_some())
                && change.subject.second != Some(change.subject.first);
            if change.operation == Operation::Set(0.0) || change.lasts.is_some() || !is_between_two {
                record.node.error("two people always have one tie: set another between two roles to end this one");
            }
        }
        Outcome { shifts, changes, text: None }
    }

    fn finish(&mut self, draft: Draft, record: &Record) -> Option<Prerequisite> {
        let (node, roles) = (record.get("when").unwrap_or(record.node), draft.scope.names().len());
        if roles > MAX_ROLES || (0..roles).any(|role| draft.scope.kinds(role) != Kinds::CHARACTER) {
            node.error(format_args!("there can be up to {MAX_ROLES} roles, all of them characters"));
            return None;
        }
        draft.lint(node, &self.vocabulary);
        let when = draft.finish(node, &mut self.vocabulary);
        Some(Prerequisite { reads: when.references(), when })
    }
}

fn weight(record: &Record) -> f64 {
    let read = |node: Node| node.number_where("above 0, up to 1000000", |number| number > 0.0 && number <= 1e6);
    record.get("weight").and_then(read).unwrap_or(1.0)
}
