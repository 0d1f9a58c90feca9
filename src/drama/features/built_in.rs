//! The arithmetic of the features that come with the crate.

use serde::Serialize;

use super::Beat;
use crate::drama::flags::Flag;
use crate::drama::{PlotPoint, Progress, Story};
use crate::ids::Id;

/// The paper's allowance for walls and wandering.
pub(crate) const MANHATTAN_FACTOR: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) enum BuiltIn {
    Motivation,
    ThoughtFlow,
    Density,
    Manipulation,
    Coverage,
    LocationFlow,
    PlotMixing,
    PlotHoming,
    Choices,
    Tension,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
pub(super) enum Gap {
    Doors,
    Manhattan,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Settings {
    pub pace: (f64, f64),
    pub gap: Gap,
    /// The share of the story in which plots should mix; after it they should home in.
    pub opening: f64,
    pub choices_wanted: u32,
    /// Pairs of how far through the story, and the tension wanted there.
    pub tension_curve: Vec<(f64, f64)>,
}

impl BuiltIn {
    pub const ALL: [(Self, &str); 10] = [
        (Self::Motivation, "motivation"),
        (Self::ThoughtFlow, "thought_flow"),
        (Self::Density, "density"),
        (Self::Manipulation, "manipulation"),
        (Self::Coverage, "coverage"),
        (Self::LocationFlow, "location_flow"),
        (Self::PlotMixing, "plot_mixing"),
        (Self::PlotHoming, "plot_homing"),
        (Self::Choices, "choices"),
        (Self::Tension, "tension"),
    ];

    pub fn chances(self, points: &[PlotPoint], settings: &Settings) -> f64 {
        let count = |counts: fn(&PlotPoint) -> bool| points.iter().filter(|point| counts(point)).count() as f64;
        let distinct = |groups: &mut dyn Iterator<Item = usize>| groups.max().map_or(0.0, |last| last as f64 + 1.0);
        let opening = (settings.opening * (count(|point| !point.ending) + 1.0)).ceil();

        match self {
            Self::Motivation => count(|point| !point.motivated_by.is_empty() || !point.sets_up.is_empty()),
            Self::ThoughtFlow => {
                count(|point| point.thought.is_some())
                    - distinct(&mut points.iter().filter_map(|point| point.thought).map(Id::index))
            }
            Self::Density | Self::Manipulation | Self::Choices => count(|_| true),
            Self::Coverage => count(|point| !point.optional && !point.ending),
            Self::LocationFlow => count(|_| true) - distinct(&mut points.iter().map(|point| point.location.index())),
            Self::PlotMixing => opening - 1.0,
            Self::PlotHoming => count(|point| !point.ending) + 1.0 - opening,
            Self::Tension => count(|point| point.tension.is_some()),
        }
    }

    #[inline(always)]
    pub fn faults(self, beat: &Beat, settings: &Settings) -> f64 {
        let (point, before) = (beat.story.point(beat.point), beat.before);
        let changes_thought =
            || point.thought.is_some() && before.thought().is_some() && point.thought != before.thought();
        let is_opening = || f64::from(before.turns()) < settings.opening * length(beat.story, before);
        match self {
            Self::Motivation => broken_share(point, before),
            Self::ThoughtFlow => f64::from(point.thought.is_some_and(|thought| {
                before.flags.has(Flag::ThoughtSeen, thought) & (before.thought() != Some(thought))
            })),
            Self::Density => density(beat, settings),
            // Its faults come with the move.
            Self::Manipulation => 0.0,
            Self::Coverage if point.ending => missing(beat.story, before),
            Self::Coverage => 0.0,
            Self::LocationFlow => f64::from(
                before.flags.has(Flag::LocationSeen, point.location) && before.now.location != Some(point.location),
            ),
            Self::PlotMixing => f64::from(point.thought.is_some() && point.thought == before.thought() && is_opening()),
            Self::PlotHoming => f64::from(changes_thought() && !is_opening()),
            Self::Choices => lack_of_choice(if beat.caused { 0 } else { before.open_count() }, settings),
            Self::Tension => point.tension.map_or(0.0, |tension| {
                let through = f64::from(before.turns()) / (length(beat.story, before) - 1.0).max(1.0);
                (tension - on_curve(&settings.tension_curve, if point.ending { 1.0 } else { through })).abs()
            }),
        }
    }
}

/// A link to a branch that was not taken is not broken: the player never had the chance.
#[inline]
pub(crate) fn broken_share(point: &PlotPoint, before: &Progress) -> f64 {
    let is_to_come = |&other: &_| !before.flags.test(other, |block| block[Flag::Happened] | block[Flag::RuledOut]);
    let unmotivated: u32 = point.motivated_by.iter().map(|other| u32::from(is_to_come(other))).sum();
    let too_late: u32 = point.sets_up.iter().map(|&other| u32::from(before.has_happened(other))).sum();
    f64::from(unmotivated + too_late) / f64::from((point.motivated_by.len() + point.sets_up.len()).max(1) as u32)
}

#[inline]
fn density(beat: &Beat, settings: &Settings) -> f64 {
    let Beat { story, before, point, caused } = *beat;
    if caused || !story.has_map() {
        return 0.0;
    }
    let room = before.room_of(story, point);
    let gap = f64::from(before.doors_walked())
        + match settings.gap {
            Gap::Doors => f64::from(before.doors_to(story, room)),
            Gap::Manhattan => MANHATTAN_FACTOR * story.map().manhattan(before.room(), room),
        };
    let (low, high) = settings.pace;
    if gap >= low {
        ((gap - high) / high).clamp(0.0, 1.0)
    } else if story.structure.point(point).continues_a_beat {
        0.0
    } else {
        (low - gap) / low
    }
}

#[inline]
pub(super) fn lack_of_choice(open_points: u32, settings: &Settings) -> f64 {
    f64::from(settings.choices_wanted.saturating_sub(open_points)) / f64::from(settings.choices_wanted)
}

fn missing(story: &Story, progress: &Progress) -> f64 {
    let words = progress.flags.blocks().iter().zip(&story.structure.expected.0);
    f64::from(
        words
            .map(|(block, expected)| (expected & !block[Flag::Happened] & !block[Flag::RuledOut]).count_ones())
            .sum::<u32>(),
    )
}

/// The plot points in the longest playthrough that the branches taken so far allow.
fn length(story: &Story, progress: &Progress) -> f64 {
    let words = progress.flags.blocks().iter().zip(&story.structure.endings.0);
    let left_out: u32 = words.map(|(block, endings)| (endings | block[Flag::RuledOut]).count_ones()).sum();
    f64::from(story.points().len() as u32 - left_out + 1)
}

fn on_curve(curve: &[(f64, f64)], through: f64) -> f64 {
    let next = curve.partition_point(|&(at, _)| at < through);
    match (next.checked_sub(1).map(|previous| curve[previous]), curve.get(next)) {
        (Some((from, low)), Some(&(to, high))) => low + (high - low) * (through - from) / (to - from),
        (Some((_, level)), None) | (None, Some(&(_, level))) => level,
        (None, None) => 0.0,
    }
}
