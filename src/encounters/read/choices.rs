//! The tree of choices in a scene.

use super::marks::DEED_FIELDS;
use super::{MAX_CHOICES, Reader, read_key};
use crate::content::{Node, Record};
use crate::encounters::{Choice, ChoiceId, Demands, Scene, SceneId, SceneKind};
use crate::ids::Id;
use crate::rules::Draft;

const FIELDS: [&str; 5] = ["id", "text", "when", "lines", "choices"];

/// Where a list of choices stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    id: SceneId,
    scene: &'a Scene,
    parent: Option<ChoiceId>,
    path: &'a str,
}

impl Reader {
    pub(super) fn read_first_choices(
        &mut self,
        id: SceneId,
        scene: &Scene,
        path: &str,
        record: &Record,
    ) -> Vec<ChoiceId> {
        let is_encounter = matches!(scene.kind, SceneKind::Encounter(_));
        let list = if is_encounter { record.require("branches") } else { record.get("choices") };
        let nodes = list.map(Node::list).unwrap_or_default();
        if let Some(list) = list.filter(|list| is_encounter && list.is_list() && nodes.is_empty()) {
            list.error("an encounter needs at least one branch");
        }
        self.read_choices(nodes, Place { id, scene, parent: None, path })
    }

    fn read_choices(&mut self, nodes: Vec<Node>, place: Place) -> Vec<ChoiceId> {
        nodes.into_iter().filter_map(|node| self.read_choice(node, place)).collect()
    }

    fn read_choice(&mut self, node: Node, place: Place) -> Option<ChoiceId> {
        let is_branch = place.parent.is_none() && matches!(place.scene.kind, SceneKind::Encounter(_));
        let (name, more): (_, &[&str]) = if is_branch { ("Branch", &["suits", "hint"]) } else { ("Choice", &[]) };
        if self.choices.len() == MAX_CHOICES {
            node.error(format_args!("this choice is past the limit of {MAX_CHOICES}"));
            return None;
        }
        let record = node.record(name, &[&FIELDS, &DEED_FIELDS[..], more].concat())?;
        let (key, scope) = (read_key(&record)?, place.scene.scope());
        let path = format!("{}.{key}", place.path);
        if self.choice_names.get(&path).is_some() {
            record.get("id")?.error(format_args!("duplicate choice id {key:?}"));
            return None;
        }
        let text = match record.get("text") {
            Some(text) => self.script.read_line(&format!("{path}.text"), text, scope, &self.vocabulary),
            None => None,
        };
        let text = text.unwrap_or_else(|| self.script.add_title(&format!("{path}.text"), &key.replace('_', " ")));
        let when = record.get("when").map(|when| {
            let mut draft = Draft::new(scope);
            draft.require(Some(when), &self.vocabulary);
            draft.lint(when, &self.vocabulary);
            Box::new(draft.finish(when, &mut self.vocabulary))
        });
        let demands = when.as_ref().filter(|_| is_branch).map(|when| {
            let Demands { consistent, default, affinity_roles } = &place.scene.demands;
            Box::new(Demands {
                consistent: consistent.and(when),
                default: default.and(when),
                affinity_roles: *affinity_roles,
            })
        });
        let suits = self.read_weights(if is_branch { record.require("suits") } else { None });
        let mut deed = self.read_deed(&path, &record, scope);
        if record.get("shows").is_none() {
            deed.shows = suits.clone();
        }
        let mut dialogue =
            |prefix: &str, field| self.script.read_dialogue(prefix, record.get(field), scope, &self.vocabulary);
        let (hint, lines) = (dialogue(&format!("{path}.hint"), "hint"), dialogue(&path, "lines"));
        let (id, Place { id: scene, parent, .. }) = (self.choice_names.intern(&path), place);
        self.choices.push(Choice {
            scene,
            parent,
            key,
            text,
            suits,
            hint,
            when,
            demands,
            deed,
            lines,
            choices: Vec::new(),
        });
        self.choices[id.index()].choices =
            self.read_choices(record.list("choices"), Place { parent: Some(id), path: &path, ..place });
        Some(id)
    }
}
