//! A playtest as one HTML page.

use serde::Serialize;

use super::{ConditionResult, PlaytestResult};
use crate::lab::report::charts::Intervals;
use crate::lab::report::page::render;

const LABELS: [&str; 3] = ["unmanaged", "managed", "moves free"];

#[derive(Serialize)]
struct Page<'a> {
    result: &'a PlaytestResult,
    labels: [&'static str; 3],
    bots: Vec<Section<'a>>,
    /// Those that any managed game used, each with its share of each bot's games.
    actions: Vec<(&'a str, Vec<f64>)>,
    first_points: Vec<(&'a str, Vec<f64>)>,
}

#[derive(Serialize)]
struct Section<'a> {
    name: &'a str,
    conditions: [&'a ConditionResult; 3],
    intervals: Intervals,
}

impl PlaytestResult {
    /// The result as a page that needs no other file.
    pub fn html(&self) -> String {
        let bots = self.players.iter().map(|bot| {
            let series: Vec<_> = LABELS.into_iter().zip(bot.conditions().map(|condition| condition.summary)).collect();
            Section { name: &bot.name, conditions: bot.conditions(), intervals: Intervals::of(&series, None) }
        });
        let mut actions = by_row(self.players.iter().map(|bot| &bot.managed.action_shares[..]).collect());
        actions.retain(|(_, shares)| shares.iter().any(|&share| share > 0.0));
        actions.sort_by(|a, b| b.1.iter().sum::<f64>().total_cmp(&a.1.iter().sum()));
        let first_points = by_row(self.first_plot_point.iter().map(|column| &column.odds[..]).collect());
        let page = Page { result: self, labels: LABELS, bots: bots.collect(), actions, first_points };
        render(include_str!("report.html"), &page)
    }
}

/// Turns columns that have the same names into named rows.
fn by_row(columns: Vec<&[(String, f64)]>) -> Vec<(&str, Vec<f64>)> {
    let names = columns.first().copied().unwrap_or_default().iter().enumerate();
    names.map(|(index, (name, _))| (name.as_str(), columns.iter().map(|column| column[index].1).collect())).collect()
}
