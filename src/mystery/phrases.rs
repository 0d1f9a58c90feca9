//! The lines that every library supplies under `lines`, and the roles that each may speak of.

use crate::content::{Node, Parts};
use crate::ids::UnknownName;
use crate::rules::{Kinds, Scope, Vocabulary};
use crate::text::{LineId, Script};

macro_rules! phrases {
    ($($phrase:ident $id:literal [$($role:ident)*],)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Phrase { $($phrase),* }

        const PHRASES: &[(&str, &[&str])] = &[$(($id, &[$(stringify!($role)),*])),*];
    };
}

phrases! {
    Intro "intro" [victim place],
    Rules "rules" [],
    And "and" [],
    FullName "full_name" [who],
    Murder "murder" [who victim place hour means],
    Wound "wound" [victim means],
    DeadBy "dead_by" [victim hour],
    AliveUntil "alive_until" [victim hour],
    Trace "trace" [mark],
    HasMark "has_mark" [who mark],
    LacksMark "lacks_mark" [who mark],
    Access "access" [people means],
    Alone "alone" [hour place],
    InCompany "in_company" [people hour place],
    Really "really" [hour place],
    Glimpse "glimpse" [who hour place],
    Unvisited "unvisited" [hour place],
    Admitted "admitted" [who],
    Witnessed "witnessed" [who],
    Heard "heard" [who other],
    Written "written" [victim place],
    Again "again" [who],
    Insists "insists" [who],
    Nothing "nothing" [place],
    NoConflict "no_conflict" [],
    Hint "hint" [],
    Comes "comes" [who],
    PutOff "put_off" [who],
    Delayed "delayed" [],
    Free "free" [],
    ToExamine "to_examine" [],
    ToTrace "to_trace" [],
    ToSearch "to_search" [place],
    ToObserve "to_observe" [who],
    ToAccount "to_account" [who],
    ToAsk "to_ask" [who other],
    ToPress "to_press" [who],
    ToVerify "to_verify" [who],
    ClearedByMark "cleared_by_mark" [who],
    ClearedByAccess "cleared_by_access" [who means],
    ClearedByAlibi "cleared_by_alibi" [who],
    Remains "remains" [who],
    Proved "proved" [who],
    Guessed "guessed" [who],
    Wrong "wrong" [who],
}

/// A role's name settles what fills it.
pub(super) fn scope(roles: &[&str]) -> Scope {
    let kinds = |role| match role {
        "place" | "hour" => Kinds::TOPIC,
        "means" => Kinds::ITEM,
        "mark" => Kinds::KNOWLEDGE,
        _ => Kinds::CHARACTER,
    };
    Scope::of(&roles.iter().map(|&role| (role, kinds(role))).collect::<Vec<_>>())
}

/// One line for each [`Phrase`], in order.
pub(super) fn read(parts: &Parts, script: &mut Script, vocabulary: &Vocabulary) -> Option<Vec<LineId>> {
    let mut lines = vec![None; PHRASES.len()];
    for (key, text) in parts.each("lines").flat_map(Node::entries) {
        let Some(id) = key.text() else { continue };
        match PHRASES.iter().position(|(known, _)| *known == id) {
            Some(index) => {
                let line = script.read_line(&format!("lines.{id}"), text, &scope(PHRASES[index].1), vocabulary);
                lines[index] = Some(line);
            }
            None => key.error(UnknownName::among("line", &id, PHRASES.iter().map(|(known, _)| *known))),
        }
    }
    let missing: Vec<_> = PHRASES.iter().zip(&lines).filter(|(_, line)| line.is_none()).map(|(row, _)| row.0).collect();
    if !missing.is_empty() {
        let table = parts.each("lines").next().unwrap_or(parts.root());
        table.error(format_args!("\"lines\" lacks {}", missing.join(", ")));
    }
    lines.into_iter().map(Option::flatten).collect()
}
