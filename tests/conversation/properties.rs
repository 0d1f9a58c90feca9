//! What holds for any frame rate, any moment of saving and any request.

use std::time::Duration;

use proptest::prelude::*;
use serde_json::{Value, json};
use storyhelm::Session;
use storyhelm::conversation::{Conversation, Director, Happening, Save, Scene, Status};

use crate::common::cases;
use crate::{BUNDLED, Talk, large};

const OLD_SAVE: &str = include_str!("../saves/conversation-1.json");

/// Each input is a wait in milliseconds, and then a place in the menu.
fn play(director: &mut Director, inputs: &[(u64, usize)], frame: Duration) -> Vec<Happening> {
    let mut happenings = Vec::new();
    for &(millis, place) in inputs {
        let mut left = Duration::from_millis(millis);
        while !left.is_zero() {
            happenings.extend(director.tick(frame.min(left)));
            left = left.saturating_sub(frame);
        }
        if let Some(offer) = director.conversation().menu().get(place) {
            _ = director.conversation_mut().say(offer.line);
        }
        happenings.extend(director.tick(Duration::ZERO));
    }
    happenings
}

fn inputs() -> impl Strategy<Value = Vec<(u64, usize)>> {
    prop::collection::vec((1..25_000_u64, 0..6_usize), 5..40)
}

fn bundled(seed: u64) -> Director {
    let mut director = BUNDLED.clone();
    director.reset(Some(seed));
    director
}

/// Replaces the `place`th value that holds no other.
fn replace_leaf(json: &mut Value, place: &mut usize, with: &Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| replace_leaf(item, place, with)),
        Value::Object(fields) => fields.values_mut().for_each(|field| replace_leaf(field, place, with)),
        leaf => {
            *leaf = if *place == 0 { with.clone() } else { leaf.take() };
            *place = place.wrapping_sub(1);
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_frame_rate_changes_nothing(seed: u64, inputs in inputs(), nanos in 4_000_000..900_000_000_u64) {
        let (mut framed, mut whole) = (bundled(seed), bundled(seed));
        let happenings = play(&mut framed, &inputs, Duration::from_nanos(nanos));
        prop_assert!(!happenings.is_empty());
        prop_assert_eq!(happenings, play(&mut whole, &inputs, Duration::MAX));
        prop_assert_eq!(framed.save(), whole.save());
    }

    #[test]
    fn a_save_at_any_moment_goes_on_as_the_original(seed: u64, before in inputs(), after in inputs(), is_by_turns: bool) {
        let (mut original, mut resumed) = (bundled(seed), bundled(0));
        original.conversation_mut().set_turn_by_turn(is_by_turns);
        play(&mut original, &before[..before.len() / 2], Duration::MAX);
        let text = serde_json::to_string(&original.save()).unwrap();
        prop_assert!(resumed.load(&Save::from_json(serde_json::from_str(&text).unwrap()).unwrap()).unwrap().is_empty());
        prop_assert_eq!(play(&mut resumed, &after, Duration::MAX), play(&mut original, &after, Duration::MAX));
        prop_assert_eq!(resumed.save(), original.save());
    }

    #[test]
    fn the_bundled_scene_ends_whatever_the_player_does_and_repeats_no_line(seed: u64, inputs in inputs()) {
        let mut director = bundled(seed);
        play(&mut director, &inputs, Duration::MAX);
        director.tick(Duration::MAX);
        let said = director.conversation().said();
        prop_assert_eq!(director.conversation().status(), Status::Ended);
        prop_assert_eq!(said.iter().collect::<std::collections::BTreeSet<_>>().len(), said.len());
    }
}

#[test]
fn a_mangled_save_is_refused_whole_or_plays_on() {
    let values = [
        json!(null),
        json!(-1),
        json!(3),
        json!(1e300),
        json!("0"),
        json!(u64::MAX.to_string()),
        json!("coda"),
        json!("pour_out"),
    ];
    let (save, mut refused) = (serde_json::from_str::<Value>(OLD_SAVE).unwrap(), 0);
    for (mut place, value) in (0..220).flat_map(|place| values.iter().map(move |value| (place, value))) {
        let (mut save, mut session) = (save.clone(), Session::new(BUNDLED.clone()));
        replace_leaf(&mut save, &mut place, value);
        let mut ask = |request: Value| session.request(request.to_string().as_bytes());
        if ask(json!({ "op": "load", "save": save }))["ok"] == false {
            assert_eq!(ask(json!({ "op": "look" }))["at"], 0);
            refused += 1;
        }
        assert_eq!(ask(json!({ "op": "tick", "ms": 30_000 }))["ok"], true);
    }
    assert!((500..1700).contains(&refused), "{refused}");
}

#[test]
fn the_first_format_of_save_still_loads_in_mid_sentence() {
    let mut director = BUNDLED.clone();
    assert_eq!(director.load(&Save::from_json(serde_json::from_str(OLD_SAVE).unwrap()).unwrap()).unwrap(), [""; 0]);
    let speech = director.conversation().speech().unwrap();
    assert!(speech.spoken > 0.0 && speech.spoken < 1.0 && director.conversation().said().len() > 10);
    assert!(Save::from_json(json!({ "version": 2 })).unwrap_err().to_string().contains("version 2"));
}

#[test]
fn a_save_outlives_an_edit_and_is_refused_by_another_scene() {
    let mut talk = Talk::new("|T|Orientation|A|5|Kept.\ngone||||5|~\n||||5|Unsaid.", "");
    let kept = talk.scene().lines().names().next().unwrap().to_owned();
    talk.say(&kept).begin("gone");
    let mut edited = Talk::new("new|T|Orientation|A|9|~\n||||5|Unsaid.\n||||6|Kept.", "");
    assert_eq!(edited.0.load(&talk.0.save()).unwrap(), [r#"the line "gone" is gone"#]);
    edited.wait(60_000);
    let said: Vec<_> = edited.0.said().iter().map(|&line| edited.scene().line(line).row).collect();
    assert_eq!(said, [4, 3, 2]);
    assert!(Talk::new("a|Other|None|A|5|~", "").0.load(&talk.0.save()).is_err());
}

#[test]
fn no_tick_allocates_with_ten_thousand_thoughts_and_eight_agents() {
    for all_open in [false, true] {
        let scene = Scene::load("large.tsv", &large::files(10_000, 8, all_open)).unwrap().0;
        let mut conversation = Conversation::new(scene, 0);
        conversation.set_player(None);
        let frames = || (0..15 * 60 * 60).for_each(|_| _ = conversation.tick(Duration::from_secs(1) / 60));
        assert_eq!(allocation_counter::measure(frames).count_total, 0);
        let speakers: std::collections::BTreeSet<_> =
            conversation.said().iter().map(|&line| conversation.scene().line(line).actor).collect();
        assert!(conversation.status() == Status::Running && conversation.said().len() > 150 && speakers.len() == 8);
    }
}
