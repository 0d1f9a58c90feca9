//! A line's event is a plot point, and the drama manager's moves act on lines.

use std::time::Duration;

use storyhelm::Manager;
use storyhelm::conversation::{Conversation, Director, Scene, What};
use storyhelm::drama::players::Uniform;
use storyhelm::drama::strategies::Optimal;

use crate::files;

/// Left alone, `A` says the lines of the open topic from the top, and the secret never comes up.
const ROWS: &str = "hello|Door|Orientation|A|5|~|||met\nbye||||6|~|||left\nsecret|Secret|||5|~|||told";

fn director(actions: &str) -> Director {
    let story = format!(
        r#"Story(name: "S", actions: [{actions}], evaluation: (motivation: 1, thought_flow: 0, manipulation: 0.1),
        plot_points: [(id: "met"), (id: "told", requires: ["met"]), (id: "left", requires: ["met"], ending: true)])"#
    );
    let files = files(ROWS, r#"story: "s.ron", endings: ["left"]"#).with("s.ron", story);
    let scene = Scene::load("a.tsv", &files).unwrap().0;
    let story = scene.story().unwrap().clone();
    let manager = Manager::with(story.clone(), Box::new(Uniform), Box::new(Optimal::solve(&story, &Uniform).unwrap()));
    Director::with(Conversation::new(scene, 0), Some(manager.unwrap())).unwrap()
}

fn said(mut director: Director) -> String {
    director.tick(Duration::from_secs(600));
    let conversation = director.conversation();
    conversation.said().iter().map(|&line| conversation.scene().lines().name(line)).collect::<Vec<_>>().join(" ")
}

#[test]
fn events_reach_the_manager_as_plot_points() {
    let mut director = director("");
    let points = director.tick(Duration::from_secs(600)).filter(|it| matches!(it.what, What::PlotPoint(_))).count();
    assert!(points == 2 && director.manager().unwrap().progress().has_ended());
    assert_eq!(said(director), "hello bye");
}

#[test]
fn a_hint_or_a_cause_brings_a_hidden_topic_up_even_across_a_save() {
    for effect in [r#"Hint("told", 50)"#, r#"Cause("told")"#] {
        let fresh = director(&format!(r#"(id: "nudge", effect: {effect}, manipulation: 0.1)"#));
        assert_eq!(said(fresh.clone()), "hello secret bye", "{effect}");
        let (mut saved, mut loaded) = (fresh.clone(), fresh);
        assert!(saved.tick(Duration::from_secs(3)).any(|it| matches!(it.what, What::Move(_))));
        assert_eq!(loaded.load(&saved.save()).unwrap(), [""; 0]);
        assert_eq!(said(loaded), "hello secret bye", "{effect}");
    }
}

#[test]
fn a_denial_keeps_a_line_back_until_it_is_lifted() {
    let mut director = director(
        r#"(id: "bar", effect: Deny("left"), manipulation: 0.1), (id: "unbar", effect: Reenable("left"), manipulation: 0.1)"#,
    );
    director.tick(Duration::from_secs(600));
    assert_eq!(said(director.clone()), "hello");
    let secret = director.conversation().scene().topics().find("Secret").unwrap();
    director.conversation_mut().draw_attention(secret, None);
    assert_eq!(said(director), "hello secret bye");
}
