//! What the narrator knows, for an author who is playing.

use anyhow::Result;

use crate::cli::output::print_table;
use crate::cli::play::lines::say;
use crate::encounters::{Decision, Narrator};
use crate::rules::Kinds;

pub(super) fn why(narrator: &Narrator, latest: Option<&Decision>) -> Result<()> {
    let (adventure, Some(decision)) = (narrator.adventure(), latest) else {
        return say("No encounter has been chosen in this sitting yet.");
    };
    decision.passed_over.iter().chain(&decision.chosen).try_for_each(|candidate| {
        let scene = adventure.scene(candidate.scene);
        let branch = |id| format!(" fits by {:.2}, through {}", candidate.fit, adventure.choice(id).key);
        let verdict = candidate.cast.map_or_else(
            |_| format!("Passed over, because {}", narrator.reason(candidate).unwrap_or_default()),
            |cast| {
                let roles = cast.members().zip(scene.scope().names());
                let roles = roles.map(|((_, object), role)| format!(", with {} as {role}", narrator.name(object)));
                format!("Chosen{}", roles.collect::<String>())
            },
        );
        say(format!(
            "{}{}. {verdict}.",
            narrator.script().source(scene.title),
            candidate.branch.map(branch).unwrap_or_default()
        ))
    })
}

pub(super) fn style(narrator: &Narrator) -> Result<()> {
    let titles =
        narrator.adventure().styles().ids().map(|id| narrator.script().source(narrator.adventure().style_title(id)));
    let rows =
        titles.zip(&narrator.journey().player.0).map(|(title, weight)| vec![title.to_owned(), format!("{weight:.2}")]);
    print_table(&rows.collect::<Vec<_>>())
}

pub(super) fn people(narrator: &Narrator) -> Result<()> {
    let journey = narrator.journey();
    let mut characters: Vec<_> = narrator.adventure().vocabulary().objects_of(Kinds::CHARACTER).collect();
    characters.sort_by(|&one, &other| journey.affinity(other).total_cmp(&journey.affinity(one)));
    let row = |id| {
        let met = if journey.has_met(id) { "met" } else { "" };
        vec![narrator.name(id).to_owned(), format!("{:+.2}", journey.affinity(id)), met.to_owned()]
    };
    print_table(&characters.into_iter().map(row).collect::<Vec<_>>())
}
