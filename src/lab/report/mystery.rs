//! A case file to print, and a survey of many cases, each as one HTML page.

use serde_json::{Value, json};

use super::charts::Intervals;
use super::page::render;
use crate::lab::mystery::Findings;
use crate::mystery::{Case, Inquiry, Lead};

/// All that a detective could learn, to be solved on paper. The solution starts on a sheet of its own.
pub fn case_file(case: &Case) -> String {
    let is_sealed = |lead: &&Lead| matches!(lead.inquiry, Inquiry::Press { .. } | Inquiry::Verify { .. });
    let (sealed, open): (Vec<_>, Vec<_>) = case.leads.iter().partition(is_sealed);
    let (found, interviews): (Vec<_>, Vec<_>) = open.into_iter().partition(|lead| lead.inquiry.suspect().is_none());
    let interview = |who| interviews.iter().copied().filter(move |lead| lead.inquiry.suspect() == Some(&who));
    // Numbered as printed, since a gap would show who has more to say.
    let printed = found.iter().copied().chain(case.suspects().flat_map(interview)).chain(sealed.iter().copied());
    let printed: Vec<_> = printed.flat_map(|lead| lead.clues.clone()).collect();
    let clue = |clue: usize| {
        let earlier = || printed.iter().take_while(|&&other| other != clue).map(|&other| &case.clues[other]);
        json!({ "number": earlier().count() + 1, "text": case.tell_clue_after(&case.clues[clue], earlier()).text })
    };
    let entry = |lead: &Lead| json!({ "label": case.label(lead.inquiry).text, "clues": lead.clues.clone().map(clue).collect::<Value>() });
    let suspect = |who| {
        json!({
            "name": case.full_name(who),
            "introduction": case.sketch(who),
            "opinion": case.tell_opinion(who, case.victim).text,
            "leads": interview(who).map(entry).collect::<Value>(),
        })
    };
    let step = |(conclusion, clues): (crate::mystery::Passage, Vec<usize>)| json!({ "label": conclusion.text, "clues": clues.into_iter().map(clue).collect::<Value>() });
    let page = json!({
        "title": case.library().name(),
        "seed": case.seed.to_string(),
        "intro": case.intro().text,
        "rules": case.rules().text,
        "victim": case.introduce(case.victim),
        "found": found.iter().copied().map(entry).collect::<Value>(),
        "suspects": case.suspects().map(suspect).collect::<Value>(),
        "sealed": sealed.iter().copied().map(entry).collect::<Value>(),
        "reasoning": case.reasoning().into_iter().map(step).collect::<Value>(),
        "prose": case.prose(),
    });
    render(include_str!("templates/case.html"), &page)
}

impl Findings {
    /// The findings as a page that needs no other file.
    pub fn html(&self) -> String {
        let charts = self.players.iter().map(|player| {
            let series = [("unmanaged", player.unmanaged.first_suspected), ("managed", player.managed.first_suspected)];
            Intervals::of(&series, None)
        });
        render(include_str!("templates/survey.html"), &json!({ "found": self, "charts": charts.collect::<Vec<_>>() }))
    }
}
