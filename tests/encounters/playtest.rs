//! What the three conditions show of the village, and that the experiment can also show nothing.

use std::collections::BTreeSet;

use rand::RngExt;
use storyhelm::encounters::{Casting, SceneKind};
use storyhelm::lab::encounters::Playtest;
use storyhelm::random::{pick, stream};

use super::*;

#[test]
fn the_village_is_whole_and_has_no_warning() {
    let (village, warnings) = read(VILLAGE_TEXT).unwrap();
    let encounters = village.scenes().ids().filter(|&id| matches!(village.scene(id).kind, SceneKind::Encounter(_)));
    assert_eq!((warnings.0, village.phases().len(), encounters.count()), (vec![], 3, 9));
}

#[test]
fn adapting_fits_better_and_styles_end_differently() {
    for seed in 1..=3 {
        let result = Playtest::new(100, seed).run(&VILLAGE, || {});
        let [adaptive, fixed, control] = &result.conditions;
        assert!(adaptive.fit.ci95[0] > fixed.fit.ci95[1].max(control.fit.ci95[1]), "{:?}", result.conditions);
        assert!(result.whole_story_fit[0].ci95[0] > result.whole_story_fit[1].ci95[1]);
        assert!(result.players.iter().map(|it| &it.commonest_ending).collect::<BTreeSet<_>>().len() >= 3);
        assert_eq!([adaptive, fixed].map(|it| it.roles.against_affinity), [0, 0]);
        assert!(control.roles.against_affinity > 0 && control.roles.recurring < fixed.roles.recurring);
        assert!(result.conditions.iter().all(|it| it.unfinished == 0));
    }
}

#[test]
fn players_who_choose_blindly_gain_nothing() {
    let gain = Playtest { sharpness: 0.0, ..Playtest::new(200, 0) }.run(&VILLAGE, || {}).gain;
    assert!(gain.ci95[0] < 0.0 && 0.0 < gain.ci95[1], "{gain:?}");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| Playtest::new(10, 5).run(&VILLAGE, || {}))
    };
    assert_eq!(on(1), on(3));
}

/// Judged from the bare numbers, and not by the conditions that did the casting.
#[test]
fn the_village_never_casts_a_role_against_its_affinity() {
    let miscast = |casting| {
        let mut count = 0;
        for seed in 0..200 {
            let (mut narrator, mut random) =
                (Narrator::new(VILLAGE.clone(), Setup { seed, casting, fixed_story: None }), stream(seed, 0));
            while !narrator.journey().has_ended {
                if let Some(choice) = pick(&narrator.options().collect::<Vec<_>>(), &mut random) {
                    narrator.choose(choice).unwrap();
                } else if let Some(partner) =
                    pick(&narrator.partners(), &mut random).filter(|_| random.random::<f64>() < 0.8)
                {
                    narrator.talk(partner).unwrap();
                } else {
                    let all: Vec<_> =
                        VILLAGE.objects().ids().take(12).map(|id| narrator.journey().affinity(id)).collect();
                    let Some(chosen) = narrator.proceed(true).unwrap().0.chosen else { continue };
                    for (role, (_, member)) in
                        VILLAGE.scene(chosen.scene).scope().names().zip(chosen.cast.unwrap().members())
                    {
                        let own = narrator.journey().affinity(member);
                        let fits = match (role, chosen.branch) {
                            ("second", _) | ("friend", None) => all.iter().all(|&other| other <= own),
                            ("witness" | "enemy", _) => all.iter().all(|&other| other >= own),
                            ("friend", _) => own > 0.3,
                            ("victim", _) => own > 0.4,
                            ("mourner", _) => own > 0.6,
                            ("clerk", _) => own > 0.2,
                            ("accuser", _) => own < -0.2,
                            ("rival", _) => own < -0.3,
                            ("scoffer", _) => own < 0.0,
                            _ => role == "lookout",
                        };
                        count += usize::from(!fits);
                    }
                }
            }
        }
        count
    };
    assert_eq!(miscast(Casting::Consistent), 0);
    assert!(miscast(Casting::Default) > 200);
}

#[test]
fn an_authors_text_stays_text_in_the_report() {
    let marked =
        text("", &[&encounter("<i>", 1.0, r#"name: "<script>", when: "rich(ada)""#)]).replace("Test", "<script>");
    let adventure = Arc::new(read(marked).unwrap().0);
    let page = Playtest::new(2, 0).run(&adventure, || {}).html(&adventure);
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script>") && !page.contains("<i>"));
}
