//! Occurrences and the journal, in words.

use anyhow::Result;

use crate::cli::play::lines::say;
use crate::game_master::{GameMaster, Occurrence, What};
use crate::mediation::Happening;
use crate::rules::{Fact, Kinds, ObjectId};
use crate::text::Line;

pub(super) fn speak(lines: &[Line], master: &GameMaster) -> Result<()> {
    let speaker =
        |line: &Line| Some(master.social().name(master.game().world().objects().get(line.speaker.as_ref()?)?));
    lines.iter().try_for_each(|line| {
        say(speaker(line).map_or_else(|| line.text.clone(), |name| format!("{name}: {}", line.text)))
    })
}

pub(super) fn narrate(Occurrence { what, lines, changes }: &Occurrence, master: &GameMaster) -> Result<()> {
    let (game, social) = (master.game(), master.social());
    let (world, title) = (game.world(), |line| social.script().source(line));
    say("")?;
    match what {
        What::Move { effect, by, .. } => {
            say(format!("-- {}: {} --", social.name(*by), title(world.social_move(world.effect(*effect).of).title)))?
        }
        What::Ended(_) => say("-- The end --")?,
        _ => {}
    }
    speak(lines, master)?;
    match what {
        What::Intro => Ok(()),
        What::Move { exchange, .. } => exchange.iter().try_for_each(|exchange| {
            let reason = exchange.reasons.first().map_or("nothing speaks against it", |reason| &reason.because);
            say(format!("[{}, because {reason}.]", if exchange.accepted { "Accepted" } else { "Rejected" }))
        }),
        What::Revealed(point, _) => say(format!("[Journal: {}]", social.name(game.knowledge(*point)))),
        What::QuestOffered(offer) => say(format!("[Quest: {}]", title(game.quest(offer.quest).name))),
        What::QuestSettled(id, number) => {
            let finisher =
                master.quests().iter().find(|quest| quest.quest == *id).map(|quest| social.name(quest.parties()[1]));
            say(format!(
                "[{}: {}. Go and tell {}.]",
                title(game.quest(*id).name),
                title(game.quest(*id).completions[*number].name),
                finisher.unwrap_or_default()
            ))
        }
        What::QuestFinished(id, _) => say(format!("[Quest closed: {}]", title(game.quest(*id).name))),
        What::World(response, later) => master.mediator().iter().try_for_each(|mediator| {
            let happenings = std::iter::once(Happening::Event(response.event.clone())).chain(later.iter().cloned());
            happenings.flat_map(|happening| mediator.scenario().narrate_happening(&happening)).try_for_each(say)
        }),
        What::Ended(_) => {
            say(format!("[You learned {} of {} secrets.]", master.revealed().len(), game.story().points().len()))
        }
    }?;
    // Labels are only the history's way of remembering what was just told.
    let is_label = |predicate: &str| {
        world
            .vocabulary()
            .predicates()
            .get(predicate)
            .is_some_and(|id| world.vocabulary().predicate(id).lasts == Some(1))
    };
    changes.iter().filter(|told| !is_label(&told.predicate)).try_for_each(|told| say(format!("  ({}.)", told.text)))
}

pub(super) fn journal(master: &GameMaster) -> Result<()> {
    let (game, social) = (master.game(), master.social());
    say(if master.revealed().is_empty() { "You have learned nothing yet." } else { "You have learned:" })?;
    master.revealed().iter().try_for_each(|&point| say(format!("  {}", social.name(game.knowledge(point)))))?;
    master.quests().iter().try_for_each(|taken| {
        let (quest, title, [giver, finisher]) =
            (game.quest(taken.quest), |line| social.script().source(line), taken.parties().map(|id| social.name(id)));
        let standing = match taken.outcome.map(|(number, _)| title(quest.completions[number].name)) {
            Some(outcome) if taken.is_finished => format!("closed ({outcome})"),
            Some(outcome) => format!("{outcome}; tell {finisher}"),
            None => format!("still to do ({})", title(quest.goals[taken.goal].name)),
        };
        say(format!("Quest from {giver}: {}: {standing}", title(quest.name)))
    })
}

/// The object's description, and for a character, how it stands with the player.
pub(super) fn examine(object: ObjectId, master: &GameMaster) -> Result<()> {
    let (social, player) = (master.social(), master.game().player());
    let (facts, vocabulary) = (&social.situation.facts, social.world().vocabulary());
    social
        .on_stage(|stage| stage.word(object, "description", Some(player)))
        .iter()
        .try_for_each(|line| say(&line.text))?;
    let is_network = |&id: &_| vocabulary.predicate(id).range.is_some() && vocabulary.predicate(id).to.is_some();
    let level = |predicate| {
        format!(
            "{} {:.0}",
            vocabulary.predicate(predicate).name,
            facts.value(Fact { predicate, first: object, second: player })
        )
    };
    let levels: Vec<_> = vocabulary.predicates().ids().filter(is_network).map(level).collect();
    if vocabulary.kind_of(object) == Kinds::CHARACTER && object != player && !levels.is_empty() {
        say(format!("[Toward you: {}]", levels.join(", ")))?;
    }
    Ok(())
}
