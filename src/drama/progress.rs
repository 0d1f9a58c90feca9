//! The state of one playthrough, and the transitions that the manager, every strategy and every simulation share.

use fixedbitset::FixedBitSet;

use super::features::Beat;
use super::flags::{Block, Flag, Flags, points_in};
use super::{ActionId, Effect, LocationId, PointId, Story, ThoughtId};
use crate::ids::Id;
use crate::map::{DoorId, RoomId, UNREACHABLE};

/// What has happened, what the manager has done, and where the player is.
///
/// The methods that change it never refuse, because the game is the truth; [`super::Referee`] says what is legal.
#[derive(Debug)]
pub struct Progress {
    pub(super) flags: Flags,
    pub(super) now: Moment,
    pub(super) extras: Extras,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub room: RoomId,
    pub doors_walked: u32,
    pub thought: Option<ThoughtId>,
    pub location: Option<LocationId>,
    pub cause: Option<PointId>,
    pub turns: u32,
    pub ended: bool,
    /// While this is false the extras are empty, and need no copying.
    pub has_extras: bool,
}

/// What only stories beyond the core need.
#[derive(Debug, Default)]
pub(super) struct Extras {
    pub cooldowns: Vec<u16>,
    pub memories: Vec<u64>,
    pub history: Vec<PointId>,
    pub placements: Vec<(PointId, RoomId)>,
    locked: FixedBitSet,
    /// From the player's room through usable doors.
    distances: Vec<u16>,
    queue: Vec<RoomId>,
}

impl Clone for Progress {
    fn clone(&self) -> Self {
        let mut extras = Extras::default();
        extras.copy_from(&self.extras);
        // So that a copy made to be scratch memory never allocates later.
        extras.queue.reserve(extras.distances.len());
        Self { flags: self.flags.clone(), now: self.now, extras }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.flags.copy_from(&source.flags);
        if self.now.has_extras || source.now.has_extras {
            self.extras.copy_from(&source.extras);
        }
        self.now = source.now;
    }
}

impl Extras {
    fn copy_from(&mut self, source: &Self) {
        self.cooldowns.clone_from(&source.cooldowns);
        self.memories.clone_from(&source.memories);
        self.history.clone_from(&source.history);
        self.placements.clone_from(&source.placements);
        self.locked.clone_from(&source.locked);
        self.distances.clone_from(&source.distances);
    }
}

impl Progress {
    /// Before anything has happened.
    pub fn start(story: &Story) -> Self {
        let structure = &story.structure;
        let mut extras = Extras {
            cooldowns: vec![0; structure.cooldown_groups],
            memories: vec![0; story.evaluation().custom_count()],
            ..Extras::default()
        };
        if structure.has_barriers {
            extras.locked.grow(story.map().doors().len());
            extras.distances.resize(story.map().rooms().len(), 0);
        }
        let now = Moment {
            room: story.map().start(),
            doors_walked: 0,
            thought: None,
            location: None,
            cause: None,
            turns: 0,
            ended: false,
            has_extras: structure.has_barriers || !extras.cooldowns.is_empty() || !extras.memories.is_empty(),
        };
        let mut progress = Self { flags: structure.blank_flags.clone(), now, extras };
        for point in story.points().ids() {
            progress.flags.set(Flag::Reachable, point, true);
            progress.review(story, point);
        }
        progress.work_locks(story);
        progress.survey(story);
        progress
    }

    /// Puts an action's effects in force. After a cause, the caused point should [`Self::happen`] next.
    #[inline]
    pub fn enact(&mut self, story: &Story, action: ActionId) {
        let action = story.action(action);
        for &effect in &action.effects {
            match effect {
                _ if self.has_happened(effect.point()) => {}
                Effect::Hint(point, _, hint) => {
                    self.flags.set(Flag::HintGiven, hint, true);
                    self.flags.set(Flag::Hinted, point, true);
                }
                Effect::Cause(point) => self.now.cause = Some(point),
                Effect::Deny(point) => self.flags.set(Flag::Denied, point, true),
                Effect::Reenable(point) => self.flags.set(Flag::Denied, point, false),
            }
        }
        if let Some(cooldown) = action.cooldown {
            // One more, because this turn's plot point counts it down too.
            self.extras.cooldowns[cooldown.group] = cooldown.turns + 1;
        }
    }

