//! The numbered lines that the player picks from. A line keeps its number for as long as it is shown.

use std::time::Duration;

use crate::conversation::{LineId, Offer};

const SLOTS: usize = 6;
/// A key pressed this soon after a slot has changed was meant for what was there before.
const SETTLING: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Menu {
    pub slots: [Option<Offer>; SLOTS],
    /// How long each has held its line.
    ages: [Duration; SLOTS],
}

impl Menu {
    pub fn update(&mut self, offers: &[Offer], time: Duration) {
        let best = &offers[..offers.len().min(SLOTS)];
        for (slot, age) in self.slots.iter_mut().zip(&mut self.ages) {
            *slot = slot.and_then(|old| best.iter().find(|offer| offer.line == old.line).copied());
            *age += time;
        }
        for offer in best {
            if !self.slots.contains(&Some(*offer))
                && let Some(free) = self.slots.iter().position(Option::is_none)
            {
                (self.slots[free], self.ages[free]) = (Some(*offer), Duration::ZERO);
            }
        }
    }

    /// `number` is as shown, from 1.
    pub fn pick(&self, number: usize) -> Option<LineId> {
        let slot = number.checked_sub(1)?;
        self.slots.get(slot)?.filter(|_| self.ages[slot] >= SETTLING).map(|offer| offer.line)
    }
}
