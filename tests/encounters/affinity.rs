//! The two equations keep their bounds, and the paper's guarantee of the sign wherever it is true.

use proptest::prelude::*;
use storyhelm::encounters::updated_affinity;

use super::common::{assert_near, cases};
use super::*;

/// A range with its ends and their neighbours, where rounding could go wrong.
fn from(low: f64, high: f64) -> impl Strategy<Value = f64> {
    prop_oneof![3 => low..=high, 1 => prop::sample::select(vec![low, low.next_up(), high.next_down(), high])]
}

proptest! {
    #![proptest_config(cases(5000))]

    #[test]
    fn it_stays_in_bounds_and_moves_as_the_increment_says(affinity in from(-1.0, 1.0), increment in from(-1.0, 1.0)) {
        let after = updated_affinity(affinity, increment);
        prop_assert!((-1.0..=1.0).contains(&after));
        prop_assert!((after - affinity) * increment >= 0.0);
        prop_assert_eq!(updated_affinity(-affinity, -increment), -after);
    }

    #[test]
    fn an_extreme_act_settles_the_sign_except_by_half_from_the_far_end(affinity in from(-1.0, 1.0), size in from(0.5, 1.0)) {
        let (raised, lowered) = (updated_affinity(affinity, size), updated_affinity(-affinity, -size));
        if (affinity, size) == (-1.0, 0.5) {
            prop_assert_eq!((raised, lowered), (0.0, 0.0));
        } else {
            prop_assert!(raised > 0.0 && lowered < 0.0);
        }
    }

    #[test]
    fn a_lesser_act_cannot_turn_the_far_end(size in from(0.0, 0.5_f64.next_down())) {
        prop_assert!(updated_affinity(1.0, -size) > 0.0 && updated_affinity(-1.0, size) < 0.0);
    }
}

#[test]
fn worked_values() {
    for (affinity, increment, after) in
        [(0.2, 0.5, 0.6), (0.2, -0.5, -0.4), (-0.5, 0.2, -0.2), (0.9, -1.0, -1.0), (1.0, -0.5, 0.0)]
    {
        assert_near(updated_affinity(affinity, increment), after, 1e-12);
    }
}

#[test]
fn the_titles_follow_the_affinities_and_ties_share_them() {
    let mut session = serve(&text("", &[&encounter("e", 1.0, "")]));
    let mut after = |increments: Value, condition: &str| {
        ask(&mut session, json!({ "op": "observe", "affinity": increments }));
        assert_eq!(ask(&mut session, json!({ "op": "holds", "condition": condition }))["holds"], true, "{condition}");
    };
    after(json!({}), "best_friend(ada) and worst_enemy(cleo) and not best_friend(bram)");
    after(
        json!({ "ada": -1 }),
        "best_friend(bram) and worst_enemy(ada) and not best_friend(ada) and not worst_enemy(cleo)",
    );
    after(json!({ "bram": 1, "cleo": 1 }), "best_friend(bram) and best_friend(cleo)");
}
