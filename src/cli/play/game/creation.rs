//! Making the player's character: a name, pronouns, and traits on a point budget.

use anyhow::Result;

use crate::cli::play::lines::{list, numbered, prompt, say};
use crate::game_master::GameMaster;
use crate::rules::PredicateId;
use crate::text::Persona;

/// Says whether the player went through with it.
pub(super) fn create(master: &mut GameMaster) -> Result<bool> {
    let (game, mut persona) = (master.game().clone(), Persona::default());
    say(format!("What is your name? (Enter for {})", master.social().name(game.player())))?;
    let Some(name) = prompt()? else { return Ok(false) };
    persona.name = Some(name).filter(|name| !name.is_empty());
    let sets = game.world().script().pronouns();
    loop {
        say(format!("Which pronouns? ({}; Enter to leave them be)", sets.names().collect::<Vec<_>>().join(", ")))?;
        let Some(answer) = prompt()? else { return Ok(false) };
        persona.pronouns = answer.split('/').next().map(str::to_lowercase).filter(|set| !set.is_empty());
        match persona.pronouns.as_ref().map(|set| sets.find(set)) {
            Some(Err(unknown)) => say(unknown.to_string())?,
            _ => break,
        }
    }
    let vocabulary = game.world().vocabulary();
    let for_sale: Vec<(PredicateId, i32)> =
        vocabulary.predicates().ids().filter_map(|id| Some((id, vocabulary.predicate(id).cost?))).collect();
    if !for_sale.is_empty() {
        say(format!("You have {} points for traits. Flaws give points back.", game.world().settings().trait_points))?;
        list(for_sale.iter().map(|&(id, cost)| format!("{} ({cost})", vocabulary.predicate(id).name)))?;
    }
    loop {
        let mut answer = String::new();
        if !for_sale.is_empty() {
            say("Type the numbers or names of your traits.")?;
            let Some(line) = prompt()? else { return Ok(false) };
            answer = line.to_lowercase();
        }
        let find = |word: &str| match numbered(word).and_then(|index| for_sale.get(index)) {
            Some(&(id, _)) => Ok(id),
            None => vocabulary.predicates().find(word),
        };
        let traits: Result<Vec<_>, _> = answer.split([',', ' ']).filter(|word| !word.is_empty()).map(find).collect();
        match traits
            .map_err(Into::into)
            .and_then(|traits| master.social_mut().create(game.player(), persona.clone(), &traits))
        {
            Ok(()) => return Ok(true),
            Err(refusal) => say(format!("That will not do: {refusal}."))?,
        }
    }
}
