//! The one random generator, chosen because it gives the same numbers on every platform.

use rand::{RngExt, SeedableRng};

/// The generator behind every draw.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// The generator for one numbered use of a seed, such as one run of an experiment.
pub fn stream(seed: u64, index: u64) -> Random {
    Random::seed_from_u64(mix(mix(seed) ^ index))
}

/// Spreads a number over all 64 bits (the SplitMix64 finaliser).
#[inline]
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// Draws from items whose probabilities sum to 1.
#[inline]
pub fn draw<T: Copy>(odds: &[(T, f64)], random: &mut Random) -> Option<T> {
    let lot: f64 = random.random();
    // Counting has no branch to mispredict, which is most of the cost of a draw among a few items.
    let mut below = 0.0;
    let passed = odds.iter().filter(|(_, chance)| {
        below += chance;
        below <= lot
    });
    let drawn = odds.get(passed.count()).or_else(|| odds.iter().rfind(|(_, chance)| *chance > 0.0));
    drawn.map(|&(item, _)| item)
}

/// Draws one of `items`, each as likely.
pub fn pick<T: Copy>(items: &[T], random: &mut Random) -> Option<T> {
    // A 32-bit range, since `usize` differs between native and wasm builds.
    (!items.is_empty()).then(|| items[random.random_range(0..items.len() as u32) as usize])
}
