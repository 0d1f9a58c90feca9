//! Focus, depth and rank come out as the formulas give them when they are worked on paper.

use storyhelm::conversation::{Conversation, Scene, Stage, Status, What};

use crate::common::assert_near;
use crate::{Talk, files};

#[test]
fn a_line_takes_effect_in_three_beats_and_is_used_up_at_the_second() {
    let mut talk = Talk::new("a|T|Orientation|A|10|~|||bell", "");
    talk.begin("a");
    talk.wait(199);
    assert_eq!(talk.regard("A", "T").focus, 0.0);
    talk.wait(1);
    let first = 2.0 * 0.996;
    assert_near(talk.regard("A", "T").focus, first, 1e-12);
    assert!(talk.wait(799).is_empty() && talk.0.said().is_empty());
    assert!(
        matches!(talk.wait(1)[..], [heard, event] if matches!((heard.what, event.what), (What::Heard(_), What::Event(_))))
    );
    let second = (first + 0.3 * (10.0 - first)) * 0.994;
    assert_near(talk.regard("A", "T").focus, second, 1e-12);
    talk.wait(1000);
    assert_near(talk.regard("A", "T").focus, (second + 0.5 * (10.0 - second)) * 0.99, 1e-12);
    assert_eq!((talk.0.speaker(), talk.offers("A")), (None, String::new()));
}

#[test]
fn each_stage_caps_a_step() {
    let mut talk = Talk::new("o|T|Orientation|A|19|~\nx||Complication||30|~\nc||Climax||39|~\nc2||||42|~", "decay: 0");
    let depths = ["o", "x", "c", "c2"].map(|line| talk.say(line).regard("A", "T").depth);
    let o = 3.8 + 4.56 + 5.0;
    let x = o + 0.2 * (30.0 - o) + 3.0 + 3.0;
    depths.into_iter().zip([o, x, x + 5.0, x + 8.0]).for_each(|(found, wanted)| assert_near(found, wanted, 1e-9));
}

#[test]
fn kin_share_focus_and_rank_follows_the_formula() {
    let rows = "a|Child|Orientation|A|5|~\nnear|||P|9|~||||||50\nfar||||13.5|~\ntoo_far||||14|~";
    let settings = r#"decay: 0, topics: "t.csv", actors: [(id: "P", emotions: [("Anger", 10)])]"#;
    let files = files(rows, settings).with("t.csv", "Topic,Parent\nChild,Parent\nParent,Elder\nElder,");
    let mut talk = Talk(Conversation::new(Scene::load("a.tsv", &files).unwrap().0, 0));
    talk.say("a");
    let (child, parent, elder) = (3.6, 3.6 * 0.7, 3.6 * 0.49);
    assert_near(talk.regard("P", "Elder").focus, elder, 1e-12);
    let reach = child + 0.7 * parent + 0.49 * elder;
    let share = reach / (reach + parent + 0.7 * elder + elder);
    assert_near(talk.regard("P", "Child").share, share, 1e-12);
    assert_eq!(talk.offers("P"), "far near", "the distances are 9.7, 5.3 and 10.2");
    assert_near(talk.0.menu()[0].rank, 2.0 * (9.0 - child) * (1.5 - share) - 50.0 * 10.0 / 100.0, 1e-12);
}

#[test]
fn depth_kept_apart_neither_decays_nor_passes_to_other_topics() {
    let rows = "a|T|Orientation|A|5|~||U\nb|U|||5|~\nc||||6|~";
    let [merged, apart] = ["", "separate_depth: true"].map(|settings| {
        let mut talk = Talk::new(rows, settings);
        [talk.say("a").regard("A", "T"), talk.say("b c").regard("A", "T")]
    });
    assert!(merged[1].depth < merged[0].depth && merged[1].depth == merged[1].focus);
    assert!(apart[1].depth == apart[0].depth && apart[1].focus < apart[0].focus && apart[1].share < 0.5);
}

#[test]
fn each_actor_has_an_attention_of_their_own() {
    let rows = "a|T|Orientation|A|5|~||U\nb|U||B|5|~\nc|||C|5|~\nown|V|||5|~";
    let mut talk = Talk::new(rows, r#"actors: [(id: "C", opening: ["V"])]"#);
    assert_eq!([talk.regard("C", "V").stage, talk.regard("B", "V").stage], [Stage::Orientation, Stage::Hidden]);
    talk.0.set_present(talk.actor("C"), false);
    talk.say("a");
    talk.0.set_present(talk.actor("C"), true);
    assert_eq!([talk.offers("B"), talk.offers("C")], ["b", "own"]);
    assert_eq!(talk.say("b").offers("C"), "c own", "hearing a topic opens it");
}

#[test]
fn stale_thoughts_leave_the_menu_and_come_back_in_a_lull() {
    let rows = "a|T|Orientation|A|5|~||U\nold|||P|5|~\nb|U||A|5|~\nc||||5|~";
    let mut talk = Talk::new(rows, "stale_after: 2");
    assert_eq!(talk.say("a b").offers("P"), "old");
    assert_eq!(talk.say("c").offers("P"), "");
    talk.wait(500);
    assert_eq!((talk.offers("P"), talk.0.status()), ("old".to_owned(), Status::Running));
}

#[test]
fn the_talk_runs_out_only_when_full_attention_would_not_help() {
    let mut talk = Talk::new("a|T|Orientation|A|5|~||U\nhard|U|||19|~\nbeyond||||50|~\nlater|V|||5|~", "");
    assert_eq!(talk.say("a").offers("A"), "");
    assert_eq!(talk.next_line().0, "hard");
    assert_eq!(talk.wait(60_000).last().unwrap().what, What::TalkedOut);
    talk.0.draw_attention(talk.scene().topics().find("V").unwrap(), None);
    assert_eq!(talk.next_line().0, "later");
}

#[test]
fn needs_hold_a_line_back_and_lines_stir_their_hearers() {
    let rows = "a|T|Orientation|A|5|~|||bell|||20\nb||||5|~
        event|||P|5|~|||||bell\nuntil||||5|~|||||not bell\nline||||5|~|||||b\ncross||||5|~|||||Anger >= 20\ncalm||||5|~|||||anger<20";
    let mut talk = Talk::new(rows, "");
    assert_eq!(talk.offers("P"), "calm until");
    assert_eq!(talk.say("a").offers("P"), "cross event");
    assert_eq!([talk.feels("P", "Anger"), talk.feels("A", "Anger")], [20.0, 0.0]);
    assert_eq!(talk.say("b").offers("P"), "cross event line");
}
