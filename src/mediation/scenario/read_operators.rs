//! What `mediation.ron` says of the domain's actions, and the operators that it adds.

use std::rc::Rc;

use super::read::pddl_name;
use super::read_phrases::template;
use crate::content::{Node, Record};
use crate::ids::{Id, Names, UnknownName};
use crate::mediation::narration::{OperatorPhrases, Phrases};
use crate::mediation::pddl::{Formula, Operator, OperatorId, Reader, Role, parse};
use crate::mediation::task::RuleId;

/// The reader, and the lists that must stay as long as its list of operators.
pub(super) struct Operators<'a> {
    pub reader: &'a mut Reader,
    pub actors: Vec<Option<usize>>,
    /// Those that the player always observes.
    pub loud: Vec<bool>,
    pub rules: Names<RuleId>,
    pub phrases: Phrases,
}

impl<'a> Operators<'a> {
    pub fn new(reader: &'a mut Reader) -> Self {
        let all = &reader.model.operators;
        let actors = all.iter().map(|operator| (!operator.parameters.is_empty()).then_some(0)).collect();
        let phrases = Phrases { operators: all.iter().map(|_| Default::default()).collect(), ..Phrases::default() };
        Self { actors, loud: vec![false; all.len()], rules: Names::new("rule"), phrases, reader }
    }

    /// The operator that the field `action` names, and its parameters.
    fn named(&self, record: &Record) -> Option<(usize, Vec<String>)> {
        let (node, all) = (record.require("action")?, &self.reader.model.operators);
        let (name, ordinary) = (pddl_name(node)?, all.iter().take_while(|operator| operator.role == Role::Ordinary));
        let Some(index) = ordinary.clone().position(|operator| operator.name == name) else {
            node.error(UnknownName::among("action", &name, ordinary.map(|operator| &*operator.name)));
            return None;
        };
        Some((index, all[index].parameters.iter().map(|(name, _)| name.clone()).collect()))
    }

    pub fn describe(&mut self, node: Node) -> Option<()> {
        let record = node.record("Action", &["action", "actor", "loud", "command", "text"])?;
        let (operator, parameters) = self.named(&record)?;
        let [command, text] = ["command", "text"].map(|field| template(record.get(field)?, &parameters));
        self.phrases.operators[operator] = OperatorPhrases { command, text };
        self.loud[operator] = record.flag("loud");
        let (node, actor) = record.get("actor").and_then(|node| Some((node, pddl_name(node)?)))?;
        self.actors[operator] = parameters.iter().position(|parameter| *parameter == actor);
        if self.actors[operator].is_none() && actor != "nobody" {
            node.error(UnknownName::among(
                "parameter",
                &actor,
                parameters.iter().map(String::as_str).chain(["nobody"]),
            ));
        }
        Some(())
    }

    pub fn mark_dynamic(&mut self, node: Node) -> Option<()> {
        let record = node.record("Rule", &["id", "action", "when", "alibi"])?;
        let (id, (operator, _)) = (record.require("id"), self.named(&record)?);
        let written = record.get("when").map_or(Some(None), |node| {
            let text = node.text()?;
            Some(Some(parse(&text, &node)?.iter().map(|part| part.plain()).collect::<String>()))
        })?;
        let model = &mut self.reader.model;
        let whens = || model.whens.iter().enumerate().filter(|(_, when)| when.operator.index() == operator);
        let mut matches = whens().filter(|(_, when)| written.as_ref().is_none_or(|written| when.text == *written));
        let listed = || whens().map(|(_, when)| format!("{:?}", when.text)).collect::<Vec<_>>().join(", ");
        let fault = match (matches.next(), matches.next()) {
            (Some((when, _)), None) if model.dynamic.contains(&when) => "this effect is marked twice".to_owned(),
            (Some((when, _)), None) => {
                id?.declare(&mut self.rules)?;
                model.dynamic.push(when);
                self.phrases.alibis.push(record.text("alibi"));
                return Some(());
            }
            _ if whens().next().is_none() => "this action has no (when ...) effect to mark".to_owned(),
            _ => format!("`when` must match the condition of exactly one of this action's effects: {}", listed()),
        };
        record.get("when").unwrap_or(node).error(fault);
        None
    }

    pub fn add_failure_mode(&mut self, node: Node) -> Option<OperatorId> {
        let record = node.record("FailureMode", &["id", "action", "effect", "text"])?;
        let (id, (replaced, parameters)) = (record.require("id"), self.named(&record)?);
        let (name, all) = (pddl_name(id?)?, &self.reader.model.operators);
        if name.is_empty() || name.contains(|c: char| c.is_whitespace() || "()".contains(c)) {
            id?.error("a failure mode's id is one word, like the name of an action");
        } else if all.iter().any(|operator| operator.name == name) {
            id?.error(format_args!("there is already an action or a failure mode called {name:?}"));
        }
        let operator = Operator { name, role: Role::FailureMode(OperatorId::new(replaced)), ..all[replaced].clone() };
        let text = record.get("text").and_then(|node| template(node, &parameters));
        let id = self.add(operator, record.get("effect"), &parameters);
        (self.actors[id.index()], self.loud[id.index()]) = (self.actors[replaced], self.loud[replaced]);
        self.phrases.operators[id.index()].text = text;
        Some(id)
    }

    /// An operator for the drama manager's action of this name.
    pub fn add_direction(&mut self, name: &str, effect: Node) {
        let (name, precondition) = (name.to_owned(), Rc::new(Formula::TRUE));
        let operator = Operator {
            name,
            role: Role::Direction,
            parameters: Vec::new(),
            precondition,
            effects: Vec::new(),
            place: 0..0,
        };
        self.add(operator, Some(effect), &[]);
    }

    fn add(&mut self, operator: Operator, effect: Option<Node>, parameters: &[String]) -> OperatorId {
        let effects = effect.and_then(|node| self.reader.quoted_effects(node, parameters)).unwrap_or_default();
        self.actors.push(None);
        self.loud.push(false);
        self.phrases.operators.push(OperatorPhrases::default());
        self.reader.model.operators.push(Operator { effects, ..operator });
        OperatorId::new(self.actors.len() - 1)
    }
}
