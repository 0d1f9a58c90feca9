//! The manager: it opens scenes, follows the player through them, and closes them.

use std::sync::Arc;

use super::speech::recite;
use super::{
    Adventure, ChoiceId, Cue, Decision, Episode, Feeling, Journey, OpenScene, PhaseId, Purpose, SceneId, SceneKind,
    Setup,
};
use crate::ids::{Id, UnknownName};
use crate::rules::{Cast, Changed};
use crate::text::Script;

/// Something that cannot be done now. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NarratorError {
    /// The story is over.
    #[error("the adventure has ended")]
    Ended,
    /// A scene is open.
    #[error("the scene {0:?} still waits for a choice")]
    InScene(String),
    /// No scene is open.
    #[error("no scene waits for a choice")]
    NoScene,
    /// The choice is not among those on offer.
    #[error("the choice {0:?} is not on offer now")]
    NotOffered(String),
    /// There is no chat for this character.
    #[error("{0:?} has no chat to offer now")]
    NoChat(String),
    /// What the game reported is at fault.
    #[error("{0}")]
    Report(String),
    /// A name is at fault.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
}

/// What the game should show after one call.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    /// The lines, in order.
    pub lines: Vec<Cue>,
    /// Whose affinity has changed.
    pub feelings: Vec<Feeling>,
    /// Which facts have changed.
    pub changes: Vec<Changed>,
}

/// One playthrough of an adventure. A clone shares the content.
#[derive(Clone, Debug)]
pub struct Narrator {
    pub(super) adventure: Arc<Adventure>,
    pub(super) script: Arc<Script>,
    pub(super) journey: Journey,
}

impl Narrator {
    /// At the start of the first phase.
    pub fn new(adventure: impl Into<Arc<Adventure>>, setup: Setup) -> Self {
        let adventure = adventure.into();
        Self { script: adventure.script.clone(), journey: Journey::start(&adventure, setup), adventure }
    }

    /// Starts again.
    pub fn restart(&mut self, setup: Setup) {
        self.journey = Journey::start(&self.adventure, setup);
    }

    /// The content.
    pub fn adventure(&self) -> &Arc<Adventure> {
        &self.adventure
    }

    /// The state.
    pub fn journey(&self) -> &Journey {
        &self.journey
    }

    /// The lines that led to the present moment, with no greetings: for the start, and after a load.
    pub fn look(&self) -> Vec<Cue> {
        let (adventure, journey) = (&self.adventure, &self.journey);
        let Some(open) = journey.open.last().or(journey.ending.as_ref()) else { return self.setting().collect() };
        if let Some(latest) = open.latest {
            return recite(&adventure.choice(latest).lines, Purpose::Scene, open.cast).collect();
        }
        let hint = open.hinted.into_iter().flat_map(|id| recite(&adventure.choice(id).hint, Purpose::Hint, open.cast));
        recite(&adventure.scene(open.scene).lines, Purpose::Scene, open.cast).chain(hint).collect()
    }

    /// Begins this phase's encounter, or the ending. With `now` nothing waits, and a phase that cannot be cast is skipped.
    pub fn proceed(&mut self, now: bool) -> Result<(Decision, Step), NarratorError> {
        self.check_running()?;
        if let Some(open) = self.journey.open.last() {
            return Err(self.busy_with(open));
        }
        let (decision, mut step) = (self.decide(now), Step::default());
        match decision.chosen.and_then(|chosen| Some((chosen, chosen.cast.ok()?))) {
            Some((chosen, cast)) => self.begin(chosen.scene, cast, chosen.branch, &mut step),
            None if decision.waits => _ = self.journey.waiting_since.get_or_insert(self.journey.facts.turn()),
            None => self.end_phase(&mut step),
        }
        Ok((decision, step))
    }

    /// What the player can choose now. It is empty between scenes.
    pub fn options(&self) -> impl Iterator<Item = ChoiceId> {
        let (adventure, facts) = (&*self.adventure, &self.journey.facts);
        self.journey.open.last().into_iter().flat_map(move |open| {
            let all = open.latest.map_or(&adventure.scene(open.scene).choices, |id| &adventure.choice(id).choices);
            all.iter()
                .copied()
                .filter(|&id| adventure.choice(id).when.as_ref().is_none_or(|when| when.holds(facts, &open.cast)))
        })
    }

