//! The exact expected faults, feature by feature, of playing optimally or of never acting.

use super::search::{Frames, Search, Stop};
use crate::drama::features::Beat;
use crate::drama::key::KeyMap;
use crate::drama::players::{Odds, predict};
use crate::drama::{Move, Progress};

pub(super) struct PolicyValue<'a, 's> {
    search: &'a mut Search<'s>,
    frames: &'a mut Frames,
    is_managed: bool,
    known: KeyMap<Vec<f64>>,
}

impl<'a, 's> PolicyValue<'a, 's> {
    pub fn new(search: &'a mut Search<'s>, frames: &'a mut Frames, is_managed: bool) -> Self {
        Self { search, frames, is_managed, known: KeyMap::default() }
    }

    /// The faults to come if `choice` is made now.
    pub fn after(&mut self, progress: &Progress, choice: Move) -> Result<Vec<f64>, Stop> {
        let (story, evaluation) = (self.search.story, self.search.story.evaluation());
        let (mut after, mut odds, mut faults) = (progress.clone(), Odds::new(), evaluation.no_faults());
        if let Move::Act(action) = choice {
            after.enact(story, action);
        }
        evaluation.count_move(story, choice, &mut faults);
        predict(self.search.player, story, &after, &mut odds);
        if odds.is_empty() {
            evaluation.count_dead_end(1.0, &mut faults);
        }
        let mut next = after.clone();
        for (point, chance) in odds.into_iter().filter(|&(_, chance)| chance > 0.0) {
            evaluation.count_beat(&Beat::new(story, &after, point), chance, &mut faults);
            if story.point(point).ending {
                continue;
            }
            next.clone_from(&after);
            next.happen(story, point);
            let key = next.key(story);
            if !self.known.contains_key(&key) {
                let reply = if self.is_managed { self.search.best_move(&next, self.frames)? } else { Move::Pass };
                let later = self.after(&next, reply)?;
                self.known.insert(key, later);
            }
            faults.iter_mut().zip(&self.known[&key]).for_each(|(faults, later)| *faults += chance * later);
        }
        Ok(faults)
    }
}
