//! The manual's examples run, and its figures are true.

use storyhelm::lab::encounters::Playtest;

use super::*;

const MANUAL: &str = include_str!("../../docs/encounters.md");

/// It is run as the module's doctest.
#[test]
fn the_example_is_quoted_whole() {
    assert!(MANUAL.contains(include_str!("../../examples/encounters.rs").split_once('\n').unwrap().1));
}

/// The fenced block that begins so.
pub fn block(start: &str) -> &'static str {
    MANUAL[MANUAL.find(&format!("\n{start}")).unwrap()..].split("```").next().unwrap().trim()
}

/// Whether `whole` has all that `part` has.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, field)| holds(&whole[name], field)),
        (Value::Array(all), Value::Array(items)) => {
            all.len() == items.len() && all.iter().zip(items).all(|(a, b)| holds(a, b))
        }
        _ => whole == part,
    }
}

#[test]
fn the_small_adventure_has_no_warning_and_answers_as_shown() {
    assert_eq!(read(block("// toll.ron")).unwrap().1.0, []);
    let mut session = serve(block("// toll.ron"));
    for exchange in block("> {")[2..].split("\n> ") {
        let (request, shown) = exchange.split_once("\n< ").unwrap();
        let reply = session.request(request.as_bytes());
        assert!(holds(&reply, &serde_json::from_str(shown).unwrap()), "{reply}");
    }
}

#[test]
fn the_figures_are_the_playtests() {
    let result = Playtest::new(1000, 0).run(&VILLAGE, || {});
    for (it, whole) in result.conditions.iter().zip(result.whole_story_fit) {
        let (fit, roles) = (it.fit, it.roles);
        let row = format!(
            "| {} | {:.3} ({:.3} to {:.3}) | {:.3} | {:.3} | {} of {} | {} of {} |",
            it.name,
            fit.mean,
            fit.ci95[0],
            fit.ci95[1],
            whole.mean,
            it.hinted_fit.mean,
            roles.against_affinity,
            roles.with_affinity,
            roles.recurring,
            roles.cast
        );
        assert!(MANUAL.contains(&row), "{row}");
    }
}
