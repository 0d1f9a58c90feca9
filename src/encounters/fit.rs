//! Fit to the player's style, as a feature that the drama manager can look ahead with.

use super::{Adventure, Weights};
use crate::drama::features::{Beat, Feature};
use crate::drama::{PointId, Story};
use crate::ids::Id;

/// Scores a story by how well its plot points suit the player.
///
/// The player is the first weights plus what the plot points so far have shown. So the model goes on learning inside
/// the look-ahead, and since order does not matter to it, a small story can still be solved exactly.
#[derive(Clone, Debug)]
pub struct StyleFit {
    player: Weights,
    /// For each plot point, its branches.
    suits: Vec<Vec<Weights>>,
    shows: Vec<(PointId, Weights)>,
}

impl StyleFit {
    /// The feature's name in scores.
    pub const NAME: &str = "style_fit";

    /// With no plot point marked yet.
    pub fn new(story: &Story, player: Weights) -> Self {
        Self { player, suits: vec![Vec::new(); story.points().len()], shows: Vec::new() }
    }

    /// Marks each plot point that has the id of an encounter, the path of a choice or the id of an action, as that is
    /// marked. `player` is a journey's, or `None` for one who has done nothing yet.
    pub fn of(story: &Story, adventure: &Adventure, player: Option<&Weights>) -> Self {
        let mut fit = Self::new(story, player.unwrap_or(&adventure.first_weights).clone());
        for (point, name) in story.points().ids().zip(story.points().names()) {
            let choice = adventure.choices().get(name);
            let of_scene = adventure.scenes().get(name).into_iter().flat_map(|id| &adventure.scene(id).choices);
            for &branch in of_scene.chain(&choice).filter(|&&id| adventure.is_branch(id)) {
                fit.suits(point, adventure.choice(branch).suits.clone());
            }
            let action = adventure.actions().get(name).map(|id| &adventure.actions[id.index()].1);
            if let Some(deed) = choice.map(|id| &adventure.choice(id).deed).or(action) {
                fit.shows(point, deed.shows.clone());
            }
        }
        fit
    }

    /// Gives a plot point one more branch. It is judged by its best.
    pub fn suits(&mut self, point: PointId, branch: Weights) -> &mut Self {
        self.suits[point.index()].push(branch);
        self
    }

    /// Adds these amounts to the player once the plot point has happened.
    pub fn shows(&mut self, point: PointId, amounts: Weights) -> &mut Self {
        self.shows.push((point, amounts));
        self
    }

    /// How many plot points it judges.
    pub fn judged(&self) -> usize {
        self.suits.iter().filter(|branches| !branches.is_empty()).count()
    }
}

impl Feature for StyleFit {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn chances(&self, _: &Story) -> f64 {
        self.judged() as f64
    }

    fn faults(&self, beat: &Beat, _: u64) -> f64 {
        let Some(branches) = self.suits.get(beat.point.index()).filter(|branches| !branches.is_empty()) else {
            return 0.0;
        };
        let mut player = self.player.clone();
        self.shows.iter().filter(|(point, _)| beat.before.has_happened(*point)).for_each(|(_, by)| player.add(by));
        if player.is_zero() { 0.0 } else { 1.0 - branches.iter().map(|it| it.likeness(&player)).fold(0.0, f64::max) }
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(xxhash_rust::xxh3::xxh3_64(format!("{self:?}").as_bytes()))
    }
}
