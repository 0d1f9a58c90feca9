//! A position as the learned value sees it, kept up to date one plot point at a time.

use super::layout::{
    Layout, MOST_DENIED, MOST_ENDINGS, MOST_IN_THOUGHT, MOST_MISSING, OPEN_POINTS_IN_SIGHT, OPENNESS, PHASES,
    SHARED_ROW,
};
use super::situation::{
    DENIED, GONE, HIDDEN, NEAR_VIEWS, OPEN, STANDINGS, Situation, near_view, presence, situation, standing,
};
use crate::drama::flags::{Flag, Flags, points_in};
use crate::drama::{PointId, Progress, Story, ThoughtId};
use crate::ids::Id;
use crate::map::RoomId;

#[derive(Clone)]
pub(super) struct Board {
    /// What the situations were read from.
    flags: Flags,
    turns: u32,
    pub situations: Vec<Situation>,
    /// Each group's entry.
    group_entries: Vec<u32>,
    /// For each ending, the points that it still needs.
    missing: [i32; MOST_ENDINGS],
    denied: i32,
    open: i32,
    to_come: i32,
}

/// The part of a position that is no plot point's own.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    room: RoomId,
    thought: Option<ThoughtId>,
}

impl Viewpoint {
    pub fn of(progress: &Progress) -> Self {
        Self { room: progress.room(), thought: progress.thought() }
    }
}

impl Board {
    pub fn new(story: &Story, layout: &Layout) -> Self {
        let start = Progress::start(story);
        let mut board = Self {
            flags: start.flags.clone(),
            turns: 0,
            situations: vec![GONE; story.points().len()],
            group_entries: layout.groups.iter().map(|group| group.start).collect(),
            missing: [0; MOST_ENDINGS],
            denied: 0,
            open: 0,
            to_come: 0,
        };
        story.points().ids().for_each(|point| board.set(layout, point, situation(story, &start, point)));
        board
    }

    pub fn to_come(&self) -> u32 {
        self.to_come as u32
    }

    /// Lists the points whose situation in `progress` differs from the board's; one may be listed twice.
    #[inline]
    pub fn differences(
        &self,
        story: &Story,
        layout: &Layout,
        progress: &Progress,
        out: &mut Vec<(PointId, Situation)>,
    ) {
        let mut compare = |point: PointId| {
            let now = situation(story, progress, point);
            if now != self.situations[point.index()] {
                out.push((point, now));
            }
        };
        let blocks = || self.flags.blocks().iter().zip(progress.flags.blocks());
        let hints_differ = blocks().any(|(old, new)| old[Flag::HintGiven] != new[Flag::HintGiven]);
        for (index, (old, new)) in blocks().enumerate() {
            let changed = |flag| old[flag] ^ new[flag];
            let settled = changed(Flag::Happened) | changed(Flag::RuledOut);
            let hinted = if hints_differ { old[Flag::Hinted] | new[Flag::Hinted] } else { 0 };
            points_in(index, settled | changed(Flag::Denied) | hinted | (old.findable() ^ new.findable()))
                .for_each(&mut compare);
            points_in(index, settled)
                .for_each(|point| layout.points[point.index()].linked.iter().copied().for_each(&mut compare));
        }
    }

    /// Takes on `progress`, telling `on_swap` of each lasting entry that gives way to another.
    pub fn follow(
        &mut self,
        story: &Story,
        layout: &Layout,
        progress: &Progress,
        scratch: &mut Vec<(PointId, Situation)>,
        mut on_swap: impl FnMut(u32, u32),
    ) {
        let (old_era, era) = (layout.era(self.turns), layout.era(progress.turns()));
        if era != old_era {
            let entries = layout
                .points
                .iter()
                .zip(&self.situations)
                .map(|(slots, &situation)| slots.first + u32::from(situation));
            entries.for_each(|entry| on_swap(entry + old_era, entry + era));
        }
        scratch.clear();
        self.differences(story, layout, progress, scratch);
        for (point, situation) in scratch.drain(..) {
            self.swaps(layout, era, point, situation, &mut on_swap);
            self.set(layout, point, situation);
        }
        self.flags.copy_from(&progress.flags);
        self.turns = progress.turns();
    }

    /// Tells `on_swap` of each lasting entry that would give way to another if `point` had the situation `new`.
    #[inline(always)]
    pub fn swaps(&self, layout: &Layout, era: u32, point: PointId, new: Situation, mut on_swap: impl FnMut(u32, u32)) {
        let (slots, old) = (&layout.points[point.index()], self.situations[point.index()]);
        for first in [slots.first, slots.first + era] {
            on_swap(first + u32::from(old), first + u32::from(new));
        }
        for_each_step(layout, point, old, new, |group, step| {
            on_swap(self.group_entries[group], self.group_entries[group].wrapping_add(step))
        });
    }

