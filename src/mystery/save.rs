//! An investigation saved by name. It holds the seed, from which the case is made again.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Case, Investigation, NamedInquiry, PlayError};
use crate::drama::Event;
use crate::saves::{Digits, LoadError, SAVE_VERSION, check_version};

/// A playthrough, in a form that any serde format can store.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: u32,
    library: String,
    seed: Digits,
    people: usize,
    /// Of what the clues state, and not of their wording.
    fingerprint: Digits,
    made: Vec<NamedInquiry>,
    put_off: Vec<NamedInquiry>,
    accused: Option<String>,
    manager: crate::drama::Save,
}

impl Case {
    fn fingerprint(&self) -> Digits {
        let clues =
            self.clues.iter().map(|clue| json!([clue.speaker.map(|who| self.id_of(who)), self.statement(clue)]));
        Digits(xxhash_rust::xxh3::xxh3_64(clues.collect::<serde_json::Value>().to_string().as_bytes()))
    }
}

impl Investigation {
    /// The playthrough so far.
    pub fn save(&self) -> Save {
        let case = &self.case;
        Save {
            version: SAVE_VERSION,
            library: case.library.name.clone(),
            seed: Digits(case.seed),
            people: case.people.len(),
            fingerprint: case.fingerprint(),
            made: self.made.iter().map(|&inquiry| case.named(inquiry)).collect(),
            put_off: self.put_off.iter().map(|&inquiry| case.named(inquiry)).collect(),
            accused: self.accused.map(|who| case.id_of(who).to_owned()),
            manager: self.manager.save(),
        }
    }

    /// Goes on from a save, and says what has changed. If an edit has made the seed give another case, that one begins.
    pub fn load(&mut self, save: &Save) -> Result<Vec<String>, PlayError> {
        check_version(save.version)?;
        let mut loaded = self.another(save.seed.0, save.people)?;
        let changes = match (loaded.case.fingerprint() == save.fingerprint, self.case.library.name == save.library) {
            (true, _) => loaded.replay(save)?,
            (false, true) => vec!["the library now makes another case from this seed, which starts afresh".to_owned()],
            (false, false) => return Err(LoadError::OtherStory(save.library.clone()).into()),
        };
        *self = loaded;
        Ok(changes)
    }

    fn replay(&mut self, save: &Save) -> Result<Vec<String>, LoadError> {
        let (case, malformed) = (self.case.clone(), |fault: &dyn ToString| LoadError::Malformed(fault.to_string()));
        let resolve = |named| case.resolve(named).map_err(|unknown| malformed(&unknown));
        let mut leads = Vec::new();
        for inquiry in save.made.iter().map(resolve) {
            let inquiry = inquiry?;
            if !self.notebook.allows(inquiry) {
                return Err(malformed(&"it has an inquiry for which there were no grounds"));
            }
            leads.extend(self.learn(inquiry));
        }
        self.put_off = save.put_off.iter().map(resolve).collect::<Result<_, _>>()?;
        self.accused = save.accused.as_ref().map(|id| case.find(id)).transpose().map_err(|fault| malformed(&fault))?;
        let changes = self.manager.load(&save.manager)?;
        let happened = self.manager.events().iter().filter_map(|event| match *event {
            Event::Happened(point) => Some(crate::Id::index(point)),
            _ => None,
        });
        if !happened.eq(leads.into_iter().chain(self.accused.map(|_| case.leads.len()))) {
            return Err(malformed(&"its inquiries and its plot points disagree"));
        }
        Ok(changes.iter().map(ToString::to_string).collect())
    }
}
