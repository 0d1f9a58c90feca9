//! A turn: the player's move, and what the other character does in return.

use super::{GameError, GameMaster, Occurrence, What};
use crate::rules::{Kinds, ObjectId};
use crate::social::{Happening, INITIATOR, Offer};

impl GameMaster {
    /// The player makes a move from the menu, with any cast that is on offer.
    pub fn perform(&mut self, offer: &Offer) -> Result<Vec<Occurrence>, GameError> {
        let (world, player) = (&self.game.world, self.game.player);
        let offer = self.social.offers(offer.id, &offer.cast)?[0];
        let responder = world.social_move(offer.id).responder_in(&offer.cast).unwrap_or(player);
        self.check_partner(responder)?;
        if offer.cast.get(INITIATOR) != Some(player) || self.menu(responder).iter().all(|listed| listed.id != offer.id)
        {
            return Err(GameError::NotInMenu(world.moves().name(offer.id).to_owned()));
        }
        Ok(self.take_turn(responder, Some(&offer)))
    }

    /// The player lets the other character speak first.
    pub fn listen(&mut self, partner: ObjectId) -> Result<Vec<Occurrence>, GameError> {
        self.check_partner(partner).map(|()| self.take_turn(partner, None))
    }

    fn check_partner(&self, partner: ObjectId) -> Result<(), GameError> {
        self.check_ready()?;
        if partner == self.game.player || self.is_at_hand(partner, self.state.room) {
            Ok(())
        } else {
            Err(GameError::NotAtHand(self.social.name(partner)))
        }
    }

    /// For a move that was just taken from the menu.
    pub(crate) fn take_turn(&mut self, partner: ObjectId, offer: Option<&Offer>) -> Vec<Occurrence> {
        let mut occurrences = Vec::new();
        let speaker = Some(partner).filter(|&partner| {
            partner != self.game.player && self.game.world.vocabulary().kind_of(partner) == Kinds::CHARACTER
        });
        offer.into_iter().for_each(|offer| self.make_move(offer, speaker, &mut occurrences));
        if let Some(speaker) = speaker.filter(|_| self.state.ending.is_none())
            && !self.finish_quest(speaker, &mut occurrences)
            && !self.offer_quest(speaker, &mut occurrences)
            && let Some(best) = self.social.situation.ranking(speaker, self.game.player).first()
        {
            self.make_move(best, Some(speaker), &mut occurrences);
        }
        occurrences
    }

    /// `speaker` is the character whom the player is with, who may reveal something.
    fn make_move(&mut self, offer: &Offer, speaker: Option<ObjectId>, occurrences: &mut Vec<Occurrence>) {
        let (Some(resolution), Some(by)) = (self.social.situation.resolve(offer), offer.cast.get(INITIATOR)) else {
            return;
        };
        let revelation =
            speaker.and_then(|speaker| self.revelation(&self.game.world.effect(resolution.effect).dialogue, speaker));
        let mut exchange = (!self.is_silent).then(|| {
            let mut untold = revelation;
            let mut fill =
                |mood| untold.take_if(|told| told.mood == mood).map(|told| self.telling(told)).unwrap_or_default();
            Box::new(self.social.rehearse(offer, &resolution, &mut fill))
        });
        let lines = exchange.as_mut().map(|exchange| std::mem::take(&mut exchange.lines)).unwrap_or_default();
        let occurrence = Occurrence { lines, ..What::Move { effect: resolution.effect, by, exchange }.into() };
        occurrences.push(
            self.witnessed(occurrence, |master, told| {
                master.social.enact(&resolution, &mut |happening| told(happening))
            }),
        );
        self.state.moves_since_revelation += 1;
        match revelation {
            Some(revelation) => self.reveal(revelation, occurrences),
            None => self.take_stock(occurrences),
        }
    }

    /// The occurrence, with the changes that `act` makes.
    pub(super) fn witnessed(
        &mut self,
        mut occurrence: Occurrence,
        act: impl FnOnce(&mut Self, &mut dyn FnMut(Happening)),
    ) -> Occurrence {
        let (mut happenings, is_told) = (Vec::new(), !self.is_silent);
        act(self, &mut |happening| happenings.extend(is_told.then_some(happening)));
        occurrence.changes = self.social.tell(&happenings, &mut occurrence.lines);
        occurrence
    }
}
