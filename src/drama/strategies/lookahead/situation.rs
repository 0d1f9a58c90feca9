//! One plot point's situation in a few bits, and the coarser views of it that index the tables.

use crate::drama::features::built_in::broken_share;
use crate::drama::flags::{Block, Flag};
use crate::drama::{PointId, Progress, Story};

pub(super) type Situation = u8;

pub(super) const GONE: Situation = 1;
const FINDABLE: Situation = 2;
/// It would break a motivation link if it happened now.
const UNTIMELY: Situation = 4;
pub(super) const DENIED: Situation = 8;
const HINTED: Situation = 16;
const LOUD: Situation = 32;
/// The bits that the manager's moves change; plot points change the others.
pub(super) const STAGED: Situation = DENIED | HINTED | LOUD;
pub(super) const SITUATIONS: usize = 64;

/// Hints count as loud from this strength, and a hint that makes a point less likely is told apart too.
const LOUD_STRENGTH: f64 = 4.0;

#[inline]
pub(super) fn situation(story: &Story, progress: &Progress, point: PointId) -> Situation {
    if progress.flags.test(point, |block| block[Flag::Happened] | block[Flag::RuledOut]) {
        return GONE;
    }
    let findable = u8::from(progress.flags.test(point, Block::findable)) * FINDABLE;
    findable | (u8::from(broken_share(story.point(point), progress) > 0.0) * UNTIMELY) | staging(story, progress, point)
}

#[inline]
pub(super) fn staging(story: &Story, progress: &Progress, point: PointId) -> Situation {
    hinted(progress.hint_strength(story, point)) | (u8::from(progress.is_denied(point)) * DENIED)
}

#[inline]
pub(super) fn hinted(strength: f64) -> Situation {
    match strength {
        1.0 => 0,
        ..1.0 => LOUD,
        ..LOUD_STRENGTH => HINTED,
        _ => HINTED | LOUD,
    }
}

pub(super) const STANDINGS: u32 = 4;

/// Gone, to come, denied or hinted.
#[inline]
pub(super) fn standing(situation: Situation) -> u32 {
    const BY_SITUATION: [u8; SITUATIONS] = tabulate(false);
    BY_SITUATION[usize::from(situation) % SITUATIONS].into()
}

/// Gone, or one of waiting, open, denied and hinted, each timely or not; and that for each bearing of its thought.
pub(super) const NEAR_VIEWS: u32 = 27;

/// `bearing` is 0 for a thought not yet met, 1 for one that was left, and 2 for the current one.
#[inline]
pub(super) fn near_view(situation: Situation, bearing: u32) -> u32 {
    const BY_SITUATION: [u8; SITUATIONS] = tabulate(true);
    3 * u32::from(BY_SITUATION[usize::from(situation) % SITUATIONS]) + bearing
}

pub(super) const OPEN: u32 = 1;
pub(super) const HIDDEN: u32 = 2;

/// Gone, open, denied or waiting.
#[inline]
pub(super) fn presence(situation: Situation) -> u32 {
    [3, 0, OPEN, 0, 3, 0, HIDDEN, 0][usize::from(situation & (GONE | FINDABLE) | (situation & DENIED) >> 1)]
}

const fn tabulate(near: bool) -> [u8; SITUATIONS] {
    let mut table = [0; SITUATIONS];
    let mut situation = 0;
    while situation < SITUATIONS as u8 {
        let standing = match situation {
            _ if situation & GONE != 0 => 0,
            _ if near && situation & FINDABLE == 0 => 4,
            _ if situation & DENIED != 0 => 2,
            _ if situation & HINTED != 0 => 3,
            _ => 1,
        };
        table[situation as usize] =
            if near && situation & (GONE | UNTIMELY) == UNTIMELY { standing + 4 } else { standing };
        situation += 1;
    }
    table
}
