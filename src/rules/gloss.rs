//! Rules read aloud from their text alone, so that an editor can show them while the rest of a file is at fault.

use super::sentence::Teller;
use super::{Cast, Fault, Naming, Scope, Vocabulary};

/// The roles that managers fill, which read better after "the".
const GIVEN_ROLES: [&str; 7] = ["initiator", "responder", "other", "giver", "finisher", "speaker", "ally"];

/// What a text of the rule language is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phrase {
    /// A test of the facts.
    Condition,
    /// Changes to them.
    Changes,
    /// Wishes for changes.
    Intents,
}

impl Vocabulary {
    /// The text as a plain sentence, without its capital and full stop.
    pub fn read_aloud(&self, text: &str, phrase: Phrase, naming: Naming) -> Result<String, Fault> {
        let (mut scope, cast) = (Scope::default(), Cast::default());
        for role in super::names_in(text).filter(|name| GIVEN_ROLES.contains(name)) {
            if scope.role(role).is_none() && self.object_called(role).is_none() {
                scope.add(role, true).map_err(|message| Fault::new(0, message))?;
            }
        }
        let given = scope.roles.len();
        let (mut parts, mut changes, mut intents) = Default::default();
        self.parse(text, &mut scope, true, |parser| match phrase {
            Phrase::Condition => parser.condition().map(|whole| whole.add_conjuncts(&mut parts)),
            Phrase::Changes => parser.changes().map(|read| changes = read),
            Phrase::Intents => parser.intents().map(|read| intents = read),
        })?;
        scope.roles[..given].iter_mut().for_each(|role| role.name.insert_str(0, "the "));
        let teller = Teller { vocabulary: self, scope: &scope, cast: &cast, naming, facts: None };
        let clauses: Vec<String> = match phrase {
            Phrase::Condition => vec![teller.all(&parts)],
            Phrase::Changes => changes.iter().map(|change| teller.change(change)).collect(),
            Phrase::Intents => intents.iter().map(|intent| intent.sentence(self, &scope, &cast, naming)).collect(),
        };
        Ok(clauses.join(", and "))
    }
}
