//! Chats, encounters and endings, with their roles.

use super::{MAX_SCENES, Reader, read_key};
use crate::content::{Node, Parts, Record};
use crate::encounters::affinity::Regard;
use crate::encounters::{Demands, Role, Scene, SceneId, SceneKind};
use crate::ids::{Id, Names};
use crate::rules::{Cast, Draft, Kinds, MAX_ROLES, Scope};

const ROLE_FIELDS: [&str; 5] = ["id", "kind", "when", "greeting", "greets"];
const PARTNER: &str = "other";

impl Reader {
    /// `None` past the limit.
    pub(super) fn read_scenes(
        &mut self,
        nodes: Vec<Node>,
        read: fn(&mut Self, Node) -> Option<SceneId>,
    ) -> Option<Vec<SceneId>> {
        if let Some(node) = nodes.get(MAX_SCENES - self.scenes.len()) {
            node.error(format_args!("this is one scene more than the limit of {MAX_SCENES}"));
            return None;
        }
        Some(nodes.into_iter().filter_map(|node| read(self, node)).collect())
    }

    pub(super) fn read_chat(&mut self, node: Node) -> Option<SceneId> {
        let record = node.record("Chat", &["id", "name", "with", "when", "lines", "choices"])?;
        let with =
            record.get("with").and_then(|node| Cast::default().resolve(self.read_character(node, &Scope::default())?));
        self.read_scene(&record, SceneKind::Chat(with))
    }

    pub(super) fn read_encounter(&mut self, node: Node) -> Option<SceneId> {
        let record = node.record("Encounter", &["id", "name", "roles", "when", "waits", "lines", "branches"])?;
        let waits = record.get("waits").and_then(|node| node.whole(0..=1_000_000_000)).unwrap_or(0);
        self.read_scene(&record, SceneKind::Encounter(waits as u32))
    }

    pub(super) fn read_endings(&mut self, parts: &Parts) -> Option<Vec<SceneId>> {
        let nodes = parts.list("endings");
        let Some(&last) = nodes.last() else {
            parts.root().error("an adventure needs at least one of \"endings\"");
            return None;
        };
        let endings = self.read_scenes(nodes.clone(), |reader, node| {
            reader.read_scene(&node.record("Ending", &["id", "name", "roles", "when", "lines"])?, SceneKind::Ending)
        })?;
        let asks_nothing = |id: &SceneId| self.scenes[id.index()].demands.consistent.is_empty();
        match endings.iter().position(asks_nothing).map(|catch_all| nodes.get(catch_all + 1)) {
            _ if endings.len() < nodes.len() => {}
            Some(Some(hidden)) => hidden.warn("this ending is never reached, since the one before it has no condition"),
            Some(None) => {}
            None => last.warn("every ending has a condition, so the story may stop with none; add one without"),
        }
        Some(endings)
    }

    /// The scope of the roles that are listed, and the record of each.
    pub(super) fn read_roles<'a>(&self, record: &Record<'a>, fields: &[&'static str]) -> (Scope, Vec<Record<'a>>) {
        let nodes = record.get("roles").and_then(|list| list.list_of_at_most(MAX_ROLES, "roles")).unwrap_or_default();
        let mut names = Names::<SceneId>::new("role");
        let roles: Vec<Record> = nodes
            .into_iter()
            .filter_map(|node| node.record_or_id("Role", fields))
            .filter(|role| role.require("id").and_then(|id| id.declare(&mut names)).is_some())
            .collect();
        for (role, name) in
            roles.iter().zip(names.names()).filter(|(_, name)| self.vocabulary.objects().get(name).is_some())
        {
            role.node
                .warn(format_args!("this role hides the object {name:?}; to cast that one, write \"role is {name}\""));
        }
        let kinds = roles.iter().map(|role| role.get("kind").and_then(Kinds::read).unwrap_or(Kinds::CHARACTER));
        (Scope::of(&names.names().zip(kinds).collect::<Vec<_>>()), roles)
    }

    fn read_scene(&mut self, record: &Record, kind: SceneKind) -> Option<SceneId> {
        let key = read_key(record)?;
        let id = record.get("id")?.declare(&mut self.scene_names)?;
        let (listed, records) = match kind {
            SceneKind::Chat(_) => (Scope::of(&[(PARTNER, Kinds::CHARACTER)]), Vec::new()),
            _ => self.read_roles(record, &ROLE_FIELDS),
        };
        let mut draft = Draft::new(&listed);
        records.iter().chain([record]).for_each(|record| draft.require(record.get("when"), &self.vocabulary));
        let first_when = [record].into_iter().chain(&records).find_map(|record| record.get("when"));
        draft.lint(first_when.unwrap_or(record.node), &self.vocabulary);
        let consistent = draft.finish(record.node, &mut self.vocabulary);
        let (default, affinity_roles) = consistent.ignoring(&Regard::OF_AFFINITY.map(Regard::predicate));
        let scope = &consistent.scope().clone();
        let role = |(index, name): (usize, &str)| {
            let field = |field| records.get(index).and_then(|record| record.get(field));
            let id = format!("{key}.greeting.{name}");
            Role {
                greeting: field("greeting").and_then(|text| self.script.read_line(&id, text, scope, &self.vocabulary)),
                greets: field("greets").and_then(Node::flag).unwrap_or(true),
            }
        };
        let mut scene = Scene {
            kind,
            roles: listed.names().enumerate().map(role).collect(),
            title: self.read_title(&key, &key, record),
            demands: Demands { consistent, default, affinity_roles },
            lines: self.script.read_dialogue(&key, record.get("lines"), scope, &self.vocabulary),
            choices: Vec::new(),
        };
        scene.choices = self.read_first_choices(id, &scene, &key, record);
        self.scenes.push(scene);
        Some(id)
    }
}
