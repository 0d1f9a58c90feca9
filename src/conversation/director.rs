//! A conversation and a drama manager in one playthrough.
//!
//! A plot point is the event of the same name. The manager's actions work on the lines that have that event: a hint
//! draws attention to their topics, a cause has a character say one, and a denial keeps them off offer.

use std::time::Duration;
use std::vec::Drain;

use super::{Conversation, Happening, LineId, Save, Scene, What};
use crate::drama::{Effect, Manager, ManagerError, PointId};
use crate::ids::Id;
use crate::random::mix;
use crate::saves::LoadError;

/// A hint takes this much off a line's rank for each factor of e in its strength.
const PULL: f64 = 3.0;

/// Runs a conversation, with a drama manager if its scene has a story for one.
#[derive(Clone)]
pub struct Director {
    conversation: Conversation,
    manager: Option<Manager>,
}

impl Director {
    /// With the default manager for the scene's story, whose preparation can take seconds.
    pub fn new(conversation: Conversation) -> Self {
        let manager = conversation.scene().story().map(|story| Manager::new(story.clone()));
        Self::with(conversation, manager).expect("the manager was made for this story")
    }

    /// With a manager of the game's choice, which must be for [`Scene::story`]; or with none. Both start afresh.
    pub fn with(conversation: Conversation, manager: Option<Manager>) -> Result<Self, ManagerError> {
        let story = conversation.scene().story().map(|story| story.fingerprint());
        if let Some(manager) = manager.as_ref().filter(|manager| Some(manager.story().fingerprint()) != story) {
            return Err(ManagerError::WrongStory(manager.strategy().name()));
        }
        let mut director = Self { conversation, manager };
        director.reset(Some(director.conversation.seed()));
        Ok(director)
    }

    /// The conversation.
    pub fn conversation(&self) -> &Conversation {
        &self.conversation
    }

    /// The conversation, for the player's lines and the game's changes. Tick, save and load through the director.
    pub fn conversation_mut(&mut self) -> &mut Conversation {
        &mut self.conversation
    }

    /// The drama manager.
    pub fn manager(&self) -> Option<&Manager> {
        self.manager.as_ref()
    }

    /// Starts a new playthrough with this seed, or else the next.
    pub fn reset(&mut self, seed: Option<u64>) {
        let seed = seed.unwrap_or_else(|| mix(self.conversation.seed()));
        self.conversation.restart(seed);
        if let Some(manager) = &mut self.manager {
            manager.restart(seed);
            direct(manager, &mut self.conversation);
        }
    }

    /// Like [`Conversation::tick`]. The manager decides at the moment of each plot point, within its own budget.
    pub fn tick(&mut self, time: Duration) -> Drain<'_, Happening> {
        let Some(manager) = &mut self.manager else { return self.conversation.tick(time) };
        let mut seen = self.conversation.happenings.len();
        self.conversation.run(time, |conversation| {
            for index in seen..conversation.happenings.len() {
                respond(manager, conversation, conversation.happenings[index].what);
            }
            seen = conversation.happenings.len();
        });
        self.conversation.happenings.drain(..)
    }

    /// Both playthroughs in one save.
    pub fn save(&self) -> Save {
        let mut save = self.conversation.save();
        save.drama = self.manager.as_ref().map(Manager::save);
        save
    }

    /// See [`Conversation::load`].
    pub fn load(&mut self, save: &Save) -> Result<Vec<String>, LoadError> {
        let mut loaded = self.clone();
        let mut changes = loaded.conversation.load(save)?;
        if let Self { conversation, manager: Some(manager) } = &mut loaded {
            if let Some(save) = &save.drama {
                changes.extend(manager.load(save)?.iter().map(ToString::to_string));
            } else {
                manager.restart(conversation.seed());
                let scene = conversation.scene();
                let told = conversation.said().iter().filter_map(|&line| scene.point_of(scene.line(line).event?));
                told.for_each(|point| _ = manager.report(point));
                changes.push("the save has no drama manager, which takes up from the lines said".to_owned());
            }
            steer(manager, conversation);
        }
        *self = loaded;
        Ok(changes)
    }
}

fn respond(manager: &mut Manager, conversation: &mut Conversation, what: What) {
    match what {
        What::Event(event) => {
            let point = conversation.scene().point_of(event);
            let Some(point) = point.filter(|&point| !manager.progress().has_happened(point)) else { return };
            manager.report(point);
            conversation.tell(What::PlotPoint(point));
            direct(manager, conversation);
        }
        // The talk may be waiting for a denial to be lifted.
        What::TalkedOut => direct(manager, conversation),
        _ => {}
    }
}

/// Makes the manager's move, if one is due.
fn direct(manager: &mut Manager, conversation: &mut Conversation) {
    let (scene, story) = (conversation.scene().clone(), manager.story().clone());
    let mut choice = None;
    if manager.may_act() && conversation.ending().is_none() {
        let is_futile = |effect: &Effect| match *effect {
            Effect::Hint(point, ..) => !scene.lines_of(point).any(|line| conversation.lies_ahead(line)),
            Effect::Cause(point) => cue_for(point, conversation).is_none(),
            Effect::Deny(_) | Effect::Reenable(_) => false,
        };
        manager.set_unavailable(story.actions().ids().filter(|&id| story.action(id).effects.iter().any(is_futile)));
        choice = manager.decide();
    }
    steer(manager, conversation);
    let Some(action) = choice else { return };
    conversation.tell(What::Move(action));
    for effect in &story.action(action).effects {
        if matches!(*effect, Effect::Hint(_, strength, _) if strength > 1.0) {
            for line in scene.lines_of(effect.point()) {
                conversation.draw_attention(scene.line(line).topic, None);
            }
        }
    }
    conversation.stir();
}

/// Brings the conversation's steering into line with what the manager has in force.
fn steer(manager: &Manager, conversation: &mut Conversation) {
    let (scene, story, progress) = (conversation.scene().clone(), manager.story(), manager.progress());
    let Some((_, events)) = &scene.drama else { return };
    conversation.steering.pull.fill(0.0);
    for (point, event) in story.points().ids().zip(events) {
        let is_awaited = !progress.has_happened(point);
        conversation.steering.denied.set(event.index(), is_awaited && progress.is_denied(point));
        let pull = if is_awaited { PULL * libm::log(progress.hint_strength(story, point)) } else { 0.0 };
        for line in scene.lines_of(point) {
            let of_topic = &mut conversation.steering.pull[scene.line(line).topic.index()];
            *of_topic = if pull.abs() > of_topic.abs() { pull } else { *of_topic };
        }
    }
    conversation.steering.cue = progress.cause().and_then(|point| cue_for(point, conversation));
}

/// A line that a character could come out with to bring `point` about.
fn cue_for(point: PointId, conversation: &Conversation) -> Option<LineId> {
    let scene = conversation.scene();
    scene.lines_of(point).find(|&id| {
        let line = scene.line(id);
        let stands_alone = line.answers.is_empty() && !line.is_protest();
        stands_alone
            && conversation.player() != Some(line.actor)
            && conversation.lies_ahead(id)
            && conversation.is_free(id)
    })
}

impl Scene {
    fn point_of(&self, event: super::EventId) -> Option<PointId> {
        self.drama.as_ref()?.1.iter().position(|&of_point| of_point == event).map(PointId::new)
    }

    /// The lines whose event is this plot point of [`Self::story`].
    pub fn lines_of(&self, point: PointId) -> impl Iterator<Item = LineId> {
        self.drama.iter().flat_map(move |(_, events)| &self.index.raisers[events[point.index()].index()]).copied()
    }
}
