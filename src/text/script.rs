//! Every text of one piece of content, by id.

use super::template::{Markup, Piece, Rank, Template, add_terms};
use crate::content::{Node, Parts, Record};
use crate::ids::{Id, Names, UnknownName, dense_id};
use crate::rules::{Cast, Fact, Facts, Kinds, ObjectId, PredicateId, Scope, Term, Vocabulary};

dense_id! {
    /// A line, a summary, a name or a word.
    LineId
}
dense_id! {
    /// A set of pronouns.
    PronounsId
}
dense_id! {
    /// A tone of speech, such as `like`.
    MoodId
}

/// The fields of a file that a script reads.
pub const SCRIPT_FIELDS: [&str; 4] = ["pronouns", "words", "moods", "mood_networks"];
/// The fields of an object that a script reads.
pub const OBJECT_FIELDS: [&str; 3] = ["name", "pronouns", "words"];

const FORMS: [&str; 8] = ["they", "them", "their", "theirs", "themself", "are", "have", "s"];
/// The last three forms make verbs agree.
const USUAL_PRONOUNS: [[&str; 8]; 4] = [
    ["they", "them", "their", "theirs", "themself", "are", "have", ""],
    ["it", "it", "its", "its", "itself", "is", "has", "s"],
    ["she", "her", "her", "hers", "herself", "is", "has", "s"],
    ["he", "him", "his", "his", "himself", "is", "has", "s"],
];
const USUAL_MOODS: [(&str, f64); 4] = [("hate", 0.0), ("neutral", 30.0), ("like", 55.0), ("love", 75.0)];

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub template: Template,
    pub source: String,
    pub scope: Scope,
    pub rank: Rank,
}

/// Names, pronouns, words and lines. A translation is another script with the same ids.
#[derive(Clone, Debug)]
pub struct Script {
    pub(super) ids: Names<LineId>,
    pub(super) entries: Vec<Entry>,
    pub(super) pronouns: Names<PronounsId>,
    /// Each object's name and pronouns.
    pub(super) objects: Vec<(LineId, PronounsId)>,
    /// Every word that anything has, without its mood.
    pub(super) words: Names<LineId>,
    moods: Names<MoodId>,
    /// The mean of the networks from which each mood holds.
    thresholds: Vec<f64>,
    mood_networks: Vec<PredicateId>,
}

impl Script {
    /// Reads [`SCRIPT_FIELDS`], and [`OBJECT_FIELDS`] from each object's record.
    pub fn read(parts: &Parts, vocabulary: &Vocabulary, objects: &[Record]) -> Self {
        let (ids, pronouns, words, moods) =
            (Names::new("line"), Names::new("set of pronouns"), Names::new("word"), Names::new("mood"));
        let (entries, thresholds, mood_networks) = Default::default();
        let mut script = Self { ids, entries, pronouns, objects: Vec::new(), words, moods, thresholds, mood_networks };
        script.read_moods(parts, vocabulary);
        for forms in USUAL_PRONOUNS {
            script.pronouns.intern(forms[0]);
        }
        for (name, forms) in parts.each("pronouns").flat_map(Node::entries) {
            if let Some(name) = name.text() {
                script.pronouns.intern(&name);
                script.read_words(&format!("pronouns.{name}"), Some(forms), vocabulary);
            }
        }
        for forms in USUAL_PRONOUNS {
            for (form, text) in FORMS.into_iter().zip(forms) {
                script.words.intern(form);
                script.add_plain(&format!("pronouns.{}.{form}", forms[0]), text, Rank::Word);
            }
        }
        parts.each("words").for_each(|words| script.read_words("words", Some(words), vocabulary));
        for (object, record) in vocabulary.objects().ids().zip(objects) {
            let id = vocabulary.objects().name(object);
            let name = script.add_plain(
                &format!("{id}.name"),
                &record.text("name").unwrap_or_else(|| id.to_owned()),
                Rank::Name,
            );
            let usual = PronounsId::new(usize::from(vocabulary.kind_of(object) != Kinds::CHARACTER));
            let pronouns = record.get("pronouns").and_then(|node| node.reference(&script.pronouns)).unwrap_or(usual);
            script.objects.push((name, pronouns));
            script.read_words(id, record.get("words"), vocabulary);
        }
        script
    }

