//! Play styles, and vectors over them.

use crate::ids::dense_id;

dense_id! {
    /// A way of playing, such as `fighter`.
    StyleId
}

/// The most styles in one adventure.
pub const MAX_STYLES: usize = 64;
/// The most that one mark may add to a style, or take from it.
pub const MAX_AMOUNT: f64 = 1e6;
/// Keeps every inner product finite.
const MAX_WEIGHT: f64 = 1e15;

/// The five of PaSSAGE, each with its name.
pub(super) const USUAL_STYLES: [(&str, &str); 5] = [
    ("fighter", "Fighter"),
    ("method_actor", "Method Actor"),
    ("storyteller", "Storyteller"),
    ("tactician", "Tactician"),
    ("power_gamer", "Power Gamer"),
];

/// A number for each style: a player, the players that a branch suits, or what an action shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights(pub Vec<f64>);

impl Weights {
    /// The inner product.
    #[inline]
    pub fn dot(&self, other: &Self) -> f64 {
        self.0.iter().zip(&other.0).fold(0.0, |sum, (one, another)| sum + one * another)
    }

    /// The cosine of the angle between the two, which does not grow with their size. It is 0 if either is all zeros.
    pub fn likeness(&self, other: &Self) -> f64 {
        let lengths = (self.dot(self) * other.dot(other)).sqrt();
        if lengths > 0.0 { (self.dot(other) / lengths).clamp(-1.0, 1.0) } else { 0.0 }
    }

    /// Adds an amount to each style.
    pub fn add(&mut self, amounts: &Self) {
        for (weight, amount) in self.0.iter_mut().zip(&amounts.0) {
            *weight = (*weight + amount).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }

    /// Whether it says nothing of any style.
    pub fn is_zero(&self) -> bool {
        self.0.iter().all(|&weight| weight == 0.0)
    }
}
