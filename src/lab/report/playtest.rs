//! A playtest as one HTML page.

use serde::Serialize;

use super::charts::Intervals;
use super::page::render;
use crate::lab::playtest::{ConditionResult, PlaytestResult};

const LABELS: [&str; 3] = ["unmanaged", "managed", "moves free"];

#[derive(Serialize)]
struct Page<'a> {
    result: &'a PlaytestResult,
    labels: [&'static str; 3],
    bots: Vec<Section<'a>>,
    /// Those that any managed game used, each with its share of each bot's games.
    actions: Vec<(&'a str, Vec<f64>)>,
    /// In the story's order, which a template's maps do not keep.
    points: Vec<&'a str>,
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
        let walks = self.players.iter().take(1).flat_map(|bot| &bot.managed.walks_to);
        let points = walks.map(|(name, _)| name.as_str()).collect();
        let page = Page { result: self, labels: LABELS, bots: bots.collect(), actions, points };
        render(include_str!("templates/playtest.html"), &page)
    }
}

/// Turns columns that have the same names into named rows.
pub(super) fn by_row(columns: Vec<&[(String, f64)]>) -> Vec<(&str, Vec<f64>)> {
    let names = columns.first().copied().unwrap_or_default().iter().enumerate();
    names.map(|(index, (name, _))| (name.as_str(), columns.iter().map(|column| column[index].1).collect())).collect()
}
