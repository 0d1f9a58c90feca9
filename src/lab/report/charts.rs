//! Charts of scores, with one row for each series. Places along an axis are shares of its length.

use serde::Serialize;

use crate::lab::Summary;

const BINS: usize = 40;
const TICKS_WANTED: f64 = 5.0;
/// An axis is at least this long, so that equal values still have one.
const LEAST_SPAN: f64 = 0.002;

#[derive(Serialize)]
struct Mark {
    label: String,
    at: f64,
}

/// Runs between round numbers.
#[derive(Serialize)]
pub(super) struct Axis {
    low: f64,
    high: f64,
    ticks: Vec<Mark>,
}

impl Axis {
    pub fn covering(values: impl Iterator<Item = f64>) -> Self {
        let ends = values.filter(|value| value.is_finite()).map(|value| (value, value));
        let (least, most) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let least = least.min(most - LEAST_SPAN);
        let rough = (most - least) / TICKS_WANTED;
        let power = libm::pow(10.0, libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&step| step >= rough);
        let step = step.unwrap_or(10.0 * power);
        let places = (-libm::log10(step) - 1e-9).ceil().max(0.0) as usize;
        // The allowance keeps a value that lies on a tick from adding another.
        let (first, last) = ((least / step + 1e-9).floor() as i64, (most / step - 1e-9).ceil() as i64);
        let tick = |number: i64| Mark {
            label: format!("{:.places$}", number as f64 * step),
            at: (number - first) as f64 / (last - first) as f64,
        };
        Self { low: first as f64 * step, high: last as f64 * step, ticks: (first..=last).map(tick).collect() }
    }

    pub fn place(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

/// Histograms on one axis, for the `histograms` macro.
#[derive(Serialize)]
pub(crate) struct Histograms {
    axis: Axis,
    bins: usize,
    rows: Vec<Histogram>,
}

#[derive(Serialize)]
struct Histogram {
    name: String,
    mean_at: f64,
    bars: Vec<Bar>,
}

#[derive(Serialize)]
struct Bar {
    bin: usize,
    from: f64,
    to: f64,
    share: f64,
    /// Against the row's tallest, since a well-managed story has one peak that would flatten every other row.
    height: f64,
}

impl Histograms {
    pub fn of(series: &[(&str, &[f64])]) -> Self {
        let axis = Axis::covering(series.iter().flat_map(|(_, values)| values.iter().copied()));
        let edge = |bin: usize| axis.low + (axis.high - axis.low) * bin as f64 / BINS as f64;
        let row = |&(name, values): &(&str, &[f64])| {
            let mut counts = [0_usize; BINS];
            values.iter().for_each(|&value| counts[((axis.place(value) * BINS as f64) as usize).min(BINS - 1)] += 1);
            let tallest = counts.into_iter().max().unwrap_or(1) as f64;
            let bar = |(bin, count): (usize, usize)| Bar {
                bin,
                from: edge(bin),
                to: edge(bin + 1),
                share: count as f64 / values.len() as f64,
                height: count as f64 / tallest,
            };
            let bars = counts.into_iter().enumerate().filter(|&(_, count)| count > 0).map(bar).collect();
            Histogram { name: name.to_owned(), mean_at: axis.place(Summary::of(values).mean), bars }
        };
        Self { rows: series.iter().map(row).collect(), bins: BINS, axis }
    }
}

/// Means with their confidence intervals, for the `intervals` macro.
#[derive(Serialize)]
pub(crate) struct Intervals {
    axis: Axis,
    rows: Vec<Interval>,
    reference: Option<Mark>,
}

#[derive(Serialize)]
struct Interval {
    name: String,
    summary: Summary,
    low_at: f64,
    mean_at: f64,
    high_at: f64,
}

impl Intervals {
    /// `reference` is drawn as a named line across the rows.
    pub fn of(series: &[(&str, Summary)], reference: Option<(&str, f64)>) -> Self {
        let ends = series.iter().flat_map(|(_, summary)| summary.ci95);
        let axis = Axis::covering(ends.chain(reference.map(|(_, value)| value)));
        let row = |&(name, summary): &(&str, Summary)| Interval {
            name: name.to_owned(),
            summary,
            low_at: axis.place(summary.ci95[0]),
            mean_at: axis.place(summary.mean),
            high_at: axis.place(summary.ci95[1]),
        };
        Self {
            rows: series.iter().map(row).collect(),
            reference: reference.map(|(label, value)| Mark { label: label.to_owned(), at: axis.place(value) }),
            axis,
        }
    }
}
