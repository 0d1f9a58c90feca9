//! A case in the library's words.

use serde::Serialize;

use super::phrases::Phrase;
use super::{Case, Clue, Ground, Group, Inquiry, Source, Statement, Step};
use crate::rules::{Cast, ObjectId};
use crate::text::{Line, LineId, Persona, Personas, Stage};

/// Lines that belong together.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Passage {
    /// All of them, ready to show, with the speaker's name before what is spoken.
    pub text: String,
    /// Each by id and arguments, to be voiced or worded anew.
    pub lines: Vec<Line>,
}

impl FromIterator<Passage> for Passage {
    fn from_iter<T: IntoIterator<Item = Passage>>(passages: T) -> Self {
        let (texts, lines): (Vec<_>, Vec<_>) = passages.into_iter().map(|part| (part.text, part.lines)).unzip();
        Self { text: texts.join(" "), lines: lines.concat() }
    }
}

impl Case {
    /// A person's name.
    pub fn name(&self, who: usize) -> String {
        self.title(self.character(who))
    }

    /// A person's name, as on first meeting.
    pub fn full_name(&self, who: usize) -> String {
        self.phrase(Phrase::FullName, None, &[self.character(who)]).text
    }

    pub(super) fn title(&self, object: ObjectId) -> String {
        self.library.script.name(object, &Personas::new()).to_owned()
    }

    pub(super) fn character(&self, who: usize) -> ObjectId {
        self.people[who].character
    }

    fn stage(&self, line: LineId, speaker: Option<usize>, cast: Cast, personas: &Personas) -> Passage {
        // One line is worded differently for different people.
        let seed = cast.members().fold(self.seed ^ speaker.unwrap_or(0) as u64, |seed, (_, object)| {
            crate::random::mix(seed ^ xxhash_rust::xxh3::xxh3_64(self.library.id_of(object).as_bytes()))
        });
        let stage =
            Stage { script: &self.library.script, facts: &self.library.start, personas, recall: &|_, _| None, seed };
        let line = stage.say(line, speaker.map(|who| self.character(who)), &cast);
        let text = speaker.map_or_else(|| line.text.clone(), |who| format!("{}: “{}”", self.name(who), line.text));
        Passage { text, lines: vec![line] }
    }

    pub(super) fn line(&self, line: LineId, speaker: Option<usize>, objects: &[ObjectId]) -> Passage {
        self.stage(line, speaker, Cast::of(objects.iter().copied()), &Personas::new())
    }

    pub(super) fn phrase(&self, phrase: Phrase, speaker: Option<usize>, objects: &[ObjectId]) -> Passage {
        self.line(self.library.phrases[phrase as usize], speaker, objects)
    }

    /// A phrase whose first role is several people. The first of them stands for all, under a name that lists them.
    fn listing(&self, phrase: Phrase, speaker: Option<usize>, people: Group, rest: &[ObjectId]) -> Passage {
        let mut names: Vec<_> = people.members().map(|who| self.name(who)).collect();
        let last = names.pop().unwrap_or_default();
        let and = self.phrase(Phrase::And, None, &[]).text;
        let name = Some(if names.is_empty() { last } else { format!("{} {and} {last}", names.join(", ")) });
        let first = people.members().next().map(|who| self.character(who));
        let personas = first.map(|first| (first, Persona { name, pronouns: None })).into_iter().collect();
        let cast = Cast::of(first.into_iter().chain(rest.iter().copied()));
        self.stage(self.library.phrases[phrase as usize], speaker, cast, &personas)
    }

    /// What the detective is told on arrival.
    pub fn intro(&self) -> Passage {
        self.phrase(Phrase::Intro, None, &[self.character(self.victim), self.evening.scene])
    }

    /// What may be relied on.
    pub fn rules(&self) -> Passage {
        self.phrase(Phrase::Rules, None, &[])
    }

    /// An inquiry, as a menu would offer it.
    pub fn label(&self, inquiry: Inquiry) -> Passage {
        let (phrase, objects) = match inquiry {
            Inquiry::Examine {} => (Phrase::ToExamine, vec![]),
            Inquiry::Trace {} => (Phrase::ToTrace, vec![]),
            Inquiry::Search { place } => (Phrase::ToSearch, vec![place]),
            Inquiry::Observe { who } => (Phrase::ToObserve, vec![self.character(who)]),
            Inquiry::Account { who } => (Phrase::ToAccount, vec![self.character(who)]),
            Inquiry::Ask { who, about } => (Phrase::ToAsk, vec![self.character(who), self.character(about)]),
            Inquiry::Press { who } => (Phrase::ToPress, vec![self.character(who)]),
            Inquiry::Verify { who } => (Phrase::ToVerify, vec![self.character(who)]),
        };
        self.phrase(phrase, None, &objects)
    }

    /// One of the events before the murder.
    pub fn tell_event(&self, event: usize) -> Passage {
        let event = &self.events[event];
        let kind = &self.library.events[event.kind];
        let objects: Vec<_> = event.people.iter().map(|&who| self.character(who)).chain([event.place]).collect();
        let lines = [kind.text].into_iter().chain(event.outcome.and_then(|outcome| kind.outcomes[outcome].text));
        lines.map(|line| self.line(line, None, &objects)).collect()
    }

    /// A suspect's reason to kill, if they had one.
    pub fn tell_motive(&self, who: usize) -> Option<Passage> {
        let grievance = self.grievances[who].as_ref()?;
        Some(self.stage(self.library.motives[grievance.motive].text, None, grievance.cast, &Personas::new()))
    }

    /// How it was done.
    pub fn tell_murder(&self) -> Passage {
        let (evening, [culprit, victim]) = (&self.evening, [self.culprit, self.victim].map(|who| self.character(who)));
        let hour = self.library.hours[evening.hour];
        self.phrase(Phrase::Murder, None, &[culprit, victim, evening.scene, hour, evening.means])
    }

