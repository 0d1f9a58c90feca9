//! Features joined into one score.
//!
//! Strategies work with *loss*: what a fault takes off the final score. A story's score is 1 less the sum of its losses.

use std::sync::Arc;

use serde::Serialize;

use super::built_in::{BuiltIn, Settings, lack_of_choice};
use super::{Beat, Feature, Recall};
use crate::drama::{Move, Story};
use crate::ids::UnknownName;

/// A story's features and their weights.
#[derive(Clone, Serialize)]
pub struct Evaluation {
    /// The five core features come first, at their [`BuiltIn`] numbers; the game's own come last.
    pub(super) entries: Vec<Entry>,
    pub(super) settings: Settings,
    #[serde(skip)]
    pub(super) custom: Vec<Arc<dyn Feature>>,
    /// The loss that one fault brings, by [`BuiltIn`] number.
    #[serde(skip)]
    pub(super) unit_losses: [f64; BuiltIn::ALL.len()],
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Entry {
    pub name: String,
    pub built_in: Option<BuiltIn>,
    pub weight: f64,
    pub chances: f64,
    pub unit_loss: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<u64>,
}

/// A change to the features that cannot be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FeatureError {
    /// The story is not scored by a feature of that name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The name is taken.
    #[error("the story already has a feature called {0:?}")]
    Duplicate(String),
    /// The weight cannot be used.
    #[error("a weight must be a number of 0 or more, and some weight must be above 0; got {0}")]
    Weight(f64),
}

/// How good a story is, from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    /// The weighted mean of the features.
    pub score: f64,
    /// Each feature's name and value.
    #[serde(serialize_with = "crate::ids::as_map")]
    pub features: Vec<(String, f64)>,
}

impl Score {
    /// The value of the feature called `name`.
    pub fn feature(&self, name: &str) -> Option<f64> {
        self.features.iter().find(|(feature, _)| feature == name).map(|&(_, value)| value)
    }
}

impl std::fmt::Debug for Evaluation {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_list().entries(&self.entries).finish()
    }
}

