//! Parts of PDDL and its dialects that would change what a plan means, and are refused by name.

use super::Expression;

const FEATURES: [(&str, &[&str]); 10] = [
    ("numeric fluents and action costs", &[":functions", ":metric"]),
    ("numeric effects", &["increase", "decrease", "assign", "scale-up", "scale-down"]),
    ("numeric comparisons", &["<", ">", "<=", ">="]),
    ("durative actions", &[":durative-action", ":duration"]),
    ("processes and events", &[":process", ":event"]),
    ("preferences and trajectory constraints", &[":constraints", "preference", ":safety"]),
    ("uncertain outcomes", &["oneof", "probabilistic", "unknown", ":observe"]),
    ("task hierarchies", &[":task", ":method", ":htn", ":expansion"]),
    ("beliefs", &["believes", ":fail"]),
    ("variables that are not parameters", &[":vars"]),
];

/// Raises an error at `place` if `keyword` belongs to a feature that is not supported.
pub(super) fn refuses(keyword: &str, place: &Expression) -> bool {
    let feature = FEATURES.iter().find(|(_, keywords)| keywords.contains(&keyword));
    feature.inspect(|(feature, _)| place.error(format_args!("{feature} ({keyword}) are not supported"))).is_some()
}

/// Says why an atom cannot have a list as an argument.
pub(super) fn refuse_nested(atom: &Expression) {
    let is_timed = atom.tail().first().is_some_and(|time| time.word().parse::<f64>().is_ok());
    match &*atom.head() {
        "=" => atom.error("numeric fluents and functions (=) are not supported"),
        "at" if is_timed => atom.error("timed initial literals (at) are not supported"),
        head if refuses(head, atom) => {}
        head => atom.error(format_args!("the arguments of {head:?} must be objects or variables, not lists")),
    }
}
