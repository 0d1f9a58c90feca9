//! Each case has one solution, by a check that shares no code with the solver, and no cheap guess finds it.

use serde_json::Value;
use storyhelm::lab::mystery::Survey;
use storyhelm::mystery::{Case, Direction};

use crate::{LIBRARY, assorted, case, items};

/// Whether `who` could have done it at `hour`, by the rules that the player is told.
fn fits(chronicle: &Value, clues: &[&Value], who: &Value, hour: usize) -> bool {
    let when = |clue: &Value| items(&chronicle["hours"]).iter().position(|known| *known == clue["hour"]).unwrap();
    let is_elsewhere = |clue: &Value| when(clue) == hour && clue["place"] != chronicle["murder"]["place"];
    let is_traced = |mark: &Value| clues.iter().any(|clue| clue["kind"] == "trace" && clue["mark"] == *mark);
    clues.iter().filter(|clue| clue["speaker"] != *who).all(|clue| match clue["kind"].as_str().unwrap() {
        "dead_by" => hour <= when(clue),
        "alive_until" => hour >= when(clue),
        "access" => items(&clue["people"]).contains(who),
        "mark" => clue["who"] != *who || clue["has"] == true || !is_traced(&clue["mark"]),
        "glimpse" | "token" => clue["who"] != *who || !is_elsewhere(clue),
        "was" => {
            let saw = |person| items(&clue["company"]).contains(person);
            !(saw(who) && is_elsewhere(clue) || saw(&chronicle["victim"]) && hour <= when(clue))
        }
        _ => true,
    })
}

fn solutions(chronicle: &Value, clues: &[&Value]) -> Vec<Value> {
    let suspects = items(&chronicle["characters"]).iter().map(|person| &person["id"]);
    let could = |who: &&Value| (0..items(&chronicle["hours"]).len()).any(|hour| fits(chronicle, clues, who, hour));
    suspects.filter(|&who| *who != chronicle["victim"]).filter(could).cloned().collect()
}

#[test]
fn the_clues_leave_only_the_culprit_and_so_do_those_that_the_proof_cites() {
    for chronicle in assorted().map(|case| case.chronicle()) {
        let (clues, culprit) = (items(&chronicle["clues"]), [chronicle["culprit"].clone()]);
        assert_eq!(solutions(&chronicle, &clues.iter().collect::<Vec<_>>()), culprit);
        let cited = items(&chronicle["proof"]).iter().flat_map(|step| items(&step["clues"]));
        let cited: Vec<_> = cited.map(|index| &clues[index.as_u64().unwrap() as usize]).collect();
        assert_eq!(solutions(&chronicle, &cited), culprit);

        let is_unprompted = |clue: &&Value| clue["inquiry"]["op"] != "press" && clue["inquiry"]["op"] != "verify";
        let unprompted: Vec<_> = clues.iter().filter(is_unprompted).collect();
        assert!(solutions(&chronicle, &unprompted).len() > 1, "somebody has to be confronted");
    }
}

/// How often the suspect with the highest measure did it, as a multiple of chance.
fn advantage(cases: &[Case], measure: impl Fn(&Case, usize) -> f64) -> f64 {
    let right = |case: &Case| {
        let most = case.suspects().map(|who| measure(case, who)).fold(f64::MIN, f64::max);
        let guessed: Vec<_> = case.suspects().filter(|&who| measure(case, who) == most).collect();
        f64::from(guessed.contains(&case.culprit)) / guessed.len() as f64
    };
    cases.iter().map(right).sum::<f64>() / cases.len() as f64 * (cases[0].people.len() - 1) as f64
}

#[test]
fn ten_thousand_cases_are_proved_and_have_no_cheap_tell() {
    let cases: Vec<_> = (0..10_000).map(|seed| case(seed, 5)).collect();
    for case in &cases {
        assert!(case.cited().len() >= 3);
        assert_eq!(case.exhausted().remaining().collect::<Vec<_>>(), [case.culprit]);
        crate::simulation::assert_consistent_ties(case);
    }
    let in_events = |case: &Case, who| case.events.iter().filter(|event| event.people.contains(&who)).count() as f64;
    let in_clues = |case: &Case, who| case.clues.iter().filter(|clue| clue.subjects().has(who)).count() as f64;
    for (tell, advantage) in [
        ("hates", advantage(&cases, |case, who| -case.regard(who, case.victim).perception)),
        ("is hated", advantage(&cases, |case, who| -case.regard(case.victim, who).perception)),
        ("events", advantage(&cases, in_events)),
        ("clues", advantage(&cases, in_clues)),
        ("listed last", advantage(&cases, |_, who| who as f64)),
    ] {
        assert!((0.9..1.1).contains(&advantage), "{tell}: {advantage}");
    }
}

#[test]
fn the_manager_keeps_suspicion_off_the_culprit_for_longer() {
    let survey = Survey { runs: 600, seed: 0, people: 5, direction: Direction::default() };
    let found = survey.run(&LIBRARY, &|| {}).unwrap();
    assert!(found.players.iter().all(|player| player.endings["solved"] == 600));
    let curious = &found.players[0];
    assert!(curious.managed.first_suspected.ci95[0] > curious.unmanaged.first_suspected.ci95[1], "{curious:?}");
}
