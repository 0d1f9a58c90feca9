//! Facts about a story that are worked out once, so that a turn need not search for them.

use super::{Action, ActionId, Effect, HintId, Lock, PlotPoint, PointId};
use crate::drama::flags::{Flags, PointMask};
use crate::ids::Id;
use crate::map::Map;

#[derive(Clone, Debug, Default)]
pub(crate) struct PointFacts {
    /// The points whose conditions name this one.
    pub dependants: Vec<PointId>,
    pub hints: Vec<(HintId, f64)>,
    pub actions: Vec<ActionId>,
    /// It shares a room with something that unlocks it, and so is never too close.
    pub continues_a_beat: bool,
    pub works_a_lock: bool,
}

#[derive(Debug)]
pub(crate) struct Structure {
    pub points: Vec<PointFacts>,
    /// Flags enough for the longest of the story's lists, all clear.
    pub blank_flags: Flags,
    pub cooldown_groups: usize,
    pub endings: PointMask,
    /// Points that some action has an effect on.
    pub acted_on: PointMask,
    /// Points whose absence is a coverage fault.
    pub expected: PointMask,
    /// Points whose denial can be lifted at any time.
    pub liftable: PointMask,
    /// Points that close something off when they happen.
    pub pivotal: PointMask,
    /// Points that may help to reach an ending, endings included.
    pub useful: PointMask,
    pub has_one_way_doors: bool,
    /// Which rooms can be reached changes during play.
    pub has_barriers: bool,
    /// A choice can close a way to an ending.
    pub has_forks: bool,
}

impl Structure {
    pub fn of(points: &[PlotPoint], actions: &[Action], locks: &[Lock], map: &Map) -> Self {
        let mut facts = vec![PointFacts::default(); points.len()];
        let mask = |is_in: fn(&PlotPoint) -> bool| PointMask::of(points.iter().map(is_in));
        let (endings, expected) = (mask(|point| point.ending), mask(|point| !point.ending && !point.optional));
        let (mut liftable, mut pivotal) = (mask(|_| false), mask(|_| false));
        let mut helpers: Vec<_> = (0..points.len()).map(PointId::new).filter(|&point| endings.has(point)).collect();

        for (index, point) in points.iter().enumerate() {
            facts[index].continues_a_beat =
                point.unlocked_by.iter().any(|other| points[other.index()].room == point.room);
            for (other, wanted) in point.prerequisites() {
                let dependants = &mut facts[other.index()].dependants;
                dependants.extend(Some(PointId::new(index)).filter(|id| dependants.last() != Some(id)));
                pivotal.add_if(other, !wanted);
            }
        }
        for (point, wanted) in locks.iter().flat_map(|lock| lock.open_when.mentions()) {
            facts[point.index()].works_a_lock = true;
            pivotal.add_if(point, !wanted);
            helpers.extend(wanted.then_some(point));
        }
        for (index, action) in actions.iter().enumerate() {
            for &effect in &action.effects {
                facts[effect.point().index()].actions.push(ActionId::new(index));
                if let Effect::Hint(point, strength, hint) = effect {
                    facts[point.index()].hints.push((hint, strength));
                }
            }
            if let [Effect::Reenable(point)] = action.effects[..] {
                liftable.add_if(point, action.when.is_always() && action.cooldown.is_none());
            }
        }
        let mut useful = mask(|_| false);
        while let Some(point) = helpers.pop() {
            if !useful.has(point) {
                useful.add_if(point, true);
                helpers.extend(
                    points[point.index()].prerequisites().filter_map(|(other, wanted)| wanted.then_some(other)),
                );
            }
        }

        let hint_count: usize = facts.iter().map(|point| point.hints.len()).sum();
        let has_one_way_doors = map.doors().iter().any(|door| door.one_way);
        Self {
            acted_on: PointMask::of(facts.iter().map(|point| !point.actions.is_empty())),
            points: facts,
            blank_flags: Flags::new(points.len().max(hint_count)),
            cooldown_groups: actions
                .iter()
                .filter_map(|action| action.cooldown)
                .map(|rest| rest.group + 1)
                .max()
                .unwrap_or(0),
            has_one_way_doors,
            has_barriers: has_one_way_doors || !locks.is_empty(),
            has_forks: has_one_way_doors || !pivotal.is_empty(),
            endings,
            expected,
            liftable,
            pivotal,
            useful,
        }
    }

    /// Whether an ending may need `point`, and no action is sure to bring it back.
    #[inline]
    pub fn is_lost_by_denial(&self, point: PointId) -> bool {
        self.useful.has(point) && !self.liftable.has(point)
    }

    #[inline]
    pub fn point(&self, point: PointId) -> &PointFacts {
        &self.points[point.index()]
    }
}

impl PlotPoint {
    /// Each point that decides whether this one is open, with whether it is wanted to have happened.
    pub fn prerequisites(&self) -> impl Iterator<Item = (PointId, bool)> {
        self.requires.mentions().into_iter().chain(self.unlocked_by.iter().map(|&point| (point, true)))
    }
}
