//! An investigation over the line protocol, with its saves.

use proptest::prelude::*;
use serde_json::{Value, json};
use storyhelm::Session;
use storyhelm::lab::mystery::Detective;
use storyhelm::mystery::{Direction, Happening, Inquiry, Investigation};
use storyhelm::random::stream;
use storyhelm::session::Options;

use crate::requests::{ask, column, refusal};
use crate::{TEXT, case, common, edited, items};

fn begin(seed: u64, people: usize) -> Investigation {
    Investigation::new(case(seed, people), Direction::default()).unwrap()
}

/// Makes one of the inquiries on offer, if any is left.
fn step(session: &mut Session, lot: usize) -> Option<Value> {
    let requests = column(&ask(session, json!({ "op": "options" }))["options"], "request");
    Some(ask(session, requests[lot.checked_rem(requests.len())?].clone()))
}

#[test]
fn a_game_that_knows_only_the_protocol_solves_the_case_and_is_never_told_too_soon() {
    for seed in 0..6 {
        let mut session = Session::new(begin(seed, 5));
        assert_eq!(refusal(&mut session, json!({ "op": "solution" })), "nobody has been accused yet");
        let mut shown = ask(&mut session, json!({ "op": "case" })).to_string();
        while let Some(reply) = step(&mut session, 7) {
            shown += &reply.to_string();
        }
        assert!(!shown.contains("culprit") && !shown.contains("is_lie"));
        let remaining = ask(&mut session, json!({ "op": "deduce" }))["remaining"].take();
        assert_eq!(items(&remaining).len(), 1);
        let verdict = ask(&mut session, json!({ "op": "accuse", "who": remaining[0] }));
        assert_eq!([&verdict["correct"], &verdict["proved"]], [true, true]);
        assert_eq!(items(&verdict["reasoning"]).len(), 4);
        assert_eq!(ask(&mut session, json!({ "op": "solution" }))["chronicle"]["culprit"], remaining[0]);
        assert_eq!(refusal(&mut session, json!({ "op": "examine" })), "the case is closed");
    }
}

#[test]
fn a_cast_of_twenty_can_be_played_to_its_proof() {
    let mut game = begin(0, 20);
    Detective::Curious.pursue(&mut game, &mut stream(0, 0)).unwrap();
    assert_eq!(game.accused(), Some(game.case().culprit));
}

#[test]
fn when_confronted_the_red_herring_confesses_and_the_culprit_does_not() {
    for seed in 0..10 {
        let mut game = begin(seed, 5);
        let is_first_round = |inquiry: &Inquiry| matches!(inquiry, Inquiry::Account { .. } | Inquiry::Search { .. });
        while let Some(inquiry) = game.options().into_iter().find(is_first_round) {
            game.inquire(inquiry).unwrap();
        }
        let case = game.case().clone();
        let herring = case.suspects().find(|&who| case.lead_for(Inquiry::Press { who }).is_some()).unwrap();
        assert!(game.inquire(Inquiry::Verify { who: herring }).is_err());
        for who in [case.culprit, herring] {
            let (claim, other) = game.notebook().contradictions(who).next().unwrap();
            let answer = game.confront(game.number_of(other).unwrap(), game.number_of(claim).unwrap()).unwrap();
            assert_eq!(answer.contains(&Happening::Insists(who)), who == case.culprit);
            assert_eq!(game.notebook().has_confessed(who), who == herring);
        }
        assert_eq!(game.confront(1, 1).unwrap(), [Happening::NoConflict]);
    }
}

#[test]
fn what_is_put_off_is_had_by_asking_again() {
    let mut delays = 0;
    for seed in 0..10 {
        let mut game = begin(seed, 5);
        while let Some(&inquiry) = game.options().last() {
            if game.inquire(inquiry).unwrap() == [Happening::PutOff(inquiry)] {
                assert!(game.inquire(inquiry).unwrap().iter().any(|told| matches!(told, Happening::Clue(_))));
                delays += 1;
            }
        }
        assert_eq!(game.notebook().entries().len(), game.case().clues.len());
    }
    assert!(delays > 0);
}