    /// The option with this id, alone or as its whole path.
    pub fn find_option(&self, name: &str) -> Result<ChoiceId, NarratorError> {
        self.check_running()?;
        self.journey.open.last().ok_or(NarratorError::NoScene)?;
        let key = |id| self.adventure.choice(id).key.as_str();
        let found = self.options().find(|&id| key(id) == name || self.adventure.choices().name(id) == name);
        Ok(found.ok_or_else(|| UnknownName::among("option", name, self.options().map(key)))?)
    }

    /// The player takes one of the [`Self::options`].
    pub fn choose(&mut self, id: ChoiceId) -> Result<Step, NarratorError> {
        let (adventure, mut step) = (self.adventure.clone(), Step::default());
        if !self.options().any(|option| option == id) {
            return Err(NarratorError::NotOffered(adventure.choices().name(id).to_owned()));
        }
        let (mut open, choice) = (self.journey.open.pop().ok_or(NarratorError::NoScene)?, adventure.choice(id));
        // Before the deed, since a greeting shows how the speaker felt on arriving.
        self.perform(&choice.lines, Purpose::Scene, &mut open, &mut step.lines);
        self.journey.facts.advance(1);
        self.journey.enact(&choice.deed, &open.cast, &mut step);
        self.journey.open.push(OpenScene { latest: Some(id), ..open });
        self.settle(&mut step);
        Ok(step)
    }

    pub(super) fn check_running(&self) -> Result<(), NarratorError> {
        if self.journey.has_ended { Err(NarratorError::Ended) } else { Ok(()) }
    }

    pub(super) fn busy_with(&self, open: &OpenScene) -> NarratorError {
        NarratorError::InScene(self.adventure.scenes().name(open.scene).to_owned())
    }

    pub(super) fn begin(&mut self, scene: SceneId, cast: Cast, hinted: Option<ChoiceId>, step: &mut Step) {
        let mut open = OpenScene { scene, cast, hinted, latest: None, spoken: 0 };
        self.perform(&self.adventure.scene(scene).lines, Purpose::Scene, &mut open, &mut step.lines);
        if let Some(branch) = hinted {
            self.perform(&self.adventure.choice(branch).hint, Purpose::Hint, &mut open, &mut step.lines);
            self.journey.waiting_since = None;
        }
        self.journey.open.push(open);
        self.settle(step);
    }

    /// Closes each scene that has nothing left to offer, so that the player is never stuck in one.
    pub(super) fn settle(&mut self, step: &mut Step) {
        while self.options().next().is_none()
            && let Some(open) = self.journey.open.pop()
        {
            self.close(open, step);
        }
    }

    fn close(&mut self, open: OpenScene, step: &mut Step) {
        let (adventure, journey) = (&self.adventure, &mut self.journey);
        let scene = adventure.scene(open.scene);
        open.cast.members().take(scene.roles.len()).for_each(|(_, member)| _ = journey.meet(member));
        let backwards: Vec<_> = std::iter::successors(open.latest, |&id| adventure.choice(id).parent).collect();
        // Only now, so that nobody recalls a scene while it is going on.
        for &id in backwards.iter().rev() {
            journey.remember(&adventure.choice(id).deed, &open.cast, !matches!(scene.kind, SceneKind::Chat(_)));
        }
        journey.episodes.extend(open.hinted.map(|hinted| Episode { hinted, taken: backwards.last().copied() }));
        match scene.kind {
            SceneKind::Chat(_) => {}
            SceneKind::Encounter(_) => self.end_phase(step),
            SceneKind::Ending => (journey.ending, journey.has_ended, journey.waiting_since) = (Some(open), true, None),
        }
    }

    fn end_phase(&mut self, step: &mut Step) {
        let journey = &mut self.journey;
        journey.has_ended = journey.phase.is_none();
        let next = journey.phase.map(|phase| phase.index() + 1);
        journey.phase = next.filter(|&next| next < self.adventure.phases.len()).map(PhaseId::new);
        (journey.chats_in_phase, journey.waiting_since) = (0, None);
        step.lines.extend(self.setting());
    }

    fn setting(&self) -> impl Iterator<Item = Cue> {
        let lines = self.journey.phase.map(|phase| &self.adventure.phase(phase).lines);
        lines.into_iter().flat_map(|lines| recite(lines, Purpose::Setting, Cast::default()))
    }
}
