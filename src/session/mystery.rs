//! What a game can ask of a murder mystery.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::{OpenError, Opener, Refusal, Service};
use crate::mystery::{Case, Direction, Happening, Inquiry, Investigation, Library, NamedInquiry, PlayError};
use crate::random::mix;

/// Requests without arguments have braces, because only then does serde refuse an unknown field.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Reset { seed: Option<u64>, people: Option<usize> },
    Case {},
    Options {},
    Notebook {},
    Deduce {},
    Confront { clues: [usize; 2] },
    Accuse { who: String },
    Solution {},
    Score {},
    Explain {},
    Save {},
    Load { save: Value },
    // These are read again as inquiries, and are here so that an unknown `op` is answered with every known one.
    Examine(IgnoredAny),
    Trace(IgnoredAny),
    Search(IgnoredAny),
    Observe(IgnoredAny),
    Account(IgnoredAny),
    Ask(IgnoredAny),
    Press(IgnoredAny),
    Verify(IgnoredAny),
}

impl Opener<'_> {
    /// How the options would have a mystery directed.
    pub fn direction(&self) -> Result<Direction, OpenError> {
        if self.options.alters_story() || self.options.player.is_some() || self.options.policy.is_some() {
            let message = "each case is a new story, so weights, variety, a player model and a policy cannot be set";
            return Err(OpenError::Options(message.to_owned()));
        }
        Ok(Direction { strategy: self.options.strategy, budget: self.options.budget()? })
    }

    /// The file as a library of mysteries, with the case of the options' seed begun.
    pub fn investigation(&mut self, people: Option<usize>) -> Result<Investigation, OpenError> {
        let (direction, library) = (self.direction()?, self.accept(Library::load(self.path, self.sources)?));
        let case = Case::generate(&library, self.options.seed, people.unwrap_or(library.people()));
        let begun = case.map_err(PlayError::from).and_then(|case| Investigation::new(case, direction));
        begun.map_err(|error| OpenError::Options(error.to_string()))
    }
}

impl Service for Investigation {
    fn answer(&mut self, request: super::Request) -> Result<Value, Refusal> {
        let case = self.case().clone();
        let happenings = match request.parse()? {
            Request::Reset { seed, people } => {
                // Kept small, so that a seed which a reply shows can be sent back from JavaScript.
                *self = self.another(seed.unwrap_or(mix(case.seed) >> 32), people.unwrap_or(case.people.len()))?;
                return Ok(briefing(self.case()));
            }
            Request::Case {} => return Ok(briefing(&case)),
            Request::Options {} => {
                let options: Value = self.options().into_iter().map(|inquiry| offer(&case, inquiry)).collect();
                return Ok(json!({ "options": options }));
            }
            Request::Notebook {} => {
                let clues: Value = (1..=self.notebook().entries().len()).map(|number| clue(self, number)).collect();
                return Ok(json!({ "clues": clues }));
            }
            Request::Deduce {} => return Ok(deductions(self)),
            Request::Accuse { who } => {
                let is_proved = self.notebook().proved().is_some();
                let is_right = self.accuse(case.find(&who)?)?;
                let reasoning = case.reasoning().into_iter().map(|(conclusion, clues)| {
                    let clues: Value = clues.iter().map(|&clue| case.describe(&case.clues[clue])).collect();
                    json!({ "text": conclusion.text, "clues": clues })
                });
                return Ok(json!({
                    "correct": is_right,
                    "proved": is_right && is_proved,
                    "culprit": case.id_of(case.culprit),
                    "text": self.verdict().map(|verdict| verdict.text),
                    "reasoning": reasoning.collect::<Value>(),
                }));
            }
            Request::Solution {} if self.accused().is_none() => return Err("nobody has been accused yet".into()),
            Request::Solution {} => return Ok(json!({ "chronicle": case.chronicle(), "prose": case.prose() })),
            Request::Score {} => return Ok(json!(self.manager().score())),
            Request::Explain {} => return Ok(json!({ "moves": self.manager().explain() })),
            Request::Save {} => return Ok(json!({ "save": self.save() })),
            Request::Load { save } => return Ok(json!({ "changes": self.load(&crate::saves::from_json(save)?)? })),
            Request::Confront { clues: [one, other] } => self.confront(one, other)?,
            _ => self.inquire(case.resolve(&request.parse::<NamedInquiry>()?)?)?,
        };
        Ok(json!({ "happenings": happenings.into_iter().map(|happening| told(self, happening)).collect::<Value>() }))
    }
}

fn briefing(case: &Case) -> Value {
    let objects = case.library().vocabulary().objects();
    json!({
        "seed": case.seed.to_string(),
        "intro": case.intro().text,
        "rules": case.rules().text,
        "victim": case.profile(case.victim),
        "suspects": case.suspects().map(|who| case.profile(who)).collect::<Value>(),
        "scene": objects.name(case.scene()),
        "places": case.library().places().iter().map(|&place| objects.name(place)).collect::<Value>(),
    })
}

fn offer(case: &Case, inquiry: Inquiry) -> Value {
    json!({ "request": case.named(inquiry), "text": case.label(inquiry).text })
}

fn clue(investigation: &Investigation, number: usize) -> Value {
    let mut described = investigation.case().describe(&investigation.notebook().entries()[number - 1].1);
    described["number"] = json!(number);
    described
}

fn told(investigation: &Investigation, happening: Happening) -> Value {
    let (case, mut told) = (investigation.case(), json!(investigation.tell(happening)));
    let (kind, field, value) = match happening {
        Happening::Clue(number) => ("clue", "clue", clue(investigation, number)),
        Happening::Opinion(who, _) => ("opinion", "who", json!(case.id_of(who))),
        Happening::Insists(who) => ("insists", "who", json!(case.id_of(who))),
        Happening::Comes(who) => ("comes", "who", json!(case.id_of(who))),
        Happening::Nothing(_) => ("nothing", "clue", Value::Null),
        Happening::NoConflict => ("no_conflict", "clue", Value::Null),
        Happening::Hint(inquiry) => ("hint", "request", json!(case.named(inquiry))),
        Happening::PutOff(inquiry) => ("put_off", "request", json!(case.named(inquiry))),
        Happening::Free(inquiry) => ("free", "request", json!(case.named(inquiry))),
    };
    (told["kind"], told[field]) = (json!(kind), value);
    told
}

fn deductions(investigation: &Investigation) -> Value {
    let (case, notebook) = (investigation.case(), investigation.notebook());
    let numbers = |clues: &[usize]| clues.iter().map(|&clue| investigation.number_of(clue)).collect::<Value>();
    let cleared = case.suspects().filter_map(|who| notebook.clearing(who)).map(|step| {
        let (who, text) = (case.id_of(step.who), case.tell_step(&step).text);
        json!({ "who": who, "ground": step.ground, "clues": numbers(&step.clues), "text": text })
    });
    let contradictions = case.suspects().flat_map(|who| notebook.contradictions(who));
    json!({
        "cleared": cleared.collect::<Value>(),
        "remaining": notebook.remaining().map(|who| case.id_of(who)).collect::<Value>(),
        "contradictions": contradictions.map(|(claim, other)| numbers(&[claim, other])).collect::<Value>(),
    })
}
