//! The mediator's answers as JSON, by name.

use serde_json::{Value, json};

use crate::mediation::{ActionId, Alibi, Event, Happening, Link, Literal, Response, RuleId, Scenario};

#[derive(Clone, Copy)]
pub(crate) struct Json<'a>(pub &'a Scenario);

impl Json<'_> {
    fn action(self, action: Option<ActionId>) -> Value {
        action.map(|action| self.0.task().action_name(action)).into()
    }

    pub fn actions(self, actions: &[ActionId]) -> Value {
        actions.iter().map(|&action| self.0.task().action_name(action)).collect()
    }

    pub fn rules(self, rules: &[RuleId]) -> Value {
        rules.iter().map(|&rule| self.0.rules().name(rule)).collect()
    }

    fn literals(self, literals: &[Literal]) -> Value {
        literals.iter().map(|&literal| self.0.task().literal_name(literal)).collect()
    }

    pub fn links(self, links: &[Link]) -> Value {
        let link = |link: &Link| {
            let (from, to) = (self.action(link.established_by), self.action(link.needed_by));
            json!({ "fact": self.0.task().literal_name(link.literal), "established_by": from, "needed_by": to })
        };
        links.iter().map(link).collect()
    }

    pub fn alibi(self, alibi: &Alibi) -> Value {
        json!({
            "text": self.0.explain_alibi(alibi),
            "rules": self.rules(&alibi.rules),
            "undone": self.actions(&alibi.undone),
            "added": self.actions(&alibi.added),
            "failure_mode": self.action(alibi.failure_mode),
        })
    }

    fn event(self, event: &Event) -> Value {
        json!({ "action": self.action(Some(event.action)), "seen": event.seen, "changes": self.literals(&event.changes) })
    }

    pub fn response(self, response: &Response) -> Value {
        json!({
            "kind": response.kind,
            "broken": self.links(&response.broken),
            "dead_end": response.was_dead_end,
            "repair": response.alibi.as_ref().map(|alibi| alibi.repair),
            "alibi": response.alibi.as_ref().map(|alibi| self.alibi(alibi)),
            "revised": self.literals(&response.revised),
            "event": self.event(&response.event),
            "text": self.0.narrate_event(&response.event),
            "status": response.status,
        })
    }

    pub fn happenings(self, happenings: &[Happening]) -> Value {
        let story = self.0.story();
        let happening = |happening: &Happening| {
            let mut fields = match happening {
                Happening::Event(event) => self.event(event),
                Happening::Move(action, event) => json!({
                    "move": story.map(|story| story.actions().name(*action)),
                    "changes": self.literals(event.as_ref().map_or(&[], |event| &event.changes)),
                }),
                Happening::PlotPoint(point) => json!({ "plot_point": story.map(|story| story.points().name(*point)) }),
            };
            fields["text"] = self.0.narrate_happening(happening).into();
            fields
        };
        happenings.iter().map(happening).collect()
    }
}
