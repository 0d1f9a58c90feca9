//! Means and their confidence intervals.

use serde::Serialize;

const NORMAL_95: f64 = 1.959_964;

/// The mean of a sample, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The mean.
    pub mean: f64,
    /// By Student's t. One value alone says nothing of the spread, and gets the whole width of a score to each side.
    pub ci95: [f64; 2],
}

impl Summary {
    /// Summarises `sample`.
    pub fn of(sample: &[f64]) -> Self {
        let count = sample.len().max(1) as f64;
        let mean = sample.iter().sum::<f64>() / count;
        let variance = sample.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0).max(1.0);
        let margin = if sample.len() > 1 { student_t(sample.len() - 1) * (variance / count).sqrt() } else { 1.0 };
        Self { mean, ci95: [mean - margin, mean + margin] }
    }

    /// The share of trials that succeeded, with Wilson's interval, which stays honest near none and all.
    pub fn of_share(successes: usize, trials: usize) -> Self {
        let trials = trials.max(1) as f64;
        let (mean, prior) = (successes as f64 / trials, NORMAL_95 * NORMAL_95 / trials);
        let margin = (prior * mean * (1.0 - mean) + prior * prior / 4.0).sqrt();
        Self { mean, ci95: [-margin, margin].map(|side| ((mean + prior / 2.0 + side) / (1.0 + prior)).clamp(0.0, 1.0)) }
    }

    /// Summarises how much each of `sample` exceeds the same run of `baseline`.
    pub fn of_gain(sample: &[f64], baseline: &[f64]) -> Self {
        Self::of(&sample.iter().zip(baseline).map(|(value, base)| value - base).collect::<Vec<_>>())
    }
}

/// The two-sided 95% quantile: from the table for few degrees of freedom, then by the Cornish-Fisher expansion.
fn student_t(degrees: usize) -> f64 {
    const FEW: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let per = 1.0 / degrees as f64;
    FEW.get(degrees - 1).copied().unwrap_or(NORMAL_95 + per * (2.372_271 + per * (2.822_499 + per * 2.555_85)))
}
