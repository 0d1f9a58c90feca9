//! The fast evaluator equals a naive one; a save changes nothing; and no mangled text causes a panic.

use proptest::prelude::*;
use serde_json::json;
use storyhelm::Id;
use storyhelm::rules::{Cast, ObjectId, Weight};
use storyhelm::social::{Social, Volitions};

use crate::common::cases;
use crate::{ask, check, naive, picnic, serve, social};

fn table(volitions: &Volitions, social: &Social) -> naive::Table {
    let number = |id| social.world().vocabulary().predicates().name(id)[1..].parse().unwrap();
    let row = |it: storyhelm::social::Volition| {
        (
            (it.holder.index(), number(it.fact.predicate), it.fact.first.index(), it.fact.second.index(), it.is_up),
            it.weight.get() as i64,
        )
    };
    volitions.all().map(row).collect()
}

/// A few changes, or some turns.
fn step(world: &mut naive::World, social: &mut Social, most_changes: usize) {
    if world.below(3) == 0 {
        let turns = 1 + world.below(3);
        (0..turns).for_each(|_| world.advance());
        return social.advance(turns as u32).unwrap();
    }
    let changes = (0..1 + world.below(most_changes)).map(|_| world.change()).collect::<Vec<_>>().join(", ");
    social.change(&social.world().vocabulary().changes(&changes).unwrap(), &Cast::default(), None, &mut |_| {});
}

/// A move for the intent of each rule, so that menus reach every shape of wish.
fn moves_for(world: &naive::World) -> String {
    let one = |(number, rule): (usize, &naive::Rule)| {
        let other = if rule.intent().contains("other") { "other: Character," } else { "" };
        format!(
            "(id: \"m{number}\", {other} intent: {:?}, initiator_rules: [({:?}, 1)], accepted: [()], rejected: [()]),",
            rule.intent(),
            rule.condition().replace("other is", "responder is").replace("fourth is", "responder is")
        )
    };
    format!("moves: [{}]", world.rules.iter().enumerate().map(one).collect::<String>())
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn updated_volitions_are_the_naive_ones_through_saves(seed: u64, cast in 3..7usize) {
        let mut world = naive::World::new(cast, 8, 40, true, seed);
        let mut social = social(&world.text(""));
        for _ in 0..40 {
            step(&mut world, &mut social, 3);
            if world.below(8) == 0 {
                let save = serde_json::to_value(social.save()).unwrap();
                social.restart(None);
                prop_assert_eq!(social.load(&storyhelm::saves::from_json(save).unwrap()).unwrap(), Vec::<String>::new());
            }
            let updated = social.volitions().unwrap().clone();
            prop_assert_eq!(table(&updated, &social), world.volitions());
        }
    }

    #[test]
    fn every_score_is_the_sum_of_its_reasons(seed: u64) {
        let mut world = naive::World::new(5, 8, 30, true, seed);
        let mut social = social(&world.text(&moves_for(&world)));
        (0..12).for_each(|_| step(&mut world, &mut social, 12));
        let ranking = social.situation.ranking(ObjectId::new(0), ObjectId::new(1));
        prop_assert_eq!(ranking.len(), 30);
        prop_assert!(ranking.is_sorted_by(|one, next| one.score >= next.score));
        let expected = world.volitions();
        for offer in ranking {
            let (explanation, intents) = (social.explain(&offer), &social.world().social_move(offer.id).intents);
            prop_assert_eq!(explanation.initiator.score, offer.score);
            prop_assert_eq!(explanation.responder.score, social.situation.resolve(&offer).unwrap().score);
            let fact = intents[0].subject.fact(&offer.cast).unwrap();
            let number: usize = social.world().vocabulary().predicates().name(fact.predicate)[1..].parse().unwrap();
            let (first, second) = (fact.first.index(), fact.second.index());
            let (first, second) = if naive::kind(number).shape == naive::Shape::Mutual { (first.min(second), first.max(second)) } else { (first, second) };
            let wish = expected.get(&(0, number, first, second, intents[0].is_up)).copied().unwrap_or(0);
            prop_assert_eq!(social.situation.volition(ObjectId::new(0), intents, &offer.cast), Weight::near(wish as f64));
        }
    }

    #[test]
    fn a_condition_that_check_calls_impossible_never_holds(seed: u64) {
        let mut world = naive::World::new(4, 8, 150, true, seed);
        let warnings = check(&world.text("")).unwrap().1.0;
        let impossible: Vec<_> = warnings.iter().filter(|it| it.message.contains("never hold")).map(|it| it.line - 3).collect();
        for _ in 0..100 {
            world.change();
            for rule in impossible.iter().map(|&number| &world.rules[number]) {
                prop_assert!(!rule.when.iter().all(|part| world.holds(part, &[0, 1, 2, 3])), "{}", rule.condition());
            }
        }
    }

    #[test]
    fn a_save_at_any_move_changes_nothing_that_follows(seed in 0..1000u64, saved_at in 0..20usize) {
        let (mut straight, mut resumed) = (serve(picnic()), serve(picnic()));
        ask(&mut straight, json!({"op": "reset", "seed": seed}));
        for turn in 0..30 {
            if turn == saved_at {
                let save = ask(&mut straight, json!({"op": "save"}))["save"].take();
                ask(&mut resumed, json!({"op": "load", "save": save}));
            }
            let names = ["ada", "bram", "cleo"];
            let request = json!({"op": "act", "initiator": names[turn % 3], "responder": names[(turn + 1 + turn / 3 % 2) % 3]});
            let reply = ask(&mut straight, request.clone());
            if turn >= saved_at {
                prop_assert_eq!(reply, ask(&mut resumed, request));
            }
            for session in [&mut straight, &mut resumed] {
                ask(session, json!({"op": "advance"}));
            }
        }
        for request in [json!({"op": "save"}), json!({"op": "history"})] {
            prop_assert_eq!(ask(&mut straight, request.clone()), ask(&mut resumed, request));
        }
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn a_mangled_world_is_refused_at_a_line_or_plays(edits in crate::common::mangling()) {
        let text = crate::common::mangled(picnic(), &edits);
        match check(&text) {
            Err(faults) => prop_assert!(faults.has_errors() && faults.0.iter().all(|fault| fault.line <= text.lines().count() + 1)),
            Ok((world, _)) => {
                let mut social = Social::new(world);
                let objects: Vec<_> = social.world().objects().ids().collect();
                objects.iter().for_each(|&one| objects.iter().for_each(|&other| _ = social.act(one, other)));
                prop_assert!(social.volitions().is_ok());
                prop_assert!(social.clone().load(&social.save()).is_ok());
            }
        }
    }
}

#[test]
fn sets_of_more_than_one_word_agree_too() {
    let mut world = naive::World::new(67, 8, 12, true, 5);
    let mut social = social(&world.text(""));
    for most_changes in [2000, 2000, 2, 2, 2, 2] {
        step(&mut world, &mut social, most_changes);
        let updated = social.volitions().unwrap().clone();
        let expected = world.volitions();
        assert!(expected.keys().any(|key| key.0 >= 64) && table(&updated, &social) == expected);
    }
}
