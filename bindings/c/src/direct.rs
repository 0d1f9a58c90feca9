//! A drama manager's per-frame calls, without JSON.

use std::ffi::c_char;

use storyhelm::drama::ActionId;
use storyhelm::{Budget, Id};

use crate::boundary::{StoryhelmStatus, text};
use crate::session::{StoryhelmSession, answer, with};

/// The list of a story's plot points.
pub const STORYHELM_PLOT_POINTS: u32 = 0;
/// The list of its actions.
pub const STORYHELM_ACTIONS: u32 = 1;
/// The list of its rooms.
pub const STORYHELM_ROOMS: u32 = 2;
/// In place of an action's number: the manager leaves the player be.
pub const STORYHELM_PASS: u32 = 0xFFFF_FFFF;

/// The number of the thing called `name` in one of the lists. Numbers count from 0, and hold until a reload.
/// This function and those below it are for a drama manager's story, and refuse other content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_number(
    session: *mut StoryhelmSession,
    list: u32,
    name: *const c_char,
    number: *mut u32,
) -> StoryhelmStatus {
    unsafe { answer(session, number, "number", |held| Ok(held.session.number(list.try_into()?, text(name, "name")?)?)) }
}

/// The name of the thing with this number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_name(
    session: *mut StoryhelmSession,
    list: u32,
    number: u32,
    name: *mut *const c_char,
) -> StoryhelmStatus {
    unsafe {
        answer(session, name, "name", |held| {
            let name = held.session.name(list.try_into()?, number)?.to_owned();
            Ok(held.give_out(name))
        })
    }
}

/// Starts a new playthrough with this seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_restart(session: *mut StoryhelmSession, seed: u64) -> StoryhelmStatus {
    unsafe { with(session, |held| Ok(held.session.manager().map(|manager| manager.restart(seed))?)) }
}

/// Reports a plot point, which ends the turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_report(
    session: *mut StoryhelmSession,
    plot_point: u32,
    ended: *mut bool,
) -> StoryhelmStatus {
    unsafe { answer(session, ended, "ended", |held| Ok(held.session.report(plot_point)?)) }
}

/// Reports the room that the player has gone to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_moved(session: *mut StoryhelmSession, room: u32) -> StoryhelmStatus {
    unsafe { with(session, |held| Ok(held.session.moved(room)?)) }
}

/// Whether a decision is due.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_may_act(session: *mut StoryhelmSession, due: *mut bool) -> StoryhelmStatus {
    unsafe { answer(session, due, "due", |held| Ok(held.session.manager()?.may_act())) }
}

/// Thinks for this long, going on from the last call, and puts nothing in force.
/// `*settled` says that more thought would change nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_think_us(
    session: *mut StoryhelmSession,
    microseconds: u64,
    settled: *mut bool,
) -> StoryhelmStatus {
    unsafe { think(session, Budget::micros(microseconds), settled) }
}

/// Like `storyhelm_think_us`, for this many positions. Unlike a time, it replays exactly.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_think_work(
    session: *mut StoryhelmSession,
    positions: u64,
    settled: *mut bool,
) -> StoryhelmStatus {
    unsafe { think(session, Budget::Work(positions), settled) }
}

#[inline]
unsafe fn think(session: *mut StoryhelmSession, budget: Budget, settled: *mut bool) -> StoryhelmStatus {
    unsafe { answer(session, settled, "settled", |held| Ok(held.session.manager()?.think(budget).settled)) }
}

/// Puts the best move so far in force. `*action` is its number, or `STORYHELM_PASS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_commit(session: *mut StoryhelmSession, action: *mut u32) -> StoryhelmStatus {
    unsafe { answer(session, action, "action", |held| Ok(numbered(held.session.manager()?.commit()))) }
}

/// Thinks within the session's own budget, and commits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_decide(session: *mut StoryhelmSession, action: *mut u32) -> StoryhelmStatus {
    unsafe { answer(session, action, "action", |held| Ok(numbered(held.session.manager()?.decide()))) }
}

fn numbered(action: Option<ActionId>) -> u32 {
    action.map_or(STORYHELM_PASS, |action| action.index() as u32)
}
