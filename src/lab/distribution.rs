//! How one set of playthroughs is spread.

use serde::Serialize;

/// Scores this close are the same faults summed in another order.
const TIE: f64 = 1e-12;

/// The mean rank of `scores` among `baseline`, from 0 to 100, with ties counting half.
pub fn percentile(scores: &[f64], baseline: &[f64]) -> f64 {
    let [scores, baseline] = [scores, baseline].map(|sample| {
        let mut sorted = sample.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        sorted
    });
    let (mut below, mut not_above, mut ranks) = (0, 0, 0_u64);
    for score in &scores {
        below += baseline[below..].iter().take_while(|&&other| other < score - TIE).count();
        not_above += baseline[not_above..].iter().take_while(|&&other| other <= score + TIE).count();
        ranks += (below + not_above) as u64;
    }
    50.0 * ranks as f64 / (scores.len() as f64 * baseline.len() as f64).max(1.0)
}

/// How different the playthroughs were. No figure can pass the number of runs, so compare them at equal runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Variety {
    /// Different orders of plot points.
    pub distinct_stories: usize,
    /// The entropy of those orders, in bits.
    pub entropy: f64,
    /// The number of equally likely orders that would have that entropy.
    pub effective_stories: f64,
}

impl Variety {
    /// `orders` has a digest of each playthrough's order.
    pub fn of(mut orders: Vec<u64>) -> Self {
        orders.sort_unstable();
        let shares = orders.chunk_by(|a, b| a == b).map(|same| same.len() as f64 / orders.len() as f64);
        let entropy: f64 = shares.clone().map(|share| share * libm::log2(1.0 / share)).sum();
        Self { distinct_stories: shares.count(), entropy, effective_stories: libm::exp2(entropy) }
    }
}
