//! What the player typed.

use crate::cli::play::lines::{fitting, numbered};
use crate::mediation::{ActionId, Scenario};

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
        if let Some(index) = numbered(line) {
            return Self::OneOf(listed.get(index).into_iter().copied().collect());
        }
        let forms = |&action: &ActionId| vec![scenario.command(action), scenario.task().action_name(action)];
        match &*line.to_lowercase() {
            "wait" | "z" => Self::Wait,
            "look" | "l" | "" => Self::Look,
            "hint" => Self::Hint,
            "why" => Self::Why,
            "plan" => Self::Plan,
            "save" => Self::Save,
            "help" | "?" => Self::Help,
            "quit" | "q" | "exit" => Self::Quit,
            _ => Self::OneOf(
                fitting(line, &options.iter().map(forms).collect::<Vec<_>>())
                    .into_iter()
                    .map(|index| options[index])
                    .collect(),
            ),
        }
    }
}
