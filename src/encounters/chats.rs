//! Chit-chat: the scenes that the player starts, with characters who have no role for now.

use std::collections::BTreeSet;

use super::{Narrator, NarratorError, SceneId, SceneKind, Step};
use crate::rules::{Cast, Kinds, ObjectId};

impl Narrator {
    /// Everyone whom the player can talk to now.
    pub fn partners(&self) -> Vec<ObjectId> {
        let mut partners = BTreeSet::new();
        for &chat in self.chats() {
            let mut ask = |character| {
                if !partners.contains(&character) && self.cast_chat(chat, character).is_some() {
                    partners.insert(character);
                }
            };
            match self.adventure.scene(chat).kind {
                SceneKind::Chat(Some(character)) => ask(character),
                _ => self.adventure.vocabulary().objects_of(Kinds::CHARACTER).for_each(ask),
            }
        }
        partners.into_iter().collect()
    }

    /// How many more chats this phase has time for, if it has a limit. While the story waits, it has none.
    pub fn chats_left(&self) -> Option<u32> {
        let most =
            self.adventure.phase(self.journey.phase?).most_chats.filter(|_| self.journey.waiting_since.is_none());
        most.map(|most| most.saturating_sub(self.journey.chats_in_phase))
    }

    /// Opens the first chat that fits this character, and that the two have not had.
    pub fn talk(&mut self, character: ObjectId) -> Result<Step, NarratorError> {
        self.check_running()?;
        if let Some(open) = self.journey.open.last().filter(|open| open.hinted.is_none()) {
            return Err(self.busy_with(open));
        }
        let found = self.chats().iter().find_map(|&chat| Some((chat, self.cast_chat(chat, character)?)));
        let (chat, cast) =
            found.ok_or_else(|| NarratorError::NoChat(self.adventure.objects().name(character).to_owned()))?;
        self.journey.chats_had.insert((chat, character));
        self.journey.chats_in_phase = self.journey.chats_in_phase.saturating_add(1);
        let mut step = Step::default();
        self.begin(chat, cast, None, &mut step);
        Ok(step)
    }

    fn chats(&self) -> &[SceneId] {
        let is_free = self.journey.open.iter().all(|open| open.hinted.is_some()) && self.chats_left() != Some(0);
        self.journey.phase.filter(|_| is_free).map_or(&[], |phase| &self.adventure.phase(phase).chats)
    }

    fn cast_chat(&self, chat: SceneId, character: ObjectId) -> Option<Cast> {
        let (scene, journey) = (self.adventure.scene(chat), &self.journey);
        let is_free = [SceneKind::Chat(None), SceneKind::Chat(Some(character))].contains(&scene.kind)
            && journey.is_character(character)
            && !journey.chats_had.contains(&(chat, character))
            && journey.open.iter().all(|open| open.cast.members().all(|(_, busy)| busy != character));
        is_free.then(|| scene.demands.consistent.first_cast(&journey.facts, &Cast::of([character])))?
    }
}
