//! CiF's dialogue and its markup.

use std::sync::LazyLock;

use regex_lite::Regex;
use roxmltree::Node;

use super::predicates::Roles;
use super::{Translation, attribute, elements};
use crate::import::ron_text::quoted;
use crate::text::escaped;

pub(super) const MOODS: [&str; 4] = ["hate", "neutral", "like", "love"];
const PARTIES: [&str; 3] = ["initiator", "responder", "other"];

static TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%(\w+)(?:\(((?:[^()]|\([^()]*\))*)\))?%").expect("the pattern is valid"));

impl Translation<'_> {
    /// The entries of a dialogue.
    pub fn dialogue(&mut self, instantiation: Option<Node>, roles: Roles) -> Vec<String> {
        let mut beats = Vec::new();
        for line in instantiation.into_iter().flat_map(|node| elements(node, "LineOfDialogue")) {
            let mut parties = [0, 1, 2];
            parties.sort_by_key(|&party| PARTIES[party] != attribute(line, "primarySpeaker"));
            for party in parties {
                let text = line.attribute(&*format!("{}Line", PARTIES[party])).unwrap_or("").trim();
                let slot = MOODS.iter().find(|mood| {
                    text.starts_with(['$', '%']) && text.trim_matches(['$', '%']).eq_ignore_ascii_case(mood)
                });
                match (slot, roles.0[party].0) {
                    (Some(mood), _) => {
                        if text.contains('%') {
                            self.warn(line, format!("{text} is taken for the slot ${mood}$"));
                        }
                        beats.push(format!("Slot({})", quoted(mood)));
                    }
                    _ if text.is_empty() => {}
                    (None, "anyone") => beats.push(quoted(&self.markup(text, 0, roles, line))),
                    (None, speaker) => {
                        beats.push(format!("({}, {})", quoted(speaker), quoted(&self.markup(text, party, roles, line))))
                    }
                }
            }
        }
        beats
    }

    /// `speaker` is the number of the party whose own phrases are used.
    pub fn markup(&mut self, text: &str, speaker: usize, roles: Roles, place: Node) -> String {
        let (mut written, mut done) = (String::new(), 0);
        let plain = |this: &mut Self, written: &mut String, text: &str| {
            if text.split('%').skip(1).any(|after| after.starts_with(char::is_alphabetic)) {
                this.warn(
                    place,
                    format!(
                        "broken markup is kept as plain text: {:?}",
                        text.trim().chars().take(60).collect::<String>()
                    ),
                );
            }
            written.push_str(&escaped(text));
        };
        for found in TAG.captures_iter(text) {
            let (whole, name) = (found.get(0).map_or(0..0, |whole| whole.range()), found[1].to_lowercase());
            let role = |letter: &str| {
                PARTIES
                    .iter()
                    .position(|party| party[..1] == *letter || *party == letter)
                    .map(|party| roles.0[party].0)
                    .filter(|role| *role != "anyone")
            };
            let arguments: Vec<_> =
                found.get(2).into_iter().flat_map(|list| list.as_str().split(',')).map(str::trim).collect();
            let mut inner = |text: &&str| self.markup(text, speaker, roles, place);
            let tag = match (&*name, &arguments[..]) {
                ("random", [only]) => Some(inner(only)),
                ("random", [_, _, ..]) => {
                    Some(format!("{{{}}}", arguments.iter().map(inner).collect::<Vec<_>>().join("|")))
                }
                ("gender", [who, male, female @ ..]) if !female.is_empty() => role(&who.to_lowercase())
                    .map(|who| format!("{{{who}? he: {}|{}}}", inner(male), inner(&&*female.join(", ")))),
                (_, []) if self.locutions.contains_key(&name) => Some(format!("{{{}.{name}}}", roles.0[speaker].0)),
                (_, []) => role(&name)
                    .map(|who| format!("{{{who}}}"))
                    .or_else(|| Some(format!("{{{}}}'s", role(name.strip_suffix('p')?)?))),
                _ => None,
            };
            if let Some(tag) = tag {
                plain(self, &mut written, &text[done..whole.start]);
                written.push_str(&tag);
                done = whole.end;
            }
        }
        plain(self, &mut written, &text[done..]);
        written
    }
}