    /// The ids of all texts.
    pub fn ids(&self) -> &Names<LineId> {
        &self.ids
    }

    /// A text as it was written, markup and all.
    pub fn source(&self, line: LineId) -> &str {
        &self.entries[line.index()].source
    }

    /// The roles that a text can speak of.
    pub fn scope(&self, line: LineId) -> &Scope {
        &self.entries[line.index()].scope
    }

    /// The roles that a text does speak of.
    pub fn roles_in(&self, line: LineId) -> Vec<usize> {
        let mut terms = Vec::new();
        add_terms(&self.entries[line.index()].template, &mut terms);
        terms.into_iter().filter_map(Term::role).collect()
    }

    /// Notes the roles that these lines speak of, so that none is taken for a slip.
    pub fn count_uses(&self, lines: impl IntoIterator<Item = LineId>, scope: &mut Scope) {
        lines.into_iter().flat_map(|line| self.roles_in(line)).for_each(|role| scope.count_use(role));
    }

    /// The sets of pronouns.
    pub fn pronouns(&self) -> &Names<PronounsId> {
        &self.pronouns
    }

    /// The moods.
    pub fn moods(&self) -> &Names<MoodId> {
        &self.moods
    }

    /// How one object feels about another, by the mean of the mood networks. Without those, there is no telling.
    pub fn mood(&self, facts: &Facts, first: ObjectId, second: ObjectId) -> Option<MoodId> {
        let vocabulary = facts.vocabulary();
        let applies =
            |id: &&PredicateId| vocabulary.predicate(**id).to.is_some_and(|to| to.meets(vocabulary.kind_of(second)));
        let values: Vec<f64> = self
            .mood_networks
            .iter()
            .filter(applies)
            .map(|&predicate| facts.value(Fact { predicate, first, second }))
            .collect();
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        self.moods
            .ids()
            .filter(|mood| self.thresholds[mood.index()] <= mean)
            .max_by(|one, other| self.thresholds[one.index()].total_cmp(&self.thresholds[other.index()]))
    }

    /// Reads a line that is spoken or shown, over the roles of `scope`.
    pub fn read_line(&mut self, id: &str, node: Node, scope: &Scope, vocabulary: &Vocabulary) -> Option<LineId> {
        self.add(id, node, scope, Rank::Speech, vocabulary)
    }

    /// Reads the summary of an event, which later lines can recall.
    pub fn read_summary(&mut self, id: &str, node: Node, scope: &Scope, vocabulary: &Vocabulary) -> Option<LineId> {
        self.add(id, node, scope, Rank::Summary, vocabulary)
    }

    /// Adds a title with no markup, unless its id is taken.
    pub fn add_title(&mut self, id: &str, title: &str) -> LineId {
        self.add_plain(id, title, Rank::Name)
    }

    fn add_plain(&mut self, id: &str, text: &str, rank: Rank) -> LineId {
        let line = self.ids.intern(id);
        if line.index() == self.entries.len() {
            let template = vec![Piece::Text(text.to_owned())];
            self.entries.push(Entry { template, source: text.to_owned(), scope: word_scope(), rank });
        }
        line
    }

    pub(super) fn add(
        &mut self,
        id: &str,
        node: Node,
        scope: &Scope,
        rank: Rank,
        vocabulary: &Vocabulary,
    ) -> Option<LineId> {
        if self.ids.get(id).is_some() {
            node.error(format_args!("duplicate line id {id:?}"));
            return None;
        }
        self.entries.push(self.entry(node, scope, rank, vocabulary)?);
        Some(self.ids.intern(id))
    }

