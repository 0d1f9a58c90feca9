//! A conversation's playtest as one HTML page.

use std::cmp::Reverse;

use serde::Serialize;

use super::charts::Axis;
use super::page::render;
use crate::conversation::Scene;
use crate::lab::conversation::{ConditionResult, PlaytestResult, Softlock};

/// The deepest topics each get a band of their own, and the rest share one.
const MOST_BANDS: usize = 20;
const SOFTLOCKS_SHOWN: usize = 10;
/// The size of the area that the bands are drawn in.
const PLOT: [f64; 2] = [1000.0, 300.0];
/// A thinner band has no room for its name.
const LEAST_LABELLED: f64 = 12.0;

#[derive(Serialize)]
struct Page<'a> {
    result: &'a PlaytestResult,
    /// In the scene's order, which a template's maps do not keep.
    endings: Vec<&'a str>,
    topics: Vec<&'a str>,
    line_count: usize,
    softlock_count: usize,
    players: Vec<&'a str>,
    plot: [f64; 2],
    charts: Vec<DepthChart<'a>>,
    softlocks: Vec<Transcript<'a>>,
}

/// With the actor and words of every line heard, and the replay.
#[derive(Serialize)]
struct Transcript<'a>(&'a Softlock, Vec<(&'a str, &'a str)>, String);

#[derive(Serialize)]
struct DepthChart<'a> {
    minutes: Axis,
    depth: Axis,
    bands: Vec<Band<'a>>,
}

#[derive(Serialize)]
struct Band<'a> {
    /// `None` for the rest together.
    topic: Option<&'a str>,
    outline: String,
    label_at: Option<[f64; 2]>,
}

impl PlaytestResult {
    /// The result, which must be of `scene`, as a page that needs no other file.
    pub fn html(&self, scene: &Scene) -> String {
        let conditions = || self.players.iter().map(|player| &player.shipped);
        let all = self.players.iter().flat_map(|player| player.undirected.iter().chain([&player.shipped]));
        let weight = |topic: usize| conditions().flat_map(|it| &it.depth[topic].1).sum::<f64>().ceil() as u64;
        let mut banded: Vec<usize> = (0..scene.topics().len()).filter(|&topic| weight(topic) > 0).collect();
        banded.sort_by_cached_key(|&topic| Reverse(weight(topic)));
        banded.truncate(MOST_BANDS);
        banded.sort_unstable();
        let has_climax = |topic: usize| all.clone().any(|it| it.climaxes[topic].1.mean > 0.0);
        let spoken = |id: &String| {
            let line = scene.line(scene.lines().get(id)?);
            Some((scene.actors().name(line.actor), line.text.as_str()))
        };
        let softlocks = self.softlocks.iter().take(SOFTLOCKS_SHOWN);
        let page = Page {
            result: self,
            endings: conditions().take(1).flat_map(|it| &it.endings).map(|(name, _)| name.as_str()).collect(),
            topics: scene.topics().names().enumerate().filter(|&(topic, _)| has_climax(topic)).map(|it| it.1).collect(),
            line_count: scene.lines().len(),
            softlock_count: all.clone().map(|it| it.softlocks).sum(),
            players: self.players.iter().map(|player| player.name.as_str()).collect(),
            plot: PLOT,
            charts: conditions().map(|it| DepthChart::of(it, &banded, self.sample_seconds as f64 / 60.0)).collect(),
            softlocks: softlocks
                .map(|it| Transcript(it, it.said.iter().filter_map(spoken).collect(), it.replay_text()))
                .collect(),
        };
        render(include_str!("templates/conversation.html"), &page)
    }
}

impl<'a> DepthChart<'a> {
    /// `step` is the minutes between samples.
    fn of(condition: &'a ConditionResult, banded: &[usize], step: f64) -> Self {
        let samples = 1 + condition.depth.iter().map(|(_, series)| series.len()).max().unwrap_or(0).max(1);
        // The upper edge of each band, above a first that is the ground.
        let mut edges = vec![vec![0.0; samples]; banded.len() + 2];
        for (topic, (_, series)) in condition.depth.iter().enumerate() {
            let band = banded.binary_search(&topic).unwrap_or(banded.len());
            for edge in &mut edges[band + 1..] {
                edge.iter_mut().zip(series).for_each(|(height, depth)| *height += depth);
            }
        }
        let minutes = Axis::covering([0.0, step * (samples - 1) as f64].into_iter());
        let depth = Axis::covering(edges.iter().flatten().copied().chain([1.0]));
        let point = |sample: usize, height: f64| {
            [PLOT[0] * minutes.place(step * sample as f64), PLOT[1] * (1.0 - depth.place(height))]
        };
        let names = banded.iter().map(|&topic| Some(condition.depth[topic].0.as_str())).chain([None]);
        let band = |(topic, [low, high]): (_, &[Vec<f64>; 2])| {
            let around = high.iter().enumerate().chain(low.iter().enumerate().rev());
            let outline = around.map(|(sample, &height)| point(sample, height)).map(|[x, y]| format!("{x:.1},{y:.1} "));
            let thickness = |sample: usize| high[sample] - low[sample];
            // Away from the ends of the band, and of the chart.
            let room = |&sample: &usize| thickness(sample - 1).min(thickness(sample)).min(thickness(sample + 1));
            let widest = (1..samples - 1).max_by(|a, b| room(a).total_cmp(&room(b)));
            let widest = widest.filter(|sample| PLOT[1] * depth.place(room(sample)) >= LEAST_LABELLED);
            Band { topic, outline: outline.collect(), label_at: widest.map(|at| point(at, (low[at] + high[at]) / 2.0)) }
        };
        let has_rest = edges[banded.len()] != edges[banded.len() + 1];
        let bands = names.zip(edges.array_windows()).take(banded.len() + usize::from(has_rest)).map(band).collect();
        Self { bands, minutes, depth }
    }
}
