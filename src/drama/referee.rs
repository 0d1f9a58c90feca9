//! Which of the manager's moves are legal.

use super::finish::FinishSearch;
use super::flags::Flag;
use super::{Action, ActionId, Effect, Progress, Story};

/// What the manager does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Nothing.
    Pass,
    /// One of the story's actions.
    Act(ActionId),
}

impl Move {
    /// The action, unless this is a pass.
    #[inline]
    pub fn action(self) -> Option<ActionId> {
        match self {
            Self::Pass => None,
            Self::Act(action) => Some(action),
        }
    }

    /// The pass, then every action of `story` in file order.
    pub fn all(story: &Story) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(Self::Pass).chain(story.actions().ids().map(Self::Act))
    }
}

/// Judges moves. It holds scratch memory only.
#[derive(Clone, Debug)]
pub struct Referee {
    search: FinishSearch,
    after: Progress,
}

impl Referee {
    /// A referee for `story`.
    pub fn new(story: &Story) -> Self {
        Self { search: FinishSearch::new(story), after: Progress::start(story) }
    }

    /// Whether `choice` may be made now.
    #[inline]
    pub fn is_legal(&mut self, story: &Story, progress: &Progress, choice: Move) -> bool {
        if choice == Move::Pass && !story.structure.has_forks {
            return progress.has_open_point() && !progress.has_ended();
        }
        Self::rehearse(story, progress, choice, &mut self.after)
            && keeps_a_way(&mut self.search, story, progress, choice, &self.after)
    }

    /// Whether `choice` may be made now; if so, `after` is left as the progress with it in force.
    #[inline]
    pub fn try_move(&mut self, story: &Story, progress: &Progress, choice: Move, after: &mut Progress) -> bool {
        Self::rehearse(story, progress, choice, after) && keeps_a_way(&mut self.search, story, progress, choice, after)
    }

    /// Whether the player could reach an ending with no cause, counting denials that can be lifted as lifted.
    /// `None` if the story has so many branches that the search gave up.
    pub fn can_finish(&mut self, story: &Story, progress: &Progress) -> Option<bool> {
        self.search.run(story, progress, false)
    }

    /// The forks that the latest search for an ending went through, which is most of its cost.
    pub(crate) fn forks_searched(&self) -> usize {
        self.search.forks_searched()
    }

    /// The quick part of [`Self::try_move`]: everything but whether an ending stays within reach.
    #[inline]
    pub(crate) fn rehearse(story: &Story, progress: &Progress, choice: Move, after: &mut Progress) -> bool {
        if progress.has_ended() || choice.action().is_some_and(|action| !is_on_offer(story.action(action), progress)) {
            return false;
        }
        after.clone_from(progress);
        if let Move::Act(action) = choice {
            after.enact(story, action);
        }
        after.cause().is_some() || after.has_open_point()
    }
}

#[inline]
pub(crate) fn is_on_offer(action: &Action, progress: &Progress) -> bool {
    let applies = |&effect: &Effect| match effect {
        Effect::Hint(point, _, hint) => progress.is_open(point) && !progress.flags.has(Flag::HintGiven, hint),
        Effect::Cause(point) => progress.is_possible(point),
        Effect::Deny(point) => !progress.has_happened(point) && !progress.is_denied(point),
        Effect::Reenable(point) => progress.is_denied(point),
    };
    action.effects.iter().all(applies)
        && action.cooldown.is_none_or(|cooldown| progress.extras.cooldowns[cooldown.group] == 0)
        && action.when.holds(&|point| progress.has_happened(point))
}

/// No move may take away the player's last way to an ending. Where the search gives up, the move is not risked.
#[inline]
fn keeps_a_way(search: &mut FinishSearch, story: &Story, before: &Progress, choice: Move, after: &Progress) -> bool {
    let structure = &story.structure;
    let effects = choice.action().map_or(&[][..], |action| &story.action(action).effects);
    let blocks_a_way = |effect: &Effect| matches!(*effect, Effect::Deny(point) if structure.is_lost_by_denial(point) && !before.is_ruled_out(point));
    if effects.iter().any(blocks_a_way) {
        // The way that is left might lie on a branch that the player will not take.
        return !has_a_fork_ahead(story, before) && search.run(story, after, true) == Some(true);
    }
    if !structure.has_forks || !search.forces_a_fork(story, after) {
        return true;
    }
    let restricts = effects.iter().any(|effect| matches!(effect, Effect::Cause(_) | Effect::Deny(_)));
    match search.run(story, after, true) {
        Some(true) => true,
        // What is lost already, the manager cannot take away.
        Some(false) if search.run(story, before, false) == Some(false) => true,
        outcome => outcome.is_none() && !restricts,
    }
}

fn has_a_fork_ahead(story: &Story, progress: &Progress) -> bool {
    let mut blocks = progress.flags.blocks().iter().zip(&story.structure.pivotal.0);
    story.structure.has_one_way_doors
        || blocks.any(|(block, pivotal)| pivotal & !block[Flag::Happened] & !block[Flag::RuledOut] != 0)
}
