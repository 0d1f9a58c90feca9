//! One test for each row of the thesis's table of stages.

use storyhelm::conversation::Stage;

use crate::Talk;

/// `A` leads the topic on. `P` has one line of each stage, all within reach, which shows what can be picked.
fn talk() -> Talk {
    Talk::new(
        "start|Lobby|Orientation|A|5|~
         tangent||||5|~||Sea
         aside||||5|~
         o|Sea|Orientation||5|~
         x||Complication||6|~
         x_deep||||9|~
         x_shallow||||1|~
         c||Climax||8|~
         c_deep||||12|~
         c_shallow||||1|~
         d||Denouement||6|~
         d_deep||||11|~
         z||Coda||5|~
         z2||||5|~
         any||None||5|~
         orientation||Orientation|P|5|~
         complication||Complication||5|~
         climax||Climax||5|~
         denouement||Denouement||5|~
         coda||Coda||5|~",
        "decay: 0",
    )
}

fn after(lines: &str) -> Talk {
    let mut talk = talk();
    talk.say(lines);
    talk
}

fn stage_after(lines: &str) -> Stage {
    after(lines).regard("P", "Sea").stage
}

fn depth_after(lines: &str) -> f64 {
    after(lines).regard("P", "Sea").depth
}

#[test]
fn a_line_of_no_stage_suits_any_open_stage_and_moves_none() {
    for (lines, stage) in
        [("tangent", Stage::Orientation), ("tangent x", Stage::Complication), ("tangent x d", Stage::Denouement)]
    {
        assert_eq!(stage_after(&format!("{lines} any")), stage);
    }
    let offers_it = |lines| after(lines).offers("A").split(' ').any(|line| line == "any");
    assert!(offers_it("tangent x c") && offers_it("tangent x d z"));
    assert!(!offers_it("") && !offers_it("tangent x d z z2"));
}

#[test]
fn hidden_offers_nothing_until_a_tangent_is_heard() {
    assert_eq!((stage_after("start"), depth_after("start")), (Stage::Hidden, 0.0));
    assert_eq!(after("start").offers("P"), "");
    assert_eq!(stage_after("start tangent"), Stage::Orientation);
}

#[test]
fn orientation_exits_when_a_complication_is_heard() {
    assert_eq!(after("tangent o").offers("P"), "complication orientation");
    assert_eq!(stage_after("tangent o"), Stage::Orientation);
    assert_eq!(stage_after("tangent o x"), Stage::Complication);
}

#[test]
fn complication_exits_to_a_climax_or_a_denouement() {
    assert_eq!(after("tangent x").offers("P"), "climax complication denouement orientation");
    assert_eq!(stage_after("tangent x o"), Stage::Complication, "a stage is never gone back to");
    assert_eq!(stage_after("tangent x c"), Stage::Climax);
    assert_eq!(stage_after("tangent x d"), Stage::Denouement);
}

#[test]
fn climax_lasts_only_while_the_focus_rises() {
    assert_eq!(after("tangent x c").offers("P"), "climax complication denouement");
    assert_eq!(stage_after("tangent x c c_deep"), Stage::Climax);
    assert_eq!(stage_after("tangent x c x_deep"), Stage::Climax);
    assert!(depth_after("tangent x c c_deep") > depth_after("tangent x c"));
    assert_eq!(stage_after("tangent x c c_shallow"), Stage::Denouement);
    assert_eq!(stage_after("tangent x c d_deep"), Stage::Denouement);
}

#[test]
fn denouement_only_falls_and_exits_to_a_coda() {
    assert_eq!(after("tangent x d").offers("P"), "coda complication denouement");
    assert_eq!(depth_after("tangent x d d_deep"), depth_after("tangent x d"));
    assert!(depth_after("tangent x d x_shallow") < depth_after("tangent x d"));
    assert_eq!(stage_after("tangent x d x_deep"), Stage::Denouement);
    assert_eq!(stage_after("tangent x d z"), Stage::Coda);
}

#[test]
fn coda_is_ended_by_any_other_line() {
    assert_eq!(after("tangent x d z").offers("P"), "coda");
    assert_eq!(stage_after("tangent x d z z2"), Stage::Ended);
    assert_eq!(stage_after("tangent x d z aside"), Stage::Ended);
}

#[test]
fn ended_is_locked() {
    let mut talk = after("tangent x d z aside");
    talk.0.draw_attention(talk.scene().topics().find("Sea").unwrap(), None);
    assert_eq!((talk.regard("P", "Sea").stage, talk.regard("P", "Sea").depth), (Stage::Ended, 0.0));
    assert_eq!(talk.offers("P"), "");
}