impl Evaluation {
    /// Each feature's name and weight, in the order that lists of faults follow.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = (&str, f64)> {
        self.entries.iter().map(|entry| (entry.name.as_str(), entry.weight))
    }

    /// The doors between plot points that are no fault: the fewest and the most.
    pub fn pace(&self) -> (f64, f64) {
        self.settings.pace
    }

    /// A list of faults, one entry a feature, with none counted yet.
    pub fn no_faults(&self) -> Vec<f64> {
        vec![0.0; self.entries.len()]
    }

    /// The loss that making `choice` brings.
    #[inline]
    pub fn move_loss(&self, story: &Story, choice: Move) -> f64 {
        manipulation(story, choice) * self.unit_losses[BuiltIn::Manipulation as usize]
    }

    /// The loss that a plot point brings.
    #[inline]
    pub fn loss(&self, beat: &Beat) -> f64 {
        self.plot_loss(beat) + self.choice_loss(|| if beat.caused { 0 } else { beat.before.open_count() })
    }

    /// The loss of a story that stops with no ending: all of its coverage.
    pub fn dead_end_loss(&self) -> f64 {
        let coverage = &self.entries[BuiltIn::Coverage as usize];
        coverage.chances * coverage.unit_loss
    }

    /// Adds the faults of making `choice`.
    #[inline]
    pub fn count_move(&self, story: &Story, choice: Move, faults: &mut [f64]) {
        faults[BuiltIn::Manipulation as usize] += manipulation(story, choice);
    }

    /// Adds the faults of a plot point, each multiplied by `chance`.
    #[inline]
    pub fn count_beat(&self, beat: &Beat, chance: f64, faults: &mut [f64]) {
        self.each_core_fault(beat, |feature, count| faults[feature as usize] += chance * count);
        let (mut custom, core) = (self.custom_faults(beat), BuiltIn::Coverage as usize + 1);
        for (entry, faults) in self.entries[core..].iter().zip(&mut faults[core..]) {
            *faults += chance
                * entry
                    .built_in
                    .map_or_else(|| custom.next().unwrap_or(0.0), |feature| feature.faults(beat, &self.settings));
        }
    }

    /// Adds the faults of stopping with no ending, multiplied by `chance`.
    pub fn count_dead_end(&self, chance: f64, faults: &mut [f64]) {
        faults[BuiltIn::Coverage as usize] += chance * self.entries[BuiltIn::Coverage as usize].chances;
    }

    /// Each feature's value, given its faults.
    #[inline]
    pub fn values(&self, faults: &[f64]) -> impl Iterator<Item = f64> {
        // Help for a lost player can make more moves than there are plot points.
        self.entries.iter().zip(faults).map(|(entry, faults)| (1.0 - faults / entry.chances).max(0.0))
    }

    /// The weighted mean of the features' values.
    #[inline]
    pub fn total(&self, faults: &[f64]) -> f64 {
        1.0 - self
            .entries
            .iter()
            .zip(faults)
            .map(|(entry, faults)| faults.min(entry.chances) * entry.unit_loss)
            .sum::<f64>()
    }

    /// The total and the features, by name.
    pub fn score(&self, faults: &[f64]) -> Score {
        let names = self.entries.iter().map(|entry| entry.name.clone());
        Score { score: self.total(faults), features: names.zip(self.values(faults)).collect() }
    }

    /// The part of [`Self::loss`] that no hint or denial can change, and so a floor under it.
    #[inline]
    pub(crate) fn least_loss(&self, beat: &Beat) -> f64 {
        let mut loss = 0.0;
        self.each_core_fault(beat, |feature, count| loss += count * self.unit_losses[feature as usize]);
        for entry in &self.entries[BuiltIn::Coverage as usize + 1..] {
            if let Some(feature) = entry.built_in.filter(|&feature| feature != BuiltIn::Choices) {
                loss += feature.faults(beat, &self.settings) * entry.unit_loss;
            }
        }
        loss
    }

    /// [`Self::loss`] without the `choices` feature.
    #[inline]
    pub(crate) fn plot_loss(&self, beat: &Beat) -> f64 {
        let custom = &self.entries[self.entries.len() - self.custom.len()..];
        custom
            .iter()
            .zip(self.custom_faults(beat))
            .fold(self.least_loss(beat), |loss, (entry, faults)| loss + faults * entry.unit_loss)
    }

    #[inline]
    pub(crate) fn choice_loss(&self, open_points: impl FnOnce() -> u32) -> f64 {
        match self.unit_losses[BuiltIn::Choices as usize] {
            0.0 => 0.0,
            unit_loss => unit_loss * lack_of_choice(open_points(), &self.settings),
        }
    }

    /// Named one by one, so that each is compiled in place.
    #[inline(always)]
    fn each_core_fault(&self, beat: &Beat, mut count: impl FnMut(BuiltIn, f64)) {
        count(BuiltIn::Motivation, BuiltIn::Motivation.faults(beat, &self.settings));
        count(BuiltIn::ThoughtFlow, BuiltIn::ThoughtFlow.faults(beat, &self.settings));
        count(BuiltIn::Density, BuiltIn::Density.faults(beat, &self.settings));
        count(BuiltIn::Coverage, BuiltIn::Coverage.faults(beat, &self.settings));
    }

    /// `max` also turns a NaN into 0.
    #[inline]
    fn custom_faults(&self, beat: &Beat) -> impl Iterator<Item = f64> {
        self.custom
            .iter()
            .zip(&beat.before.extras.memories)
            .map(|(feature, &memory)| feature.faults(beat, memory).max(0.0))
    }

    pub(crate) fn custom_count(&self) -> usize {
        self.custom.len()
    }

    pub(crate) fn custom_features(&self) -> impl Iterator<Item = &dyn Feature> {
        self.custom.iter().map(|feature| &**feature)
    }

    pub(crate) fn reader_of_history(&self) -> Option<&str> {
        self.custom_features().find(|feature| feature.recall() == Recall::History).map(Feature::name)
    }

    #[inline]
    pub(crate) fn recalls_location(&self) -> bool {
        self.entries.len() > BuiltIn::LocationFlow as usize
            && self.entries[BuiltIn::LocationFlow as usize].built_in == Some(BuiltIn::LocationFlow)
    }

    pub(crate) fn add(&mut self, feature: Arc<dyn Feature>, weight: f64, chances: f64) -> Result<(), FeatureError> {
        let name = feature.name().to_owned();
        if self.entries.iter().any(|entry| entry.name == name) {
            return Err(FeatureError::Duplicate(name));
        }
        let mut changed = self.clone();
        changed.entries.push(Entry {
            name: name.clone(),
            built_in: None,
            weight: 0.0,
            chances: chances.max(1.0),
            unit_loss: 0.0,
            fingerprint: feature.fingerprint(),
        });
        changed.custom.push(feature);
        changed.set_weight(&name, weight)?;
        *self = changed;
        Ok(())
    }

    pub(crate) fn set_weight(&mut self, name: &str, weight: f64) -> Result<(), FeatureError> {
        let unknown =
            || UnknownName::among("feature of this story's evaluation", name, self.weights().map(|(name, _)| name));
        let index = self.weights().position(|(known, _)| known == name).ok_or_else(unknown)?;
        let is_alone = self.weights().all(|(other, weight)| other == name || weight == 0.0);
        if !weight.is_finite() || weight < 0.0 || weight == 0.0 && is_alone {
            return Err(FeatureError::Weight(weight));
        }
        self.entries[index].weight = weight;
        self.balance();
        Ok(())
    }

    pub(super) fn balance(&mut self) {
        // Scaled by the largest first, so that huge weights cannot overflow their sum.
        let largest = self.entries.iter().map(|entry| entry.weight).fold(f64::MIN_POSITIVE, f64::max);
        let total: f64 = self.entries.iter().map(|entry| entry.weight / largest).sum();
        for entry in &mut self.entries {
            entry.unit_loss = entry.weight / largest / total / entry.chances;
            if let Some(feature) = entry.built_in {
                self.unit_losses[feature as usize] = entry.unit_loss;
            }
        }
    }
}

#[inline]
fn manipulation(story: &Story, choice: Move) -> f64 {
    choice.action().map_or(0.0, |action| story.action(action).manipulation)
}
