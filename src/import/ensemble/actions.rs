//! Ensemble's grammar of actions as moves: each node with leaves becomes a move, and its leaves become the effects.

use hashbrown::HashMap;

use super::files::{Action, Predicate};
use super::{Roles, Translation};
use crate::import::ron_text::{Fields, Ids, quoted};
use crate::import::source::Source;

const MAX_DEPTH: usize = 32;
const MAX_PATHS: usize = 100_000;

pub(super) type Located<'a> = (&'a Source, &'a Action);

struct Grammar<'a, 'b> {
    translation: &'b mut Translation<'a>,
    by_name: HashMap<&'a str, Located<'a>>,
    ids: Ids,
    moves: Vec<String>,
    paths: usize,
}

impl<'a> Translation<'a> {
    pub(super) fn moves(&mut self, actions: &[Located<'a>]) -> Vec<String> {
        // Of two actions with one name, Ensemble keeps the first.
        let by_name = actions.iter().rev().map(|&(source, action)| (action.name.as_str(), (source, action))).collect();
        let mut grammar = Grammar { translation: self, by_name, ids: Ids::default(), moves: Vec::new(), paths: 0 };
        actions.iter().filter(|(_, action)| action.intent.is_some()).for_each(|&root| grammar.walk(&mut vec![root]));
        grammar.moves
    }
}

impl<'a> Grammar<'a, '_> {
    fn walk(&mut self, path: &mut Vec<Located<'a>>) {
        let (source, node) = path[path.len() - 1];
        self.paths += 1;
        if self.paths == MAX_PATHS || path.len() > MAX_DEPTH {
            self.paths = MAX_PATHS;
            let message = format!("the actions are past the limit of {MAX_DEPTH} levels or {MAX_PATHS} paths");
            self.translation.report::<()>(source, (&node.name, 0), Err(message));
        }
        let mut leaves = Vec::new();
        for name in &node.leads_to {
            match self.by_name.get(name.as_str()).copied() {
                _ if self.paths >= MAX_PATHS => return,
                None => self.translation.warn(
                    source,
                    name,
                    format!("{:?} leads to {name:?}, which is not an action", node.name),
                ),
                Some((_, next)) if next.is_active == Some(false) => {}
                Some(leaf) if leaf.1.effects.is_some() => leaves.push(leaf),
                Some(_) if path.iter().any(|(_, above)| above.name == *name) => {
                    self.translation.warn(source, name, format!("{name:?} leads back to itself; that step is left out"))
                }
                Some(next) => {
                    path.push(next);
                    self.walk(path);
                    path.pop();
                }
            }
        }
        if !leaves.is_empty() {
            let written = self.write(path, &leaves);
            self.moves.extend(self.translation.report(source, (&node.name, 0), written));
        }
    }

    fn write(&mut self, path: &[Located<'a>], leaves: &[Located<'a>]) -> Result<String, String> {
        let (node, intent) = (path[path.len() - 1].1, path[0].1.intent.as_ref().ok_or("no intent")?);
        let (schema, characters) = (&mut self.translation.schema, &self.translation.characters);
        let is_alone = !schema.is_directed(intent);
        let mut roles = Roles::new(characters);
        roles.names.extend([
            ("initiator", "initiator".to_owned()),
            ("responder", if is_alone { "initiator" } else { "responder" }.to_owned()),
        ]);
        path.iter()
            .flat_map(|(_, action)| &action.conditions)
            .flat_map(Predicate::roles)
            .for_each(|role| roles.add(role));
        // Ensemble looks a root up by its type alone, and scores it by what the initiator wants toward the responder.
        let party = |role: &str| if role == intent.first { "initiator" } else { "responder" }.to_owned();
        let (intent, mut conditions, mut rules) = (schema.intent(intent, &party)?, Vec::new(), Vec::new());
        let influences = |schema: &mut super::Schema, action: &Action, roles: &Roles| -> Result<Vec<String>, String> {
            let rule = |rule: &super::files::Rule| {
                let when = schema.condition(&rule.conditions, &|role| roles.name(role))?;
                Ok(Fields::default().text("name", &rule.name).text("when", &when).raw("weight", rule.weight).done())
            };
            action.influence_rules.iter().map(rule).collect()
        };
        for (_, action) in path {
            conditions.extend(
                Some(schema.condition(&action.conditions, &|role| roles.name(role))?).filter(|when| !when.is_empty()),
            );
            rules.extend(influences(schema, action, &roles)?);
        }
        let (mut effects, mut effect_ids) = ([Vec::new(), Vec::new()], Ids::default());
        for (source, leaf) in leaves {
            let (accepts, mut roles) = (leaf.is_accept.unwrap_or(true), roles.clone());
            leaf.conditions.iter().flat_map(Predicate::roles).for_each(|role| roles.add(role));
            let changes = leaf.effects.as_deref().unwrap_or_default();
            if let Some(role) = changes.iter().flat_map(Predicate::roles).find(|role| roles.name(role) == "anyone") {
                let message =
                    format!("{:?} changes {role:?}, whom none of its conditions casts, and is left out", leaf.name);
                self.translation.findings.add(|| source.warning(&leaf.name, message));
                continue;
            }
            let effect = Fields::default()
                .text("id", &effect_ids.fresh(&leaf.name))
                .text("when", &schema.condition(&leaf.conditions, &|role| roles.name(role))?)
                .raw_if(leaf.salience.is_some(), "priority", leaf.salience.unwrap_or(0.0))
                .list("rules", influences(schema, leaf, &roles)?)
                .text("changes", &schema.changes(changes, &|role| roles.name(role))?)
                .list(
                    "lines",
                    leaf.success_message
                        .as_ref()
                        .or(leaf.fail_message.as_ref())
                        .map(|text| quoted(&crate::text::escaped(text))),
                );
            if path[1..].iter().all(|(_, above)| above.is_accept.is_none_or(|outcome| outcome == accepts)) {
                effects[usize::from(accepts)].push(effect.done());
            }
        }
        let [rejected, accepted] = effects;
        let only_leaf =
            <[_; 1]>::try_from(leaves).ok().and_then(|[(_, leaf)]: [Located; 1]| leaf.display_name.as_deref());
        let fields = Fields::default()
            .text("id", &self.ids.fresh(&node.name))
            .text("name", node.display_name.as_deref().or(only_leaf).unwrap_or(""));
        let fields = fields
            .raw_if(is_alone, "responder", "Nobody")
            .text("intent", &intent)
            .text("when", &conditions.join(" and "));
        Ok(fields.list("initiator_rules", rules).list("accepted", accepted).list("rejected", rejected).done())
    }
}