    /// Ends the turn with `point`, which must not have happened before.
    #[inline]
    pub fn happen(&mut self, story: &Story, point: PointId) {
        if self.now.has_extras {
            self.remember(story, point);
        }
        let (content, facts) = (story.point(point), story.structure.point(point));
        if self.now.cause.take() != Some(point) {
            self.now.room = self.room_of(story, point);
        }
        self.flags.set(Flag::Happened, point, true);
        for flag in [Flag::Ready, Flag::Denied, Flag::RuledOut, Flag::Hinted, Flag::Placed] {
            self.flags.set(flag, point, false);
        }
        facts.hints.iter().for_each(|&(hint, _)| self.flags.set(Flag::HintGiven, hint, false));
        if let Some(thought) = content.thought {
            self.flags.set(Flag::ThoughtSeen, thought, true);
            self.now.thought = Some(thought);
        }
        self.flags.set(Flag::LocationSeen, content.location, true);
        self.now.location = Some(content.location);
        self.now.doors_walked = 0;
        self.now.turns += 1;
        self.now.ended |= content.ending;
        facts.dependants.iter().for_each(|&dependant| self.review(story, dependant));
        if self.now.has_extras {
            self.extras.cooldowns.iter_mut().for_each(|turns| *turns = turns.saturating_sub(1));
            self.extras.placements.retain(|&(placed, _)| placed != point);
            if facts.works_a_lock {
                self.work_locks(story);
            }
            self.survey(story);
        }
    }

    /// The player has gone to `room`, by the shortest way if it is not next door.
    pub fn walk_to(&mut self, story: &Story, room: RoomId) {
        self.now.doors_walked = self.now.doors_walked.saturating_add(self.doors_to(story, room));
        self.now.room = room;
        self.survey(story);
    }

    /// The game has moved a plot point to `room`.
    pub fn place(&mut self, story: &Story, point: PointId, room: RoomId) {
        let placements = &mut self.extras.placements;
        placements.retain(|&(placed, _)| placed != point);
        let is_away = room != story.point(point).room && !self.flags.has(Flag::Happened, point);
        if is_away {
            placements.insert(placements.partition_point(|&(placed, _)| placed < point), (point, room));
            self.now.has_extras = true;
        }
        self.flags.set(Flag::Placed, point, is_away);
        self.survey(story);
    }

    fn remember(&mut self, story: &Story, point: PointId) {
        let evaluation = story.evaluation();
        for (slot, feature) in evaluation.custom_features().enumerate() {
            self.extras.memories[slot] = feature.remember(&Beat::new(story, self, point), self.extras.memories[slot]);
        }
        if evaluation.reader_of_history().is_some() {
            self.extras.history.push(point);
        }
    }

    /// Works out again what follows for `point` from the points that have happened.
    #[inline]
    fn review(&mut self, story: &Story, point: PointId) {
        if self.has_happened(point) {
            return;
        }
        let content = story.point(point);
        self.flags.set(Flag::Ready, point, content.requires.holds(&|other| self.has_happened(other)));
        self.flags.set(Flag::Unlocked, point, content.unlocked_by.iter().all(|&other| self.has_happened(other)));
        if story.structure.has_forks {
            self.rule_out(story, point);
        }
    }

    fn rule_out(&mut self, story: &Story, first: PointId) {
        let mut waiting = smallvec::SmallVec::<[PointId; 64]>::from_slice(&[first]);
        while let Some(point) = waiting.pop() {
            let content = story.point(point);
            let may_be = |other, wanted| if wanted { !self.is_ruled_out(other) } else { !self.has_happened(other) };
            let may_be_found =
                content.requires.holds_if(&may_be) && content.unlocked_by.iter().all(|&other| may_be(other, true));
            let is_out = !may_be_found && !self.has_happened(point);
            if is_out != self.is_ruled_out(point) {
                self.flags.set(Flag::RuledOut, point, is_out);
                waiting.extend_from_slice(&story.structure.point(point).dependants);
            }
        }
    }

    fn work_locks(&mut self, story: &Story) {
        for lock in story.locks() {
            let is_open = lock.open_when.holds(&|point| self.has_happened(point));
            self.extras.locked.set(lock.door.index(), !is_open);
        }
    }

    /// Finds which plot points can be walked to.
    fn survey(&mut self, story: &Story) {
        if !story.structure.has_barriers {
            return;
        }
        let Extras { locked, distances, queue, .. } = &mut self.extras;
        story.map().measure(self.now.room, |door| !locked[door.index()], distances, queue);
        for point in story.points().ids() {
            let is_reachable = self.extras.distances[self.room_of(story, point).index()] != UNREACHABLE;
            self.flags.set(Flag::Reachable, point, is_reachable);
        }
    }
}

/// Questions about the playthrough.
impl Progress {
    /// Whether `point` has happened.
    #[inline]
    pub fn has_happened(&self, point: PointId) -> bool {
        self.flags.has(Flag::Happened, point)
    }