    #[inline(always)]
    pub fn set(&mut self, layout: &Layout, point: PointId, new: Situation) {
        let old = std::mem::replace(&mut self.situations[point.index()], new);
        for_each_step(layout, point, old, new, |group, step| {
            self.group_entries[group] = self.group_entries[group].wrapping_add(step)
        });
        let rise = |bit: Situation| i32::from(new & bit != 0) - i32::from(old & bit != 0);
        self.denied += rise(DENIED);
        self.open += i32::from(presence(new) == OPEN) - i32::from(presence(old) == OPEN);
        self.to_come -= rise(GONE);
        layout.points[point.index()].needed_by.iter().for_each(|&ending| self.missing[ending] -= rise(GONE));
    }

    /// The entries that change only with a point's situation, or with the era.
    #[inline]
    pub fn lasting_entries(&self, layout: &Layout, turns: u32, mut visit: impl FnMut(u32)) {
        let era = layout.era(turns);
        for (slots, &situation) in layout.points.iter().zip(&self.situations) {
            visit(slots.first + u32::from(situation));
            visit(slots.first + era + u32::from(situation));
        }
        self.group_entries.iter().copied().for_each(visit);
    }

    /// Tells how likely the current thought is to go on, or how easily it can be made to.
    #[inline(always)]
    fn openness(&self, layout: &Layout, thought: Option<ThoughtId>) -> u32 {
        let (mut open, mut hidden) = (0, 0);
        for point in thought.map_or(&[][..], |thought| &layout.points_of_thought[thought.index()]) {
            let presence = presence(self.situations[point.index()]);
            open += u32::from(presence == OPEN);
            hidden += u32::from(presence == HIDDEN);
        }
        let step = OPENNESS.iter().filter(|&&most| self.open > most).count() as u32;
        [open, hidden].iter().fold(step, |row, &count| row * (MOST_IN_THOUGHT + 1) + count.min(MOST_IN_THOUGHT))
    }

    /// The entries that change with every turn.
    #[inline(always)]
    pub fn passing_entries(&self, layout: &Layout, viewpoint: Viewpoint, mut visit: impl FnMut(u32)) {
        let phase = u32::from(layout.phases[self.to_come as usize]);
        visit(layout.by_points_to_come + self.to_come());
        visit(layout.by_denials + (self.denied as u32).min(MOST_DENIED) * PHASES + phase);
        visit(layout.by_openness + self.openness(layout, viewpoint.thought) * PHASES + phase);
        for (&(ending, first), &missing) in layout.endings.iter().zip(&self.missing) {
            visit(
                first
                    + ((missing as u32).min(MOST_MISSING) * STANDINGS + standing(self.situations[ending.index()]))
                        * PHASES
                    + phase,
            );
        }
        for group in viewpoint.thought.map_or(0..0, |thought| layout.groups_of_thought[thought.index()].clone()) {
            visit(self.group_entries[group] + layout.groups[group].len() as u32);
        }
        // An open point stands in the way of those behind it, so they count for less and less.
        let mut open_before = 0;
        for near in &layout.neighbourhoods[layout.neighbourhood_of_room[viewpoint.room.index()] as usize] {
            let situation = self.situations[near.point.index()];
            if situation == GONE {
                continue;
            }
            let bearing = near.thought.map_or(0, |thought| {
                if Some(thought) == viewpoint.thought { 2 } else { self.flags.has(Flag::ThoughtSeen, thought).into() }
            });
            let view = near_view(situation, bearing);
            visit(near.own + view + u32::from(open_before > 0) * NEAR_VIEWS);
            visit(near.shared + view + open_before * SHARED_ROW);
            open_before += u32::from(presence(situation) == OPEN);
            if open_before == OPEN_POINTS_IN_SIGHT {
                break;
            }
        }
    }
}

/// How far each of a point's groups moves in its table when the point's situation changes.
#[inline(always)]
fn for_each_step(layout: &Layout, point: PointId, old: Situation, new: Situation, mut visit: impl FnMut(usize, u32)) {
    let slots = &layout.points[point.index()];
    for (groups, step) in [
        (&slots.related, standing(new).wrapping_sub(standing(old))),
        (&slots.clusters, presence(new).wrapping_sub(presence(old))),
    ] {
        if step != 0 {
            groups.iter().for_each(|&(group, stride)| visit(group as usize, step.wrapping_mul(stride)));
        }
    }
}
