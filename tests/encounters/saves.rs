//! A save resumes exactly, outlives edits, and is refused or played on however it is damaged.

use proptest::prelude::*;

use super::common::cases;
use super::*;

const FIXTURE: &str = include_str!("../saves/village-1.json");

fn village(seed: u64) -> Session {
    Session::new(Narrator::new(VILLAGE.clone(), Setup { seed, ..Setup::default() }))
}

fn load(session: &mut Session, save: &str) -> Value {
    attempt(session, json!({ "op": "load", "save": serde_json::from_str::<Value>(save).unwrap() }))
}

fn each_leaf<'a>(value: &'a mut Value, leaves: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_leaf(item, leaves)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_leaf(field, leaves)),
        leaf => leaves.push(leaf),
    }
}

fn play_out(session: &mut Session) {
    assert!((0..60).any(|lot| any_move(session, lot)["ended"] == true));
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_resumed_game_goes_on_as_the_unbroken_one(seed: u64, lots in prop::collection::vec(0..60_usize, 25)) {
        let (mut unbroken, mut resumed) = (village(seed), village(seed));
        for lot in lots {
            let save = ask(&mut resumed, json!({ "op": "save" }))["save"].to_string();
            resumed = village(!seed);
            prop_assert_eq!(load(&mut resumed, &save), json!({ "ok": true, "changes": [] }));
            prop_assert_eq!(any_move(&mut resumed, lot), any_move(&mut unbroken, lot));
        }
        prop_assert_eq!(ask(&mut resumed, json!({ "op": "save" })), ask(&mut unbroken, json!({ "op": "save" })));
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_damaged_save_is_refused_or_can_be_finished(swaps in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 1..4)) {
        let (mut save, mut leaves) = (serde_json::from_str::<Value>(FIXTURE).unwrap(), Vec::new());
        each_leaf(&mut save, &mut leaves);
        let odd = [json!(1e308), json!(i64::MIN), json!(u32::MAX), json!("lease"), json!("dry_bed"), json!(true)];
        let values: Vec<_> = leaves.iter().map(|leaf| (**leaf).clone()).chain(odd.into_iter().cycle().take(60)).collect();
        let count = leaves.len();
        swaps.iter().for_each(|(place, value)| *leaves[place.index(count)] = value.get(&values).clone());
        let mut session = village(0);
        if load(&mut session, &save.to_string())["ok"] == true {
            play_out(&mut session);
        } else {
            prop_assert_eq!(ask(&mut session, json!({ "op": "save" })), ask(&mut village(0), json!({ "op": "save" })));
        }
    }
}

#[test]
fn a_save_of_the_first_version_still_loads() {
    let mut session = village(0);
    assert_eq!(load(&mut session, FIXTURE)["changes"], json!([]));
    assert_eq!(ask(&mut session, json!({ "op": "look" }))["scene"], "the_pike");
    play_out(&mut session);
}

#[test]
fn what_an_edit_took_away_is_told_and_play_goes_on() {
    for (old, new, told) in [
        ("the_pike", "the_carp", "the scene \"the_pike\" is gone"),
        ("victim", "prey", "the role \"prey\" is new"),
        ("\"towpath\"", "\"road\"", "the phase \"towpath\" is gone"),
        ("brannock", "bruno", "the object \"brannock\" is gone"),
    ] {
        let mut session = serve(&VILLAGE_TEXT.replace(old, new));
        let reply = load(&mut session, FIXTURE);
        assert!(reply["changes"].as_array().unwrap().contains(&json!(told)), "{reply}");
        assert_eq!(session.served::<Narrator>().unwrap().journey().phase, VILLAGE.phases().get("towpath"));
        play_out(&mut session);
    }
    let reply = load(&mut serve(&text("", &[&encounter("e", 1.0, "")])), FIXTURE);
    assert!(reply["error"].as_str().unwrap().contains("another story"), "{reply}");
}
