//! A frame's work.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use serde_json::json;
use storyhelm::session::MediatedStory;

use crate::{Decided, FrameBudget, Reply, Storyhelm, Tell};

#[derive(Default)]
pub(crate) struct Underway {
    unanswered: VecDeque<Tell>,
    /// Whether the first of those has been put to the session, which is still thinking about it.
    is_pending: bool,
    /// The turn being thought about, and the frames that it has had.
    thinking: (u32, u32),
}

pub(crate) fn answer(
    storyhelm: Option<ResMut<Storyhelm>>,
    budget: Res<FrameBudget>,
    mut told: MessageReader<Tell>,
    mut replies: MessageWriter<Reply>,
) {
    let Some(mut storyhelm) = storyhelm else {
        let refuse = |to| Reply { to, fields: json!({ "ok": false, "error": "there is no Storyhelm resource" }) };
        replies.write_batch(told.read().cloned().map(refuse));
        return;
    };
    let Storyhelm { session, underway } = &mut *storyhelm;
    underway.unanswered.extend(told.read().cloned());
    while let Some(to) = underway.unanswered.pop_front() {
        session.served::<MediatedStory>().into_iter().for_each(|story| story.budget = budget.each_frame);
        let request = if underway.is_pending { json!({ "op": "think" }) } else { to.request() };
        let fields = session.request(request.to_string().as_bytes());
        underway.is_pending = fields["pending"] == true;
        if underway.is_pending {
            return underway.unanswered.push_front(to);
        }
        replies.write(Reply { to, fields });
    }
}

pub(crate) fn think(mut storyhelm: ResMut<Storyhelm>, budget: Res<FrameBudget>, mut decided: MessageWriter<Decided>) {
    let Storyhelm { session, underway } = &mut *storyhelm;
    let (turn, frames) = std::mem::take(&mut underway.thinking);
    let Some(manager) = session.manager().ok().filter(|manager| manager.may_act()) else { return };
    let frames = if turn == manager.progress().turns() { frames + 1 } else { 1 };
    if !manager.think(budget.each_frame).settled && frames < budget.most_frames {
        underway.thinking = (manager.progress().turns(), frames);
        return;
    }
    let action = manager.commit().map(|action| manager.story().actions().name(action).to_owned());
    // A pass that leaves the turn open is only waiting, and would be told every frame.
    if action.is_some() || !manager.may_act() {
        decided.write(Decided { action });
    }
}
