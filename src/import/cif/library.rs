//! The library file: moves, microtheories and triggers.

use roxmltree::Node;

use super::predicates::Roles;
use super::{Translation, attribute, child, descendants, elements, is_true, predicates};
use crate::import::ron_text::{Fields, Ids, quoted};
use crate::rules::Kinds;

const TRIGGER_MOVES: [&str; 2] = ["triggergame", "storytriggergame"];
const TEXT_MOVE: &str = "socialstatusupdategame";

/// Whether a condition, a change or a line that we wrote speaks of `role`.
fn mentions(text: &str, role: &str) -> bool {
    ["({})", "({},", ", {})", "{{}}", "{{}.", "{{}?", "(\"{}\""]
        .iter()
        .any(|form| text.contains(&form.replace("{}", role)))
}

impl Translation<'_> {
    /// The moves, and all of their intents.
    pub fn moves(&mut self, library: Node) -> (Vec<String>, Vec<String>) {
        let (mut ids, mut intents) = (Ids::default(), Vec::new());
        let is_move =
            |node: &Node| !TRIGGER_MOVES.contains(&&*attribute(*node, "name")) && attribute(*node, "name") != TEXT_MOVE;
        (
            descendants(library, "SocialGame")
                .filter(is_move)
                .filter_map(|node| self.social_move(node, &mut ids, &mut intents))
                .collect(),
            intents,
        )
    }

    fn social_move(&mut self, node: Node, ids: &mut Ids, all_intents: &mut Vec<String>) -> Option<String> {
        let kind = |name| {
            [("Item", Kinds::ITEM), ("Knowledge", Kinds::KNOWLEDGE)]
                .get(attribute(node, name).parse::<usize>().unwrap_or(0).wrapping_sub(1))
                .copied()
                .unwrap_or(("Character", Kinds::CHARACTER))
        };
        let (intents, preconditions, (responder, other)) =
            (child(node, "Intents"), child(node, "Preconditions"), (kind("type"), kind("othertype")));
        let names_other =
            |predicate: Node| ["first", "second"].iter().any(|party| attribute(predicate, party) == "other");
        let has_other =
            is_true(node, "requiresOther") || predicates(intents).chain(predicates(preconditions)).any(names_other);
        let roles = Roles([Roles::OF_A_MOVE.0[0], ("responder", responder.1), ("other", other.1)]);
        let (when, intents) = (self.condition(preconditions, roles)?, self.intents(intents, roles));
        let fields = Fields::default()
            .text("id", &ids.fresh(&attribute(node, "name")))
            .text("name", node.attribute("name").unwrap_or(""));
        let fields = fields
            .raw_if(responder.1 != Kinds::CHARACTER, "responder", responder.0)
            .raw_if(has_other, "other", other.0);
        let mut fields = fields.text("intent", &intents.join(", ")).text("when", &when);
        all_intents.extend(intents);
        for (field, tag) in
            [("initiator_rules", "InitiatorInfluenceRuleSet"), ("responder_rules", "ResponderInfluenceRuleSet")]
        {
            let rule = |rule: Node| {
                Some((self.weight(rule)?, self.condition(Some(rule), roles)?))
                    .map(|(weight, when)| format!("({}, {weight})", quoted(&when)))
            };
            fields = fields.list(
                field,
                child(node, tag).into_iter().flat_map(|set| elements(set, "InfluenceRule")).filter_map(rule),
            );
        }
        for (field, accepts) in [("accepted", true), ("rejected", false)] {
            let effect = |effect: Node| {
                let is_its_own = |one: &Node| one.attribute("id") == effect.attribute("instantiationID");
                let lines = self.dialogue(descendants(node, "Instantiation").find(is_its_own), roles);
                self.effect(effect, roles, lines, if has_other { &[] } else { &["other"] }).map(Fields::done)
            };
            fields = fields.list(
                field,
                descendants(node, "Effect").filter(|&effect| is_true(effect, "accept") == accepts).filter_map(effect),
            );
        }
        Some(fields.done())
    }

    /// `uncast` are the roles that it must cast for itself if it uses them.
    fn effect(&mut self, node: Node, roles: Roles, lines: Vec<String>, uncast: &[&str]) -> Option<Fields> {
        let (when, changes) =
            (self.condition(child(node, "ConditionRule"), roles)?, self.changes(child(node, "ChangeRule"), roles));
        let summary = child(node, "PerformanceRealization")
            .and_then(|text| text.text())
            .map(|text| self.markup(text.trim(), 0, roles, node))
            .unwrap_or_default();
        let needed = uncast
            .iter()
            .filter(|role| lines.iter().chain([&when, &changes, &summary]).any(|text| mentions(text, role)));
        let fields = Fields::default().texts("roles", needed).text("when", &when).raw_if(
            !changes.is_empty() || uncast.len() > 1,
            "changes",
            quoted(&changes),
        );
        Some(fields.list("lines", lines).text("summary", &summary))
    }

    pub fn triggers(&mut self, library: Node, state: Node) -> Vec<String> {
        let containers =
            descendants(library, "SocialGame").filter(|&node| TRIGGER_MOVES.contains(&&*attribute(node, "name")));
        let all = containers.flat_map(|node| descendants(node, "Effect")).chain(descendants(state, "Trigger"));
        let roles = Roles([Roles::OF_A_MOVE.0[0], Roles::OF_A_MOVE.0[1], ("other", Kinds::CHARACTER)]);
        let trigger = |(node, number): (Node, u32)| {
            Some(
                self.effect(node, roles, Vec::new(), &roles.0.map(|(role, _)| role))?
                    .text("id", &format!("trigger{number}"))
                    .done(),
            )
        };
        all.zip(1..).filter_map(trigger).collect()
    }

    pub fn microtheories(&mut self, library: Node, move_intents: &[String]) -> Vec<String> {
        let (mut ids, mut has_warned) = (Ids::default(), false);
        let theory = |node: Node| {
            let when = self.condition(child(node, "Definition"), Roles::OF_A_MOVE)?;
            let rule = |rule: Node| {
                let (weight, when) = (self.weight(rule)?, self.condition(Some(rule), Roles::OF_A_MOVE)?);
                let (written, mirrored) =
                    (self.intents(Some(rule), Roles::OF_A_MOVE), self.intents(Some(rule), Roles::OF_A_MOVE.swapped()));
                let mut wants: Vec<_> =
                    written.iter().chain(&mirrored).filter(|intent| move_intents.contains(intent)).cloned().collect();
                wants.dedup();
                if !wants.is_empty() && wants != written && !std::mem::replace(&mut has_warned, true) {
                    self.warn(rule, "this intent names the parties the other way round from the moves; here and from now on, the moves' way is taken".to_owned());
                }
                let wants = Some(if wants.is_empty() { written } else { wants }).filter(|wants| !wants.is_empty())?;
                Some(
                    Fields::default().text("when", &when).text("wants", &wants.join(", ")).raw("weight", weight).done(),
                )
            };
            let rules: Vec<_> = child(node, "InitiatorInfluenceRuleSet")
                .into_iter()
                .flat_map(|set| elements(set, "InfluenceRule"))
                .filter_map(rule)
                .collect();
            let id = ids.fresh(&child(node, "Name").and_then(|name| name.text()).unwrap_or("").to_lowercase());
            Some(Fields::default().text("id", &id).text("when", &when).list("rules", rules).done())
        };
        descendants(library, "Microtheory").filter_map(theory).collect()
    }

    /// `None` for a rule that adds nothing.
    fn weight(&mut self, rule: Node) -> Option<f64> {
        let weight = attribute(rule, "weight").parse::<f64>().ok().filter(|weight| weight.is_finite());
        if weight.is_none() {
            self.warn(rule, "this rule has no number for its weight, and is left out".to_owned());
        }
        weight.filter(|&weight| weight != 0.0)
    }
}
