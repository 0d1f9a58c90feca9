//! Ways of guessing the culprit with no reasoning. In a fair library none does much better or worse than chance.

use crate::mystery::Case;

/// The suspect with the most of this is guessed.
type Measure = fn(&Case, usize) -> f64;

pub(super) const TELLS: [(&str, Measure); 5] = [
    ("thinks worst of the victim", |case, who| -case.regard(who, case.victim).perception),
    ("the victim thinks worst of", |case, who| -case.regard(case.victim, who).perception),
    ("in the most events", |case, who| case.events.iter().filter(|event| event.people.contains(&who)).count() as f64),
    ("named in the most clues", |case, who| case.clues.iter().filter(|clue| clue.subjects().has(who)).count() as f64),
    ("has the newest motive", |case, who| {
        case.grievances[who].as_ref().and_then(|grievance| grievance.causes.last()).map_or(-1.0, |&event| event as f64)
    }),
];

/// The chance that the guess is right, with ties going by lot, over the chance that a blind guess is.
pub(super) fn advantage(case: &Case, measure: Measure) -> f64 {
    let (values, own): (Vec<_>, _) =
        (case.suspects().map(|who| measure(case, who)).collect(), measure(case, case.culprit));
    let tied = values.iter().filter(|&&value| value == own).count();
    if values.iter().any(|&value| value > own) { 0.0 } else { values.len() as f64 / tied as f64 }
}
