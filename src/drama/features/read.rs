//! The `evaluation` of a story file.

use super::Evaluation;
use super::built_in::{BuiltIn, Gap, Settings};
use super::evaluation::Entry;
use crate::content::{Node, Record};
use crate::drama::PlotPoint;

const SETTINGS: [&str; 5] = ["pace", "gap", "opening", "choices_wanted", "tension_curve"];

impl Evaluation {
    /// The features that a file can give a weight to.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BuiltIn::ALL.into_iter().map(|(_, name)| name)
    }

    /// Faults are reported, and stand-ins take their place so that the other checks can still run.
    pub(crate) fn read(node: Option<Node>, points: &[PlotPoint], has_map: bool) -> Self {
        let fields: Vec<_> = Self::built_in_names().chain(SETTINGS).collect();
        let record = node.and_then(|node| node.record("Evaluation", &fields));
        let mut settings =
            Settings { pace: (1.0, 1.0), gap: Gap::Doors, opening: 0.3, choices_wanted: 3, tension_curve: Vec::new() };
        if let Some(record) = &record {
            read_settings(record, has_map, &mut settings);
        }
        let mut entries = Vec::new();
        for (feature, name) in BuiltIn::ALL {
            let is_core = feature as usize <= BuiltIn::Coverage as usize;
            let is_required = is_core && feature != BuiltIn::Coverage && (feature != BuiltIn::Density || has_map);
            let written =
                record.as_ref().and_then(|record| if is_required { record.require(name) } else { record.get(name) });
            let weight = match written {
                Some(weight) => weight.not_negative().unwrap_or(1.0),
                None if is_core => f64::from(feature != BuiltIn::Density || has_map),
                None => continue,
            };
            match (feature, written) {
                (BuiltIn::Density, Some(node)) if !has_map && weight > 0.0 => {
                    node.warn("without a map, density has no faults")
                }
                (BuiltIn::Tension, Some(node)) if points.iter().all(|point| point.tension.is_none()) => {
                    node.warn("no plot point has a tension");
                }
                _ => {}
            }
            let chances = feature.chances(points, &settings).max(1.0);
            entries.push(Entry {
                name: name.to_owned(),
                built_in: Some(feature),
                weight,
                chances,
                unit_loss: 0.0,
                fingerprint: None,
            });
        }
        if let Some(node) = node.filter(|_| entries.iter().all(|entry| entry.weight == 0.0)) {
            node.error("every weight is 0; some weight must be above 0");
        }
        let mut evaluation = Self { entries, settings, custom: Vec::new(), unit_losses: Default::default() };
        evaluation.balance();
        evaluation
    }
}

fn read_settings(record: &Record, has_map: bool, settings: &mut Settings) {
    let pace = if has_map { record.require("pace") } else { record.get("pace") };
    if let Some((low_node, high)) = pace.and_then(Node::pair)
        && let Some((low, high)) = low_node.not_negative().zip(high.positive())
    {
        if low > high {
            low_node.error(format_args!("the pace is out of range: its low, {low}, is above its high, {high}"));
        }
        settings.pace = (low, high);
    }
    settings.gap = record.get("gap").and_then(|gap| gap.parse("Doors or Manhattan")).unwrap_or(settings.gap);
    settings.opening = record.get("opening").and_then(Node::fraction).unwrap_or(settings.opening);
    if let Some(wanted) = record.get("choices_wanted").and_then(|wanted| wanted.whole(1..=10_000)) {
        settings.choices_wanted = wanted as u32;
    }
    let curve =
        if record.get("tension").is_some() { record.require("tension_curve") } else { record.get("tension_curve") };
    let Some(curve) = curve else { return };
    let nodes = curve.list();
    if nodes.is_empty() {
        curve.error("a tension curve needs at least one pair of (how far through the story, tension)");
    }
    for node in nodes {
        let Some((through, tension)) =
            node.pair().and_then(|(through, tension)| through.fraction().zip(tension.fraction()))
        else {
            continue;
        };
        if settings.tension_curve.last().is_some_and(|&(previous, _)| previous >= through) {
            node.error("each pair of a tension curve must lie further through the story than the one before");
        }
        settings.tension_curve.push((through, tension));
    }
}
