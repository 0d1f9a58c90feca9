//! The drama manager steers toward plot points that suit what the player has shown.

use storyhelm::content::Disk;
use storyhelm::encounters::{StyleFit, Weights};
use storyhelm::session::Options;
use storyhelm::{Manager, Story};

use super::*;

fn files() -> Memory {
    Memory::default().with("errand.ron", manual::block("// errand.ron")).with("toll.ron", manual::block("// toll.ron"))
}

#[test]
fn each_style_gets_its_own_hint() {
    for strategy in ["optimal", "lookahead"] {
        for (first, hint) in [("draw_steel", "war_cry"), ("read_sign", "old_song")] {
            let options = Options::from_json(
                &json!({ "strategy": strategy, "effort": 0.02, "style_fit": "toll.ron" }).to_string(),
            );
            let mut session = Session::open("errand.ron", files(), &options.unwrap()).unwrap();
            ask(&mut session, json!({ "op": "happened", "plot_point": first }));
            assert_eq!(ask(&mut session, json!({ "op": "decide" }))["action"], hint, "{strategy}");
        }
    }
}

#[test]
fn the_score_is_the_likeness_and_the_settings_are_in_the_fingerprint() {
    let scored = |player: [f64; 2]| {
        let mut story = Story::load("errand.ron", &files()).unwrap();
        let mut fit = StyleFit::new(&story, Weights(player.into()));
        fit.suits(story.points().find("toll.fight").unwrap(), Weights(vec![1.0, 0.0]));
        story.add_feature(fit, 1.0).unwrap();
        let mut manager = Manager::new(story);
        ["read_sign", "toll.fight"].into_iter().for_each(|point| _ = manager.happened(point).unwrap());
        (manager.score().feature(StyleFit::NAME).unwrap(), manager.story().fingerprint())
    };
    let (one, other) = (scored([3.0, 4.0]), scored([-1.0, 0.0]));
    assert_eq!((one.0, other.0), (0.6, 0.0));
    assert_ne!(one.1, other.1);
}

#[test]
fn an_adventure_that_marks_nothing_is_refused() {
    let options = Options { style_fit: Some("domains/village.ron".into()), ..Options::default() };
    let refusal = Session::open(common::path("corridor"), Disk, &options).err().unwrap();
    assert!(refusal.to_string().contains("no plot point has the id"), "{refusal}");
}