#[test]
fn a_guess_is_told_from_a_proof_and_from_a_mistake() {
    let game = begin(4, 5);
    let case = game.case();
    for (who, wanted) in [(case.culprit, "lines.guessed"), (case.proof[0].who, "lines.wrong")] {
        let mut game = game.clone();
        assert_eq!(game.accuse(who).unwrap(), who == case.culprit);
        assert_eq!(game.verdict().unwrap().lines[0].id, wanted);
    }
}

#[test]
fn a_refused_request_changes_nothing() {
    let game = begin(1, 5);
    let [victim, suspect] = [game.case().victim, game.case().culprit].map(|who| game.case().id_of(who).to_owned());
    let mut session = Session::new(game);
    step(&mut session, 3);
    let before = ask(&mut session, json!({ "op": "save" }));
    let mut forged = before["save"].clone();
    forged["made"] = json!([{ "op": "examine" }, { "op": "trace" }]);
    for (request, wanted) in [
        (json!({ "op": "trace" }), "examine the body first"),
        (json!({ "op": "account", "who": victim }), "only a suspect"),
        (json!({ "op": "accuse", "who": victim }), "only a suspect"),
        (json!({ "op": "press", "who": suspect }), "nothing in the notebook"),
        (json!({ "op": "search", "place": "chappel" }), "did you mean \"chapel\""),
        (json!({ "op": "ask", "who": suspect }), "missing field `about`"),
        (json!({ "op": "confront", "clues": [0, 99] }), "no clue 0"),
        (json!({ "op": "reset", "people": 99 }), "from 4 to 24"),
        (json!({ "op": "load", "save": forged }), "disagree"),
    ] {
        let error = refusal(&mut session, request);
        assert!(error.contains(wanted), "{error}");
    }
    assert_eq!(ask(&mut session, json!({ "op": "save" })), before);
}

#[test]
fn a_kept_save_loads_and_outlives_an_edit_to_the_words() {
    let files = storyhelm::content::Memory::default().with("m.ron", TEXT);
    let mut session = Session::open("m.ron", files, &Options::default()).unwrap();
    let save: Value = serde_json::from_str(include_str!("../saves/mystery-1.json")).unwrap();
    assert_eq!(ask(&mut session, json!({ "op": "load", "save": save }))["changes"], json!([]));
    let known = items(&ask(&mut session, json!({ "op": "notebook" }))["clues"]).len();
    assert!(known > 5);

    let mut reload = |text: String| {
        let changes = session.reload_with([("m.ron".into(), text)].into()).unwrap().changes;
        (changes, ask(&mut session, json!({ "op": "notebook" }))["clues"].take())
    };
    let (changes, clues) = reload(edited("You turn back the sheet", "You lift the sail"));
    assert!(changes.is_empty() && items(&clues).len() == known && clues.to_string().contains("You lift the sail"));
    let (changes, clues) = reload(edited("characters: [", "characters: [\"zed\","));
    assert!(changes[0].contains("another case") && items(&clues).is_empty());
}

proptest! {
    #![proptest_config(common::cases(12))]

    #[test]
    fn a_resumed_game_goes_on_as_the_unbroken_one(seed: u64, lots in prop::collection::vec(0..99usize, 40), at in 0..40usize) {
        let (mut unbroken, mut resumed) = (Session::new(begin(seed, 5)), Session::new(begin(0, 4)));
        lots[..at].iter().for_each(|&lot| _ = step(&mut unbroken, lot));
        let save = ask(&mut unbroken, json!({ "op": "save" }))["save"].take();
        prop_assert_eq!(ask(&mut resumed, json!({ "op": "load", "save": save })), json!({ "ok": true, "changes": [] }));
        for &lot in &lots[at..] {
            prop_assert_eq!(step(&mut unbroken, lot), step(&mut resumed, lot));
        }
    }
}