    pub(super) fn entry(&self, node: Node, scope: &Scope, rank: Rank, vocabulary: &Vocabulary) -> Option<Entry> {
        let source = node.text()?;
        let mut markup = Markup { text: &source, at: 0, rank, scope, script: self, vocabulary, warnings: Vec::new() };
        let template = markup.parse().map_err(|fault| node.within(fault.at).error(fault)).ok()?;
        markup.warnings.iter().for_each(|fault| node.within(fault.at).warn(fault));
        Some(Entry { template, source, scope: scope.clone(), rank })
    }

    /// `key` is a word, or a word and a mood, as in `discuss:like`.
    pub(super) fn add_word(&mut self, owner: &str, key: Node, word: &str, text: Node, vocabulary: &Vocabulary) {
        let word = word.to_lowercase();
        let (plain, mood) = word.split_once(':').map_or((&*word, None), |(plain, mood)| (plain, Some(mood)));
        if plain == "name" || plain.contains('.') {
            return key.error("a word cannot be called \"name\", or have a full stop in it");
        }
        mood.and_then(|mood| key.resolve(mood, &self.moods));
        self.words.intern(plain);
        self.add(&format!("{owner}.{word}"), text, &word_scope(), Rank::Word, vocabulary);
    }

    fn read_words(&mut self, owner: &str, table: Option<Node>, vocabulary: &Vocabulary) {
        for (key, text) in table.into_iter().flat_map(Node::entries) {
            key.text().into_iter().for_each(|word| self.add_word(owner, key, &word, text, vocabulary));
        }
    }

    fn read_moods(&mut self, parts: &Parts, vocabulary: &Vocabulary) {
        match parts.get("moods") {
            Some(table) => {
                for (name, from) in table.entries() {
                    let from = from.number_where("for the mean of the mood networks", |_| true).unwrap_or(0.0);
                    self.thresholds.extend(name.declare(&mut self.moods).map(|_| from));
                }
            }
            None => self.thresholds.extend(USUAL_MOODS.map(|(name, from)| (self.moods.intern(name), from).1)),
        }
        for node in parts.list("mood_networks") {
            match node.reference(vocabulary.predicates()).map(|id| (id, vocabulary.predicate(id))) {
                Some((id, network)) if network.range.is_some() && network.to.is_some() => self.mood_networks.push(id),
                Some(_) => node.error("this is not a network"),
                None => {}
            }
        }
    }

    /// An object's own word, or that of its pronouns, or the default; each in `mood` if it has that form.
    pub(super) fn word(&self, object: &str, pronouns: PronounsId, word: &str, mood: Option<MoodId>) -> Option<LineId> {
        let owners = [object.to_owned(), format!("pronouns.{}", self.pronouns.name(pronouns)), "words".to_owned()];
        owners.iter().find_map(|owner| {
            let in_mood = mood.and_then(|mood| self.ids.get(&format!("{owner}.{word}:{}", self.moods.name(mood))));
            in_mood.or_else(|| self.ids.get(&format!("{owner}.{word}")))
        })
    }

    /// An object that `term` might stand for and that lacks `word`.
    pub(super) fn who_lacks(
        &self,
        word: &str,
        term: Term,
        scope: &Scope,
        vocabulary: &Vocabulary,
    ) -> Result<Option<ObjectId>, UnknownName> {
        self.words.find(word)?;
        let has_it = |object: &ObjectId| {
            self.word(vocabulary.objects().name(*object), self.objects[object.index()].1, word, None).is_some()
        };
        let is_everyones = self.ids.get(&format!("words.{word}")).is_some()
            || self.pronouns.ids().all(|set| self.word("words", set, word, None).is_some());
        Ok(match term.role() {
            _ if is_everyones => None,
            Some(role) => vocabulary.objects_of(scope.kinds(role)).find(|object| !has_it(object)),
            None => Cast::default().resolve(term).filter(|object| !has_it(object)),
        })
    }
}

fn word_scope() -> Scope {
    Scope::of(&[("self", Kinds::ANY)])
}
