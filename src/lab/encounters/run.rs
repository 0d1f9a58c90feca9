//! One playthrough by a simulated player.

use super::player::Player;
use crate::encounters::{Candidate, Casting, ChoiceId, Episode, Narrator, SceneId};
use crate::random::pick;

/// The chats that a player has in a phase with no limit, and the most that it has while the story waits.
const USUAL_CHATS: u32 = 3;
const MOST_CHATS: u32 = 10;

/// What a playthrough leaves for the summary.
#[derive(Default)]
pub(super) struct Run {
    pub episodes: Vec<Episode>,
    pub ending: Option<SceneId>,
    pub choices: Vec<ChoiceId>,
    /// Those that could not be cast when they would have been chosen, each once.
    pub passed_over: Vec<Candidate>,
    pub roles: Roles,
    /// The mean likeness to the hidden style of the branches taken, and of those hinted at.
    pub fit: f64,
    pub hinted_fit: f64,
    /// The likeness of the model to the hidden style, at the end.
    pub model_fit: f64,
}

/// Counts of roles that characters were cast in.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Roles {
    /// All of them.
    pub cast: usize,
    /// Those that went to someone who had met the player.
    pub recurring: usize,
    /// Those with a condition on affinity.
    pub with_affinity: usize,
    /// Those whose condition on affinity did not hold.
    pub against_affinity: usize,
}

impl std::ops::Add for Roles {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        Self {
            cast: self.cast + more.cast,
            recurring: self.recurring + more.recurring,
            with_affinity: self.with_affinity + more.with_affinity,
            against_affinity: self.against_affinity + more.against_affinity,
        }
    }
}

impl Run {
    pub fn play(mut narrator: Narrator, mut player: Player) -> Self {
        let mut run = Self::default();
        while !narrator.journey().has_ended {
            for _ in 0..narrator.chats_left().unwrap_or(USUAL_CHATS).min(MOST_CHATS) {
                if !run.chat(&mut narrator, &mut player) {
                    break;
                }
            }
            let mut patience = USUAL_CHATS;
            while run.proceed(&mut narrator, patience == 0) {
                patience = if run.chat(&mut narrator, &mut player) { patience - 1 } else { 0 };
            }
            run.finish_scene(&mut narrator, &mut player);
        }
        let (adventure, journey) = (narrator.adventure(), narrator.journey());
        let mean_fit = |branch: fn(&Episode) -> Option<ChoiceId>| {
            let fits =
                journey.episodes.iter().filter_map(branch).map(|id| player.style.likeness(&adventure.choice(id).suits));
            fits.fold(0.0, |sum, fit| sum + fit) / journey.episodes.len().max(1) as f64
        };
        Self {
            fit: mean_fit(|episode| episode.taken),
            hinted_fit: mean_fit(|episode| Some(episode.hinted)),
            model_fit: player.style.likeness(&journey.player),
            episodes: journey.episodes.clone(),
            ending: journey.ending.map(|ending| ending.scene),
            ..run
        }
    }

    /// The branches that were hinted at.
    pub fn story(&self) -> impl Iterator<Item = ChoiceId> {
        self.episodes.iter().map(|episode| episode.hinted)
    }

    /// Says whether there was anyone to talk to.
    fn chat(&mut self, narrator: &mut Narrator, player: &mut Player) -> bool {
        let has_talked =
            pick(&narrator.partners(), &mut player.random).is_some_and(|partner| narrator.talk(partner).is_ok());
        self.finish_scene(narrator, player);
        has_talked
    }

    fn finish_scene(&mut self, narrator: &mut Narrator, player: &mut Player) {
        while let Some(choice) = player.choose(narrator).filter(|&choice| narrator.choose(choice).is_ok()) {
            self.choices.push(choice);
        }
    }

    /// Says whether the story waits.
    fn proceed(&mut self, narrator: &mut Narrator, now: bool) -> bool {
        // The cast is judged before the scene begins, since an ending changes who has been met as it closes.
        let decision = narrator.decide(now);
        if let Some((scene, cast)) = decision.chosen.and_then(|chosen| Some((chosen.scene, chosen.cast.ok()?))) {
            let (scene, journey) = (narrator.adventure().scene(scene), narrator.journey());
            let is_character = |&(_, object): &_| journey.is_character(object);
            let players = || cast.members().take(scene.roles.len()).filter(is_character);
            let tested = scene.demands.affinity_roles;
            let failing = scene.demands.under(Casting::Consistent).failing_roles(&journey.facts, &cast);
            let roles = Roles {
                cast: players().count(),
                recurring: players().filter(|&(_, character)| journey.has_met(character)).count(),
                with_affinity: tested.count_ones() as usize,
                against_affinity: (tested & failing).count_ones() as usize,
            };
            self.roles = self.roles + roles;
        }
        // An ending that is passed over is only one that the player has not earned.
        for candidate in decision.passed_over.into_iter().filter(|candidate| candidate.branch.is_some()) {
            if self.passed_over.iter().all(|known| (known.scene, known.cast) != (candidate.scene, candidate.cast)) {
                self.passed_over.push(candidate);
            }
        }
        narrator.proceed(now).is_ok() && decision.waits
    }
}
