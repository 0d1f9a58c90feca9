//! A case as a drama manager's story. Each lead is a plot point, whose tension is how much it gives away.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::{Case, Inquiry, Statement};
use crate::content::{Diagnostics, Memory};
use crate::drama::Story;

/// How much likelier the manager expects a suggested inquiry to be.
pub const HINT_STRENGTH: f64 = 4.0;
const EVALUATION: &str = "(motivation: 1, tension: 1, tension_curve: [(0, 0.1), (0.6, 0.3), (1, 0.9)], manipulation: 0.1, \
                          thought_flow: 0, coverage: 0)";

/// What a lead does to the culprit's cover.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Bearing {
    Neutral,
    /// It throws suspicion on an innocent.
    Misleading,
    /// It helps to clear an innocent.
    Narrowing,
    /// It tells against the culprit, or clears an innocent who looked as guilty.
    Telling,
}

impl Case {
    /// The story, with a plot point for each lead in order, and then the accusation.
    pub fn story(&self) -> Result<Story, Diagnostics> {
        Story::load("case.ron", &Memory::default().with("case.ron", self.story_text(false)))
    }

    /// The same story as a file, with each plot point's words.
    pub fn story_file(&self) -> String {
        self.story_text(true)
    }

    fn point_id(&self, lead: usize) -> String {
        let named = serde_json::json!(self.named(self.leads[lead].inquiry));
        let words = named.as_object().into_iter().flat_map(|fields| fields.values()).filter_map(|word| word.as_str());
        words.collect::<Vec<_>>().join(" ")
    }

    fn story_text(&self, has_words: bool) -> String {
        let ids: Vec<_> = (0..self.leads.len()).map(|lead| self.point_id(lead)).collect();
        let list = |leads: &BTreeSet<usize>| format!("{:?}", leads.iter().map(|&lead| &ids[lead]).collect::<Vec<_>>());
        let (bearings, known) = (self.bearings(), self.exhausted());
        let mut herrings: BTreeSet<_> = (0..ids.len()).filter(|&lead| bearings[lead] == Bearing::Misleading).collect();
        // A few stand for all, or a large cast's story would grow with the square of its clues.
        herrings = herrings.iter().copied().step_by(herrings.len().div_ceil(8).max(1)).collect();
        let (mut points, mut actions) = (String::new(), String::new());
        for ((lead, id), bearing) in self.leads.iter().zip(&ids).zip(bearings) {
            let (needed, any) = match lead.inquiry {
                Inquiry::Trace {} => (Some(Inquiry::Examine {}), BTreeSet::new()),
                Inquiry::Verify { who } => (Some(Inquiry::Press { who }), BTreeSet::new()),
                Inquiry::Press { who } => {
                    let refuting = known.contradictions(who).map(|(_, other)| self.lead_to(other));
                    (Some(Inquiry::Account { who }), refuting.collect())
                }
                _ => (None, BTreeSet::new()),
            };
            let needed = needed.and_then(|inquiry| self.lead_for(inquiry)).into_iter().collect();
            let tension = [0.3, 0.1, 0.6, 0.9][bearing as usize];
            let mut point = format!("id: {id:?}, tension: {tension}");
            let after = if bearing == Bearing::Telling { &herrings } else { &BTreeSet::new() };
            for (field, leads) in [("requires", &needed), ("requires_any", &any), ("motivated_by", after)] {
                point.extend((!leads.is_empty()).then(|| format!(", {field}: {}", list(leads))));
            }
            let words = || lead.clues.clone().map(|clue| self.tell_clue(&self.clues[clue])).collect::<super::Passage>();
            point.extend(has_words.then(|| format!(", text: {:?}", words().text)));
            _ = writeln!(points, "        ({point}),");
            actions.extend(actions_on(id, lead.inquiry, bearing));
        }
        let proof = list(&self.cited().into_iter().map(|clue| self.lead_to(clue)).collect());
        format!(
            "Story(\n    name: {:?},\n    plot_points: [\n{points}        (id: \"accuse\", requires: {proof}, ending: true),\n    \
             ],\n    actions: [\n{actions}    ],\n    player: Uniform,\n    evaluation: {EVALUATION},\n)\n",
            format!("{}, case {}", self.library.name, self.seed)
        )
    }

    /// A lead has the strongest bearing of any of its clues.
    fn bearings(&self) -> Vec<Bearing> {
        let (mut bearings, known) = (vec![Bearing::Neutral; self.leads.len()], self.exhausted());
        let mut raise = |clue: usize, bearing: Bearing| {
            let own = &mut bearings[self.lead_to(clue)];
            *own = if bearing > *own { bearing } else { *own };
        };
        let against = |who| if who == self.culprit { Bearing::Telling } else { Bearing::Misleading };
        for (index, clue) in self.clues.iter().enumerate() {
            match clue.statement {
                Statement::Motive(who, _) => raise(index, against(who)),
                Statement::Mark(who, mark, true) if mark == self.evening.trace => raise(index, against(who)),
                Statement::Errand | Statement::Token(..) => raise(index, Bearing::Telling),
                _ => clue.speaker.filter(|_| self.is_lie(clue)).into_iter().for_each(|who| raise(index, against(who))),
            }
        }
        known.contradictions(self.culprit).for_each(|(_, other)| raise(other, Bearing::Narrowing));
        // A step's last clue is the one about its suspect; those before it serve every step.
        self.proof.iter().filter_map(|step| step.clues.last()).for_each(|&clue| raise(clue, Bearing::Narrowing));
        bearings
    }
}

/// Any lead can be suggested. One that gives something away can be put off, and a witness can come unasked.
fn actions_on(id: &str, inquiry: Inquiry, bearing: Bearing) -> impl Iterator<Item = String> {
    let action = |verb: &str, effect: String, rest: &str| {
        format!("        (id: {:?}, effect: {effect}, manipulation: {rest}),\n", format!("{verb}: {id}"))
    };
    let can_wait = bearing >= Bearing::Narrowing && !matches!(inquiry, Inquiry::Press { .. });
    let can_come = matches!(inquiry, Inquiry::Ask { .. } | Inquiry::Account { .. });
    let actions = [
        Some(action(
            "suggest",
            format!("Hint({id:?}, {HINT_STRENGTH})"),
            "0.1, cooldown: 1, cooldown_group: \"hints\"",
        )),
        can_wait.then(|| action("put off", format!("Deny({id:?})"), "0.1")),
        can_wait.then(|| action("allow", format!("Reenable({id:?})"), "0")),
        can_come.then(|| action("volunteer", format!("Cause({id:?})"), "0.5, cooldown: 4, cooldown_group: \"visits\"")),
    ];
    actions.into_iter().flatten()
}
