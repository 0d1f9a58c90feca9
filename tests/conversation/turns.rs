//! Turn taking, questions and manners.

use storyhelm::conversation::{FauxPas, Happening, Status, TalkError, What};

use crate::Talk;

fn faux_pas(happenings: &[Happening]) -> Vec<(FauxPas, bool)> {
    let of =
        |it: &Happening| if let What::FauxPas { kind, provoked, .. } = it.what { Some((kind, provoked)) } else { None };
    happenings.iter().filter_map(of).collect()
}

#[test]
fn the_wait_follows_rank_civility_and_the_turn() {
    // The first line leaves the focus at 0, so the second has a distance of 5 and a rank of 10.
    let wait = |speaker: &str, turn: &str, emotion: &str| {
        let rows = format!("x|U|Orientation|A|5|~\ny|||P|5|~\na|T||{speaker}|0|~|{turn}\nb|V||A|10|~");
        let settings = format!(r#"opening: ["T", "V"], pause: 0, actors: [(id: "A", emotions: [{emotion}])]"#);
        Talk::new(&rows, &settings).say("a").next_line().1
    };
    assert_eq!(["", "Give", "Keep", "Want"].map(|turn| wait("P", turn, "")), [3000, 1500, 6000, 3000]);
    assert_eq!(["", "Give", "Keep", "Want"].map(|turn| wait("A", turn, "")), [3000, 6000, 1500, 1500]);
    assert_eq!([r#"("Respect", 50)"#, r#"("Anger", 25)"#].map(|emotion| wait("P", "", emotion)), [4500, 2250]);
    assert_eq!(wait("P", "Give", r#"("Anger", 100)"#), 1000, "never less than a second");
}

const QUARREL: &str = "a|T|None|A|5|~\na2||||5|~\np|||P|5|~\nlong||||5|~ ~ ~ ~\nlong2||||5|~ ~ ~ ~ Again.";

#[test]
fn a_line_cut_off_early_can_be_said_again_and_the_faux_pas_is_told_at_once() {
    for (millis, offers) in [(900, "a a2"), (1100, "a2")] {
        let mut talk = Talk::new(QUARREL, "");
        talk.begin("a");
        talk.wait(millis);
        talk.begin("p");
        let happenings = talk.wait(0);
        assert!(matches!(happenings[0].what, What::CutOff { spoken, .. } if spoken == millis as f64 / 2000.0));
        assert_eq!(faux_pas(&happenings), [(FauxPas::Interrupted, false)]);
        assert_eq!((talk.offers("A"), talk.feels("A", "Anger")), (offers.to_owned(), 10.0));
    }
}

#[test]
fn colliding_or_being_quick_is_no_faux_pas() {
    for (millis, is_finished) in [(300, false), (1700, true)] {
        let mut talk = Talk::new(QUARREL, "");
        talk.begin("a");
        talk.wait(millis);
        talk.begin("p");
        let happenings = talk.wait(0);
        assert_eq!((faux_pas(&happenings), matches!(happenings[0].what, What::Finished(_))), (vec![], is_finished));
    }
}

#[test]
fn one_interruption_is_paid_back_with_one() {
    let mut talk = Talk::new(QUARREL, "");
    talk.begin("a");
    talk.wait(700);
    talk.begin("long");
    assert_eq!(faux_pas(&talk.wait(6000)), [(FauxPas::Interrupted, false), (FauxPas::Interrupted, true)]);
    talk.wait(500);
    talk.begin("long2");
    let happenings = talk.wait(8600);
    assert_eq!(faux_pas(&happenings), []);
    assert!(matches!(happenings.last().unwrap().what, What::Finished(_)));
}

#[test]
fn only_an_angry_character_interrupts_unprovoked() {
    for (anger, expected) in [(0, vec![]), (60, vec![(FauxPas::Interrupted, false)])] {
        let mut talk = Talk::new(QUARREL, &format!(r#"actors: [(id: "A", emotions: [("Anger", {anger})])]"#));
        talk.begin("long");
        assert_eq!(faux_pas(&talk.wait(8000)), expected);
    }
}

#[test]
fn two_furious_characters_still_get_to_the_end() {
    let furious = r#"actors: [(id: "A", emotions: [("Anger", 100)]), (id: "P", emotions: [("Anger", 100)])]"#;
    let mut talk = Talk::new(&QUARREL.replace("|~\n", "|~ ~ ~\n"), furious);
    talk.0.set_player(None);
    assert!(!faux_pas(&talk.wait(600_000)).is_empty());
    assert_eq!((talk.0.status(), talk.0.said().len()), (Status::TalkedOut, 5));
}

#[test]
fn a_direct_question_is_answered_before_anything_better_ranked() {
    let rows = "pet|U|Orientation|A|0|~\nask|T||P|5|Where were you?\ntell||||5|You were out.\nanswer|||A|40|~";
    let settings = r#"opening: ["T", "U"]"#;
    assert_eq!(Talk::new(rows, settings).say("ask").next_line(), ("answer".to_owned(), 1000));
    assert_eq!(Talk::new(rows, settings).say("tell").next_line().0, "pet");
}

#[test]
fn a_written_reply_goes_to_its_actor_and_lapses() {
    let rows = "b|T|Orientation|B|5|~\nask|||P|5|Well?\nreply|||C|5|~||||ask\nother|||P|5|~";
    let mut talk = Talk::new(rows, "");
    assert_eq!(talk.offers("C"), "");
    assert_eq!(talk.say("ask").next_line().0, "reply");
    assert_eq!(Talk::new(rows, "").say("ask other").offers("C"), "");
}

#[test]
fn a_question_can_be_answered_evaded_or_ignored() {
    let rows = "ask|T|Orientation|A|5|Well?||U\nmore||||5|~\nhuff||||0|~||||ignored\nanswer|||P|5|~\nweather|V|||5|~";
    let asked = || {
        let mut talk = Talk::new(rows, r#"opening: ["T", "V"]"#);
        talk.say("ask");
        talk
    };
    assert_eq!(asked().say("answer").feels("A", "Respect"), 2.0);
    let mut evaded = asked();
    evaded.begin("weather");
    assert_eq!(faux_pas(&evaded.wait(0)), [(FauxPas::Evaded, false)]);
    let mut ignored = asked();
    assert_eq!(ignored.next_line(), ("huff".to_owned(), 7000));
    assert_eq!(ignored.feels("A", "Respect"), -5.0);
}

#[test]
fn the_pace_scales_speech_and_waits() {
    let times = |pace: &str| {
        let mut talk = Talk::new(QUARREL, pace);
        [talk.next_line().1, talk.0.speech().unwrap().length.as_millis() as u64]
    };
    assert_eq!([times(""), times("pace: 0.5")], [[1500, 2000], [3000, 4000]]);
    assert_eq!(Talk::new(QUARREL, "").0.set_pace(f64::NAN), Err(TalkError::Pace));
}

#[test]
fn turn_by_turn_waits_for_the_player_and_never_interrupts() {
    let mut talk = Talk::new(QUARREL, r#"turn_by_turn: true, actors: [(id: "A", emotions: [("Anger", 100)])]"#);
    assert_eq!(talk.wait(3_600_000).last().unwrap().what, What::PlayersTurn);
    assert!(talk.0.awaits_player() && talk.0.said().len() == 1);
    talk.begin("long");
    assert_eq!(faux_pas(&talk.wait(3_600_000)), []);
    assert_eq!(talk.0.said().len(), 3);
}

#[test]
fn an_ending_cannot_be_talked_over_once_it_is_heard() {
    let mut talk = Talk::new("bye|T|Orientation|A|5|~|||gone\np|||P|5|~", r#"endings: ["gone"]"#);
    talk.begin("bye");
    talk.wait(1000);
    assert_eq!(talk.0.say(talk.scene().lines().find("p").unwrap()), Err(TalkError::Over));
    assert!(matches!(talk.wait(5000).last().unwrap().what, What::Ended(_)));
    assert_eq!((talk.0.status(), talk.0.elapsed().as_millis()), (Status::Ended, 2000));
}

#[test]
fn a_game_that_changes_an_emotion_every_frame_silences_nobody() {
    let mut talk = Talk::new(QUARREL, "");
    for _ in 0..200 {
        talk.0.set_emotion(talk.actor("A"), talk.scene().emotions().find("Anger").unwrap(), 1.0).unwrap();
        talk.wait(16);
    }
    assert_eq!(talk.0.said().len(), 1);
}
