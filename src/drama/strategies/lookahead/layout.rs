//! Which tables make up the learned value of a story.
//!
//! The value of a position is a sum of table entries: one for each plot point's own situation, one for the joint
//! situation of each small group of related points, and some for the points near the player. A move or a plot point
//! changes few entries, so the value of what follows is cheap to find.

use std::ops::Range;

use super::groups;
use super::situation::{NEAR_VIEWS, SITUATIONS, STANDINGS};
use crate::drama::{PointId, Story, ThoughtId};
use crate::ids::Id;

/// Endings past this many get no table of their own.
pub(super) const MOST_ENDINGS: usize = 6;
pub(super) const MOST_MISSING: u32 = 5;
pub(super) const MOST_DENIED: u32 = 15;
pub(super) const MOST_IN_THOUGHT: u32 = 3;
/// The numbers of open points past which the next step of openness begins.
pub(super) const OPENNESS: [i32; 7] = [1, 2, 3, 5, 8, 13, 23];
const OPENNESS_STEPS: u32 = OPENNESS.len() as u32 + 1;
/// The points still to come are counted in this many steps.
pub(super) const PHASES: u32 = 16;
/// Each point has a table for the whole story, and one for each of this many parts of it.
const ERAS: u32 = 4;
pub(super) const OPEN_POINTS_IN_SIGHT: u32 = 5;
const DISTANCES: u32 = 12;
/// All neighbourhoods share one table, with a row for each number of open points that lie nearer.
pub(super) const SHARED_ROW: u32 = DISTANCES * NEAR_VIEWS;

pub(super) struct Layout {
    pub points: Vec<PointSlots>,

    /// Each group's table. A thought's groups have a second one after it, for while that thought is current.
    pub groups: Vec<Range<u32>>,
    pub groups_of_thought: Vec<Range<usize>>,
    /// A room with no plot point borrows the neighbourhood of the nearest room with one, which training visits.
    pub neighbourhood_of_room: Vec<u32>,
    pub neighbourhoods: Vec<Vec<Near>>,
    pub endings: Vec<(PointId, u32)>,
    /// By the number of points to come.
    pub phases: Vec<u8>,
    pub points_of_thought: Vec<Vec<PointId>>,
    /// By the open points, and by those of the current thought that are open and denied.
    pub by_openness: u32,
    pub by_denials: u32,
    /// The last table.
    pub by_points_to_come: u32,
    pub entries: usize,
    /// Values are held in units of about one fault.
    pub unit: f64,
}

#[derive(Default)]
pub(super) struct PointSlots {
    pub first: u32,
    /// Each group of either kind that it is in, with its stride in that group's table.
    pub related: Vec<(u32, u32)>,
    pub clusters: Vec<(u32, u32)>,
    pub needed_by: Vec<usize>,
    /// The points whose links name it.
    pub linked: Vec<PointId>,
}

/// A point as seen from one room, with where its own table and its part of the shared one start.
pub(super) struct Near {
    pub point: PointId,
    pub thought: Option<ThoughtId>,
    pub own: u32,
    pub shared: u32,
}

impl Layout {
    pub fn of(story: &Story) -> Self {
        let mut entries = 0;
        let mut table = |size: u32| {
            entries += size;
            entries - size
        };
        let count = story.points().len() as u32;
        let mut points: Vec<_> = (0..count)
            .map(|_| PointSlots { first: table((1 + ERAS) * SITUATIONS as u32), ..PointSlots::default() })
            .collect();

        for point in story.points().ids() {
            let content = story.point(point);
            content
                .motivated_by
                .iter()
                .chain(&content.sets_up)
                .for_each(|other| points[other.index()].linked.push(point));
        }

        let (centres, neighbourhood_of_room) = groups::centres(story);
        let nearest: Vec<_> = centres.into_iter().map(|centre| groups::nearest_points(story, centre)).collect();
        let points_of_thought = groups::by_thought(story);
        let (related, groups_of_thought) = groups::related(story, &points_of_thought);
        let clusters = groups::clusters(&nearest).into_iter().map(|cluster| (cluster.into_iter().collect(), false));
        let mut groups = Vec::new();
        for (members, is_related) in related.into_iter().map(|members| (members, true)).chain(clusters) {
            let mut size = 1;
            for point in members {
                let slots = &mut points[point.index()];
                if is_related { &mut slots.related } else { &mut slots.clusters }.push((groups.len() as u32, size));
                size *= STANDINGS;
            }
            let first = table(if is_related { 2 * size } else { size });
            groups.push(first..first + size);
        }

        let endings = story.points().ids().filter(|&point| story.point(point).ending).take(MOST_ENDINGS);
        let endings: Vec<_> = endings.map(|ending| (ending, table((MOST_MISSING + 1) * STANDINGS * PHASES))).collect();
        for (index, &(ending, _)) in endings.iter().enumerate() {
            let needed = story.point(ending).prerequisites().filter(|&(_, wanted)| wanted);
            needed.for_each(|(point, _)| points[point.index()].needed_by.push(index));
        }

        let shared = table(OPEN_POINTS_IN_SIGHT * SHARED_ROW);
        let mut near = |(distance, point): (u16, PointId)| Near {
            point,
            thought: story.point(point).thought,
            own: table(2 * NEAR_VIEWS),
            shared: shared + u32::from(distance).min(DISTANCES - 1) * NEAR_VIEWS,
        };
        let neighbourhoods = nearest.into_iter().map(|points| points.into_iter().map(&mut near).collect()).collect();
        // One step for each of the last few points, where the endings loom, and even steps before that.
        let fine = PHASES / 2;
        let phase = |to_come: u32| if to_come < fine { to_come } else { fine + (to_come - fine) * fine / (count - fine + 1) } as u8;
        Self {
            points,

            groups,
            groups_of_thought,
            neighbourhood_of_room,
            neighbourhoods,
            endings,
            phases: (0..=count).map(phase).collect(),
            points_of_thought,
            by_openness: table(OPENNESS_STEPS * (MOST_IN_THOUGHT + 1).pow(2) * PHASES),
            by_denials: table((MOST_DENIED + 1) * PHASES),
            by_points_to_come: table(count + 1),
            entries: table(0) as usize,
            unit: 0.25 / f64::from(count),
        }
    }

    /// How far past a point's first entry its table for this part of the story starts.
    #[inline]
    pub fn era(&self, turns: u32) -> u32 {
        (1 + (turns * ERAS / self.points.len() as u32).min(ERAS - 1)) * SITUATIONS as u32
    }
}
