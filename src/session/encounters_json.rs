//! An adventure's replies, with every id as its name.

use serde_json::{Map, Value, json};

use crate::encounters::{Candidate, ChoiceId, Cue, Feeling, Narrator, Purpose, Step};
use crate::rules::Kinds;

pub(super) fn candidate_json(candidate: &Candidate, narrator: &Narrator) -> Value {
    let adventure = narrator.adventure();
    let scope = adventure.scene(candidate.scene).scope();
    json!({
        "scene": adventure.scenes().name(candidate.scene),
        "branch": candidate.branch.map(|id| &adventure.choice(id).key),
        "fit": candidate.fit,
        "cast": candidate.cast.ok().map(|cast| scope.named(&cast, adventure.vocabulary())),
        "reason": narrator.reason(candidate),
    })
}

/// What has just happened, and where that leaves the player.
pub(super) fn step_json(step: &Step, narrator: &Narrator) -> Map<String, Value> {
    let (adventure, journey) = (narrator.adventure(), narrator.journey());
    let open = journey.open.last();
    let line = |cue: &Cue| {
        let mut line = json!(narrator.say(cue));
        line["purpose"] = json!(cue.purpose);
        line
    };
    let option = |id: ChoiceId| {
        let (choice, open) = (adventure.choice(id), open?);
        let line = narrator.say(&Cue { line: choice.text, speaker: None, cast: open.cast, purpose: Purpose::Scene });
        Some(json!({ "choice": choice.key, "hinted": open.hinted == Some(id), "line": line }))
    };
    let feeling = |&Feeling { character, from, to }| json!({ "character": adventure.objects().name(character), "from": from, "to": to });
    let changes =
        step.changes.iter().map(|changed| changed.sentence(adventure.vocabulary(), &|id| narrator.name(id).to_owned()));
    let fields: [(_, Value); 10] = [
        ("lines", step.lines.iter().map(line).collect()),
        ("feelings", step.feelings.iter().map(feeling).collect()),
        ("changes", changes.collect()),
        ("phase", journey.phase.map(|id| adventure.phases().name(id)).into()),
        ("scene", open.map(|open| adventure.scenes().name(open.scene)).into()),
        ("cast", json!(open.map(|open| adventure.scene(open.scene).scope().named(&open.cast, adventure.vocabulary())))),
        ("options", narrator.options().filter_map(option).collect()),
        ("waiting", journey.waiting_since.is_some().into()),
        ("ended", journey.has_ended.into()),
        ("ending", journey.ending.map(|ending| adventure.scenes().name(ending.scene)).into()),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

pub(super) fn state_json(narrator: &Narrator) -> Value {
    let (adventure, journey) = (narrator.adventure(), narrator.journey());
    let (characters, name) = (adventure.vocabulary().objects_of(Kinds::CHARACTER), |id| adventure.objects().name(id));
    let path = |id| adventure.choices().name(id);
    json!({
        "turn": journey.facts.turn(),
        "player": adventure.styles().names().zip(journey.player.0.iter().copied()).collect::<Value>(),
        "affinity": characters.clone().map(|id| (name(id), journey.affinity(id))).collect::<Value>(),
        "met": characters.filter(|&id| journey.has_met(id)).map(name).collect::<Value>(),
        "story": journey.episodes.iter().map(|it| json!({ "hinted": path(it.hinted), "taken": it.taken.map(path) })).collect::<Value>(),
    })
}