    /// One clue.
    pub fn tell_clue(&self, &Clue { speaker, statement }: &Clue) -> Passage {
        let (library, evening, victim) = (&self.library, &self.evening, self.character(self.victim));
        let (hours, phrase) = (&library.hours, |phrase, objects: &[ObjectId]| self.phrase(phrase, speaker, objects));
        let errand = |who: usize| {
            let errand = &library.errands[evening.lies.iter().find(|lie| lie.who == who)?.errand?];
            let line = if speaker.is_some() { errand.confession } else { errand.proof };
            let objects = [self.character(who), hours[evening.hour], evening.places[evening.hour][who]];
            Some(self.line(line, speaker, &objects))
        };
        let confesses = |who, place| evening.lies.iter().any(|lie| lie.who == who && lie.claimed != place);
        match statement {
            Statement::Scene => self.line(library.scenes[self.scene], None, &[victim, evening.scene]),
            Statement::Secret => self.line(library.secrets[self.secret], None, &[victim]),
            Statement::Means => phrase(Phrase::Wound, &[victim, evening.means]),
            Statement::DeadBy(hour) => phrase(Phrase::DeadBy, &[victim, hours[hour]]),
            Statement::AliveUntil(hour) => phrase(Phrase::AliveUntil, &[victim, hours[hour]]),
            Statement::Trace(mark) => phrase(Phrase::Trace, &[mark]),
            Statement::Mark(who, mark, true) => phrase(Phrase::HasMark, &[self.character(who), mark]),
            Statement::Mark(who, mark, false) => phrase(Phrase::LacksMark, &[self.character(who), mark]),
            Statement::Access(people) => self.listing(Phrase::Access, None, people, &[evening.means]),
            Statement::Was(hour, place, _)
                if hour == evening.hour && speaker.is_some_and(|who| confesses(who, place)) =>
            {
                phrase(Phrase::Really, &[hours[hour], place])
            }
            Statement::Was(hour, place, company) if company.is_empty() => phrase(Phrase::Alone, &[hours[hour], place]),
            Statement::Was(hour, place, company) => {
                self.listing(Phrase::InCompany, speaker, company, &[hours[hour], place])
            }
            Statement::Glimpse(who, hour, place) => phrase(Phrase::Glimpse, &[self.character(who), hours[hour], place]),
            Statement::Unvisited(hour, place) => phrase(Phrase::Unvisited, &[hours[hour], place]),
            Statement::Errand => speaker.and_then(errand).unwrap_or_default(),
            Statement::Token(who, ..) => errand(who).unwrap_or_default(),
            Statement::Motive(who, source) => {
                let event = self.grievances[who].as_ref().and_then(|grievance| grievance.causes.last());
                let story = event.map(|&event| self.tell_event(event)).into_iter().chain(self.tell_motive(who));
                [self.tell_source(speaker, source)].into_iter().chain(story).collect()
            }
        }
    }

    /// One clue, for someone who has the `earlier` ones and need not hear a story twice.
    pub fn tell_clue_after<'a>(&self, clue: &Clue, earlier: impl IntoIterator<Item = &'a Clue>) -> Passage {
        let mut earlier = earlier.into_iter().map(|clue| clue.statement);
        match clue.statement {
            Statement::Motive(who, source)
                if earlier.any(|told| matches!(told, Statement::Motive(of, _) if of == who)) =>
            {
                let again = self.phrase(Phrase::Again, None, &[self.character(who)]);
                [self.tell_source(clue.speaker, source), again].into_iter().collect()
            }
            _ => self.tell_clue(clue),
        }
    }

    fn tell_source(&self, speaker: Option<usize>, source: Source) -> Passage {
        let teller = self.character(speaker.unwrap_or(self.victim));
        match source {
            Source::Own => self.phrase(Phrase::Admitted, None, &[teller]),
            Source::Seen => self.phrase(Phrase::Witnessed, None, &[teller]),
            Source::Told(by) => self.phrase(Phrase::Heard, None, &[teller, self.character(by)]),
            Source::Paper(place) => self.phrase(Phrase::Written, None, &[teller, place]),
        }
    }

    /// What one person says that they think of another.
    pub fn tell_opinion(&self, who: usize, about: usize) -> Passage {
        let distance = |&&(level, _): &&(f64, LineId)| (level - self.regard(who, about).perception).abs();
        let nearest = self.library.opinions.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        nearest.map(|&(_, line)| self.line(line, Some(who), &[self.character(about)])).unwrap_or_default()
    }

    /// What a step of reasoning concludes.
    pub fn tell_step(&self, step: &Step) -> Passage {
        let who = self.character(step.who);
        match step.ground {
            Ground::Mark => self.phrase(Phrase::ClearedByMark, None, &[who]),
            Ground::Access => self.phrase(Phrase::ClearedByAccess, None, &[who, self.evening.means]),
            Ground::Alibi => self.phrase(Phrase::ClearedByAlibi, None, &[who]),
        }
    }

    /// The chain of reasoning: each conclusion, with the clues that it rests on. The last names the culprit.
    pub fn reasoning(&self) -> Vec<(Passage, Vec<usize>)> {
        let lie = self.exhausted().contradictions(self.culprit).find(|&(_, other)| !self.is_lie(&self.clues[other]));
        let remains = self.phrase(Phrase::Remains, None, &[self.character(self.culprit)]);
        let steps = self.proof.iter().map(|step| (self.tell_step(step), step.clues.clone()));
        steps.chain([(remains, lie.into_iter().flat_map(<[usize; 2]>::from).collect())]).collect()
    }
}
