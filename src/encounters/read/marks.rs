//! Styles, and the marks that authors put on the player's acts.

use super::{Reader, read_key};
use crate::content::{Node, Parts, Record};
use crate::encounters::styles::USUAL_STYLES;
use crate::encounters::{ActionId, Deed, MAX_AMOUNT, MAX_STYLES, Weights};
use crate::ids::{Id, Names};
use crate::rules::{Cast, Kinds, Scope, Term};
use crate::text::LineId;

pub(super) const DEED_FIELDS: [&str; 4] = ["shows", "affinity", "changes", "summaries"];

pub(super) fn read_affinity(node: Node) -> Option<f64> {
    node.number_where("from -1 to 1", |number| number.abs() <= 1.0)
}

fn read_amount(node: Node) -> Option<f64> {
    node.number_where("from -1e6 to 1e6", |number| number.abs() <= MAX_AMOUNT)
}

/// The entries of a table whose keys can be read, none of them twice.
fn keyed<'a, K: PartialEq>(table: Option<Node<'a>>, read: impl Fn(Node) -> Option<K>) -> Vec<(K, Node<'a>, Node<'a>)> {
    let mut entries: Vec<(K, _, _)> = Vec::new();
    for (node, value) in table.into_iter().flat_map(Node::entries) {
        match read(node) {
            Some(key) if entries.iter().any(|(known, ..)| *known == key) => node.error("this is in the table twice"),
            key => entries.extend(key.map(|key| (key, node, value))),
        }
    }
    entries
}

impl Reader {
    /// Each style's name, and the player's first weights.
    pub(super) fn read_styles(&mut self, parts: &Parts) -> Option<(Vec<LineId>, Weights)> {
        let Some(list) = parts.get("styles") else {
            let titles = USUAL_STYLES.map(|(id, name)| {
                self.style_names.intern(id);
                self.script.add_title(&format!("style.{id}.title"), name)
            });
            return Some((titles.to_vec(), Weights(vec![0.0; titles.len()])));
        };
        let (mut titles, mut weights) = (Vec::new(), Vec::new());
        let nodes = list.list_of_at_most(MAX_STYLES, "styles")?;
        for record in nodes.into_iter().filter_map(|node| node.record_or_id("Style", &["id", "name", "start"])) {
            if let Some(id) = record.require("id").and_then(|id| id.declare(&mut self.style_names)) {
                let id = self.style_names.name(id).to_owned();
                titles.push(self.read_title(&format!("style.{id}"), &id, &record));
                weights.push(record.get("start").and_then(read_amount).unwrap_or(0.0));
            }
        }
        if titles.is_empty() {
            list.error("list at least one style, or leave this out for the usual five");
            return None;
        }
        Some((titles, Weights(weights)))
    }

    pub(super) fn read_weights(&self, table: Option<Node>) -> Weights {
        let mut weights = vec![0.0; self.style_names.len()];
        for (style, _, amount) in keyed(table, |node| node.reference(&self.style_names)) {
            weights[style.index()] = read_amount(amount).unwrap_or(0.0);
        }
        Weights(weights)
    }

    pub(super) fn read_actions(&mut self, parts: &Parts) -> (Names<ActionId>, Vec<(Scope, Deed)>) {
        let (mut names, mut actions, fields) =
            (Names::new("action"), Vec::new(), [&["id", "roles"], &DEED_FIELDS[..]].concat());
        for record in parts.list("actions").into_iter().filter_map(|node| node.record("Action", &fields)) {
            let Some(key) = read_key(&record) else { continue };
            if record.get("id").and_then(|id| id.declare(&mut names)).is_some() {
                let (scope, _) = self.read_roles(&record, &["id", "kind"]);
                let deed = self.read_deed(&format!("action.{key}"), &record, &scope);
                actions.push((scope, deed));
            }
        }
        (names, actions)
    }

    pub(super) fn read_deed(&mut self, prefix: &str, record: &Record, scope: &Scope) -> Deed {
        let of_characters = |field| keyed(record.get(field), |node| self.read_character(node, scope));
        let (affinity, summaries) = (of_characters("affinity"), of_characters("summaries"));
        let summary = |(who, key, text): (Term, Node, Node)| {
            let id = format!("{prefix}.summary.{}", key.text()?);
            Some((who, self.script.read_summary(&id, text, scope, &self.vocabulary)?))
        };
        Deed {
            summaries: summaries.into_iter().filter_map(summary).collect(),
            shows: self.read_weights(record.get("shows")),
            affinity: affinity.into_iter().filter_map(|(who, _, by)| Some((who, read_affinity(by)?))).collect(),
            changes: self.read_changes(record.get("changes"), scope),
        }
    }

    /// A role or an object that can only be a character.
    pub(super) fn read_character(&self, node: Node, scope: &Scope) -> Option<Term> {
        let term = scope.find(&node.text()?, &self.vocabulary).map_err(|unknown| node.error(unknown)).ok()?;
        let named = Cast::default().resolve(term).map(|object| self.vocabulary.kind_of(object));
        let kinds = named.or(term.role().map(|role| scope.kinds(role)))?;
        if kinds != Kinds::CHARACTER {
            node.error(format_args!("this must be a character, but is {kinds}"));
            return None;
        }
        Some(term)
    }
}
