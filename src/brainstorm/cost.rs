//! What a path costs. Costs are whole thousandths, so that a sum is the same in any order and on any platform.

pub(super) type Cost = u32;

const UNIT: f64 = 1000.0;

/// The weights that count. Anything weaker would overflow a path's cost.
pub(super) const WEIGHTS: std::ops::RangeInclusive<f64> = 0.001..=1e9;

/// No link costs less.
pub(super) const LEAST_LINK: Cost = UNIT as Cost;

/// 1 + 1 / weight: every link costs something, and a doubtful one costs more.
#[inline]
pub(super) fn of_link(weight: f32) -> Cost {
    LEAST_LINK + (UNIT / f64::from(weight) + 0.5) as Cost
}

/// Half of log2(neighbours), for passing through a concept. One that touches everything explains nothing.
pub(super) fn toll(neighbours: usize) -> u16 {
    (UNIT * libm::log2(neighbours.max(1) as f64) / 2.0 + 0.5) as u16
}

pub(super) fn in_units(cost: Cost) -> f64 {
    f64::from(cost) / UNIT
}