    /// Whether the manager is hiding `point`.
    #[inline]
    pub fn is_denied(&self, point: PointId) -> bool {
        self.flags.has(Flag::Denied, point)
    }

    /// Whether nothing is open, and the manager is hiding something.
    #[inline]
    pub(crate) fn waits_on_a_denial(&self) -> bool {
        !self.has_open_point() && self.flags.blocks().iter().any(|block| block[Flag::Denied] != 0)
    }

    /// Whether `point` could be caused now.
    #[inline]
    pub fn is_possible(&self, point: PointId) -> bool {
        self.flags.test(point, |block| block[Flag::Ready] & !block[Flag::Denied])
    }

    /// Whether the player could find `point` now.
    #[inline]
    pub fn is_open(&self, point: PointId) -> bool {
        self.flags.test(point, Block::open)
    }

    /// Whether `point` lies on a branch that was not taken.
    #[inline]
    pub fn is_ruled_out(&self, point: PointId) -> bool {
        self.flags.has(Flag::RuledOut, point)
    }

    /// The points that the player could find now, in file order.
    #[inline]
    pub fn open_points(&self) -> impl Iterator<Item = PointId> + Clone {
        self.flags.blocks().iter().enumerate().flat_map(|(index, block)| points_in(index, block.open()))
    }

    /// How many points are open.
    #[inline]
    pub fn open_count(&self) -> u32 {
        self.flags.blocks().iter().map(|block| block.open().count_ones()).sum()
    }

    /// Whether any point is open.
    #[inline]
    pub fn has_open_point(&self) -> bool {
        self.flags.blocks().iter().any(|block| block.open() != 0)
    }

    /// Whether any hint is in force.
    #[inline]
    pub(super) fn has_hints(&self) -> bool {
        self.flags.blocks().iter().any(|block| block[Flag::Hinted] != 0)
    }

    /// What the hints in force multiply the odds of `point` by.
    #[inline]
    pub fn hint_strength(&self, story: &Story, point: PointId) -> f64 {
        if !self.flags.has(Flag::Hinted, point) {
            return 1.0;
        }
        let given =
            story.structure.point(point).hints.iter().filter(|&&(hint, _)| self.flags.has(Flag::HintGiven, hint));
        // The bounds keep odds finite and above zero however many hints stack.
        given.map(|&(_, strength)| strength).product::<f64>().clamp(1e-100, 1e100)
    }

    /// Whether an ending has happened.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.now.ended
    }

    /// How many plot points have happened.
    #[inline]
    pub fn turns(&self) -> u32 {
        self.now.turns
    }

    /// The point that the manager has caused and that has not arrived yet.
    #[inline]
    pub fn cause(&self) -> Option<PointId> {
        self.now.cause
    }

    /// The thought of the latest point that had one.
    #[inline]
    pub fn thought(&self) -> Option<ThoughtId> {
        self.now.thought
    }

    /// The points so far, in order. It is kept only if a feature declares [`super::features::Recall::History`].
    pub fn history(&self) -> &[PointId] {
        &self.extras.history
    }

    /// Where the player is.
    #[inline]
    pub fn room(&self) -> RoomId {
        self.now.room
    }

    /// Doors that the game has reported since the latest plot point.
    #[inline]
    pub fn doors_walked(&self) -> u32 {
        self.now.doors_walked
    }

    /// Where `point` is now.
    #[inline]
    pub fn room_of(&self, story: &Story, point: PointId) -> RoomId {
        if self.now.has_extras && self.flags.has(Flag::Placed, point) {
            let placements = &self.extras.placements;
            return placements[placements.partition_point(|&(placed, _)| placed < point)].1;
        }
        story.point(point).room
    }

    /// Whether a door is unlocked.
    #[inline]
    pub fn is_usable(&self, door: DoorId) -> bool {
        !self.extras.locked.contains(door.index())
    }

    /// Doors on the shortest way that is open now, or [`UNREACHABLE`]. Without a map it is 0.
    #[inline]
    pub fn distance_to(&self, story: &Story, room: RoomId) -> u16 {
        match (story.structure.has_barriers, story.has_map()) {
            (true, _) => self.extras.distances[room.index()],
            (false, true) => story.map().distances(self.now.room)[room.index()],
            (false, false) => 0,
        }
    }

    /// Like [`Self::distance_to`]; but if the game says that the player got where no way leads, a secret door did it.
    #[inline]
    pub(super) fn doors_to(&self, story: &Story, room: RoomId) -> u32 {
        match self.distance_to(story, room) {
            UNREACHABLE => 1,
            doors => u32::from(doors),
        }
    }
}
