//! What the player typed.

use crate::mediation::{ActionId, Scenario};

const FILLERS: [&str; 4] = ["the", "a", "an", "to"];

pub(super) enum Order {
    /// The options that fit.
    OneOf(Vec<ActionId>),
    Wait,
    Look,
    Hint,
    Why,
    Plan,
    Save,
    Help,
    Quit,
}

impl Order {
    pub fn read(line: &str, scenario: &Scenario, options: &[ActionId], listed: &[ActionId]) -> Self {
        if let Ok(number) = line.trim_end_matches('.').parse::<usize>() {
            return Self::OneOf(
                number.checked_sub(1).and_then(|index| listed.get(index)).into_iter().copied().collect(),
            );
        }
        match &*line.to_lowercase() {
            "wait" | "z" => Self::Wait,
            "look" | "l" | "" => Self::Look,
            "hint" => Self::Hint,
            "why" => Self::Why,
            "plan" => Self::Plan,
            "save" => Self::Save,
            "help" | "?" => Self::Help,
            "quit" | "q" | "exit" => Self::Quit,
            _ => Self::OneOf(fitting(&words(line), scenario, options)),
        }
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !word.is_empty() && !FILLERS.contains(&&**word)).collect()
}

/// Those that were typed in full, as listed or as PDDL; or else those in which each word typed starts one of theirs.
fn fitting(typed: &[String], scenario: &Scenario, options: &[ActionId]) -> Vec<ActionId> {
    let is_exact = |&action: &ActionId| {
        [scenario.command(action), scenario.task().action_name(action)].iter().any(|form| words(form) == typed)
    };
    let is_near = |&action: &ActionId| {
        let mut own = words(&scenario.command(action)).into_iter();
        !typed.is_empty() && typed.iter().all(|word| own.any(|own| own.starts_with(word)))
    };
    let exact: Vec<_> = options.iter().copied().filter(is_exact).collect();
    if exact.is_empty() { options.iter().copied().filter(is_near).collect() } else { exact }
}
