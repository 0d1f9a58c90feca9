//! The report of a [`Comparison`].

use serde::Serialize;

use super::charts::{Histograms, Intervals};
use super::map_view::MapView;
use super::page::render;
use super::story_graph::StoryGraph;
use crate::drama::{ActionId, Event, PointId, Story};
use crate::ids::Id;
use crate::lab::{Comparison, StrategyResult};

/// The actions listed, most used first.
const MAX_ACTIONS: usize = 200;
/// The moves and plot points told of each sample story.
const MAX_STEPS: usize = 300;

#[derive(Serialize)]
struct Page<'a> {
    comparison: &'a Comparison,
    /// The number of the strategy with the highest mean after `none`, or else of `none`.
    best: usize,
    histograms: Histograms,
    intervals: Intervals,
    features: Vec<FeatureRow<'a>>,
    actions: Vec<ActionRow<'a>>,
    action_count: usize,
    used_count: usize,
    points: Vec<PointRow<'a>>,
    graph: Option<StoryGraph<'a>>,
    has_map: bool,
    map: Option<MapView<'a>>,
    /// By strategy.
    samples: Vec<Vec<Sample<'a>>>,
}

#[derive(Serialize)]
struct FeatureRow<'a> {
    name: &'a str,
    weight: f64,
    values: Vec<f64>,
}

#[derive(Serialize)]
struct ActionRow<'a> {
    name: &'a str,
    text: Option<&'a str>,
    effects: String,
    /// In a playthrough, by strategy.
    uses: Vec<f64>,
}

/// What the `story_graph` and `map_view` macros need to know of a plot point.
#[derive(Serialize)]
pub(crate) struct PointRow<'a> {
    name: &'a str,
    text: Option<&'a str>,
    ending: bool,
    optional: bool,
    /// The share of playthroughs that had it, by series.
    seen: Vec<f64>,
}

impl<'a> PointRow<'a> {
    pub fn new(story: &'a Story, id: PointId, seen: Vec<f64>) -> Self {
        let (name, point) = (story.points().name(id), story.point(id));
        Self { name, text: point.text.as_deref(), ending: point.ending, optional: point.optional, seen }
    }
}

#[derive(Serialize)]
struct Sample<'a> {
    score: f64,
    steps: Vec<Step<'a>>,
    left_out: usize,
}

#[derive(Serialize)]
struct Step<'a> {
    name: &'a str,
    text: Option<&'a str>,
    /// Only a move has them.
    effects: Option<String>,
}

/// One self-contained HTML page about `comparison`, which must have been run on `story`.
///
/// The story graph is drawn for up to 1,000 plot points and 5,000 links, and the map for up to 2,000 rooms and
/// 8,000 doors; past that the page says so, and has the same figures in a table.
pub fn html(story: &Story, comparison: &Comparison) -> String {
    let results = &comparison.strategies;
    let per_run = |counts: fn(&StrategyResult) -> &[u64], index: usize| -> Vec<f64> {
        let count = |result| counts(result).get(index).copied().unwrap_or(0);
        results.iter().map(|result| count(result) as f64 / comparison.runs.max(1) as f64).collect()
    };
    let feature = |(name, weight)| FeatureRow {
        name,
        weight,
        values: results.iter().map(|result| result.features.feature(name).unwrap_or(0.0)).collect(),
    };
    let action = |id: ActionId| ActionRow {
        name: story.actions().name(id),
        text: story.action(id).text.as_deref(),
        effects: effects(story, id),
        uses: per_run(|result| &result.action_uses, id.index()),
    };
    let point = |id: PointId| PointRow::new(story, id, per_run(|result| &result.point_sightings, id.index()));

    let mean = |index: usize| results[index].summary.mean;
    let best = (1..results.len()).max_by(|&a, &b| mean(a).total_cmp(&mean(b))).unwrap_or(0);
    let mut actions: Vec<_> = story.actions().ids().map(action).collect();
    actions.retain(|row| row.uses.iter().any(|&uses| uses > 0.0));
    actions.sort_by(|a, b| b.uses[best].total_cmp(&a.uses[best]));
    let used_count = actions.len();
    actions.truncate(MAX_ACTIONS);
    let scores: Vec<_> = results.iter().map(|result| (result.name.as_str(), &result.scores[..])).collect();
    let means: Vec<_> = results.iter().map(|result| (result.name.as_str(), result.summary)).collect();

    let page = Page {
        comparison,
        best,
        histograms: Histograms::of(&scores),
        intervals: Intervals::of(&means, comparison.optimal.map(|optimal| ("exact optimum", optimal))),
        features: story.evaluation().weights().map(feature).collect(),
        actions,
        action_count: story.actions().len(),
        used_count,
        points: story.points().ids().map(point).collect(),
        graph: StoryGraph::of(story),
        has_map: story.has_map(),
        map: MapView::of(story),
        samples: results.iter().map(|result| samples(story, result)).collect(),
    };
    render(include_str!("templates/comparison.html"), &page)
}

fn samples<'a>(story: &'a Story, result: &StrategyResult) -> Vec<Sample<'a>> {
    let step = |event: &Event| match *event {
        Event::Happened(id) => {
            Some(Step { name: story.points().name(id), text: story.point(id).text.as_deref(), effects: None })
        }
        Event::Decided(Some(id)) => Some(Step {
            name: story.actions().name(id),
            text: story.action(id).text.as_deref(),
            effects: Some(effects(story, id)),
        }),
        _ => None,
    };
    let sample = |(events, &score): (&Vec<Event>, &f64)| {
        let mut steps = events.iter().filter_map(step);
        Sample { score, steps: steps.by_ref().take(MAX_STEPS).collect(), left_out: steps.count() }
    };
    result.samples.iter().zip(&result.scores).map(sample).collect()
}

fn effects(story: &Story, action: ActionId) -> String {
    let effects = story.action(action).effects.iter();
    effects
        .map(|effect| format!("{} {}", effect.verb(), story.points().name(effect.point())))
        .collect::<Vec<_>>()
        .join(", ")
}
