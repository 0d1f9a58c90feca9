//! Reading a library.

use std::path::Path;
use std::sync::Arc;

use super::library::{Errand, Tie};
use super::phrases::{self, scope};
use super::temperament::LevelId;
use super::{Case, Library, MAX_PEOPLE, MIN_PEOPLE, Scales};
use crate::content::{Diagnostics, Disk, Node, Parts, Sources};
use crate::ids::{Id, Names};
use crate::rules::{Facts, Kinds, ObjectId, ObjectList, PredicateId, VOCABULARY_FIELDS, Vocabulary};
use crate::text::{LineId, OBJECT_FIELDS, Script};

const FIELDS: [&[&str]; 4] = [
    &["name", "people", "characters", "places", "hours", "means", "marks", "pronouns", "words", "lines"],
    &["levels", "step", "attitudes", "feelings", "ties"],
    &["events", "murder_when", "motives", "scenes", "secrets", "errands"],
    &VOCABULARY_FIELDS,
];
/// Each list of objects, with the fewest that a case needs.
const OBJECTS: [(&str, Kinds, usize); 5] = [
    ("characters", Kinds::CHARACTER, MIN_PEOPLE),
    ("places", Kinds::TOPIC, 6),
    ("hours", Kinds::TOPIC, 2),
    ("means", Kinds::ITEM, 1),
    ("marks", Kinds::KNOWLEDGE, 2),
];
const MAX_HOURS: usize = 12;
const MAX_LISTED: usize = 5000;
const USUAL_PEOPLE: i32 = 5;

/// A library whose vocabulary and script are still open.
pub(super) struct Reader {
    pub vocabulary: Vocabulary,
    pub script: Script,
    pub places: Vec<ObjectId>,
    pub ties: Vec<Tie>,
}

impl Library {
    /// Reads a library from the file system.
    pub fn open(path: impl AsRef<Path>) -> Result<Arc<Self>, Diagnostics> {
        Self::load(path.as_ref(), &Disk).map(|(library, _)| library)
    }

    /// Reads a library, with its warnings. One that leads to no murder is refused.
    pub fn load(path: &Path, sources: &dyn Sources) -> Result<(Arc<Self>, Diagnostics), Diagnostics> {
        Parts::read(path, sources, "Mystery", &FIELDS.concat(), |parts| {
            let library = Arc::new(read(parts).filter(|_| !parts.has_errors())?);
            let blamed = parts.each("motives").next().unwrap_or(parts.root());
            Case::generate(&library, 0, library.people).map_err(|error| blamed.error(error)).ok()?;
            Some(library)
        })
    }
}

/// The items of a list that must have at least `least`.
pub(super) fn listed<'a>(parts: &Parts<'a>, field: &str, least: usize) -> Vec<Node<'a>> {
    let items = parts.list(field);
    if (least..=MAX_LISTED).contains(&items.len()) {
        return items;
    }
    let list = parts.each(field).next().unwrap_or(parts.root());
    list.error(format_args!("{field:?} lists {}, and must list from {least} to {MAX_LISTED}", items.len()));
    Vec::new()
}

fn read(parts: &Parts) -> Option<Library> {
    let lists = OBJECTS.map(|(field, kind, _)| ObjectList { field, kind, fields: &OBJECT_FIELDS });
    let (vocabulary, records) = Vocabulary::read(parts, &lists)?;
    let [characters, places, hours, means, marks] = std::array::from_fn(|list| {
        listed(parts, OBJECTS[list].0, OBJECTS[list].2);
        (vocabulary.objects_before(list)..vocabulary.objects_before(list + 1)).map(ObjectId::new).collect::<Vec<_>>()
    });
    if let Some(extra) = hours.get(MAX_HOURS) {
        records[extra.index()].node.error(format_args!("this is one hour more than the limit of {MAX_HOURS}"));
    }
    let script = Script::read(parts, &vocabulary, &records);
    let mut reader = Reader { ties: read_ties(parts, &vocabulary), vocabulary, script, places };
    let [perception, trust] = ["perception", "trust"].map(|id| reader.regard_network(id, parts));
    let phrases = phrases::read(parts, &mut reader.script, &reader.vocabulary);
    let (levels, opinions) = reader.read_levels(parts);
    let scales = Scales::read(parts, &levels, &opinions.iter().map(|&(at, _)| at).collect::<Vec<_>>());
    let (event_names, events, weights) = reader.read_events(parts);
    let motives = reader.read_motives(parts);
    let scenes = reader.read_lines(parts, "scenes", &["victim", "place"]);
    let secrets = reader.read_lines(parts, "secrets", &["victim"]);
    let errands = listed(parts, "errands", 1).into_iter().zip(1..).filter_map(|entry| reader.read_errand(entry));
    let errands = errands.collect();
    let people = parts.get("people").and_then(|node| node.whole(MIN_PEOPLE as i32..=MAX_PEOPLE as i32));
    let Reader { vocabulary, script, places, ties } = reader;
    Some(Library {
        name: parts.get("name").and_then(Node::text).unwrap_or_default(),
        people: people.unwrap_or(USUAL_PEOPLE) as usize,
        decks: decks(&vocabulary),
        start: Facts::new(vocabulary.close()?, 0),
        phrases: phrases?,
        perception: perception?,
        trust: trust?,
        script,
        scales,
        opinions,
        ties,
        characters,
        places,
        hours,
        means,
        marks,
        event_names,
        events,
        weights,
        motives,
        scenes,
        secrets,
        errands,
    })
}

fn decks(vocabulary: &Vocabulary) -> Vec<Vec<PredicateId>> {
    let (mut decks, mut categories) = (Vec::<Vec<_>>::new(), Names::<PredicateId>::new("category"));
    for (id, predicate) in vocabulary.predicates().ids().map(|id| (id, vocabulary.predicate(id))) {
        if predicate.is_trait && predicate.of.meets(Kinds::CHARACTER) {
            let deck = categories.intern(&predicate.category).index();
            decks.resize(categories.len(), Vec::new());
            decks[deck].push(id);
        }
    }
    decks
}

fn read_ties(parts: &Parts, vocabulary: &Vocabulary) -> Vec<Tie> {
    let read = |node: Node| {
        let record = node.record("Tie", &["status", "from", "only_one"])?;
        let status = record.require("status")?.reference(vocabulary.predicates())?;
        let predicate = vocabulary.predicate(status);
        if !predicate.is_mutual || predicate.range.is_some() || predicate.lasts.is_some() || predicate.default != 0.0 {
            node.error("a tie must be a mutual status that starts unset and does not wear off");
        }
        let from = record.require("from")?.number_where("on the scale of trust", |_| true)?;
        Some(Tie { status, from, only_one: record.flag("only_one") })
    };
    let mut ties: Vec<_> = listed(parts, "ties", 1).into_iter().filter_map(|node| Some((read(node)?, node))).collect();
    ties.sort_by(|one, other| other.0.from.total_cmp(&one.0.from));
    if let Some((_, node)) = ties.last().filter(|(tie, _)| tie.only_one) {
        node.error("the lowest tie takes every pair that is left, so it cannot be \"only_one\"");
    }
    ties.into_iter().map(|(tie, _)| tie).collect()
}

impl Reader {
    pub fn line(&mut self, id: &str, text: Option<Node>, roles: &[&str]) -> Option<LineId> {
        self.script.read_line(id, text?, &scope(roles), &self.vocabulary)
    }

    fn regard_network(&self, id: &str, parts: &Parts) -> Option<PredicateId> {
        let is_fit = |&id: &PredicateId| {
            let network = self.vocabulary.predicate(id);
            network.range.is_some() && network.to == Some(Kinds::CHARACTER) && !network.is_mutual
        };
        self.vocabulary.predicates().get(id).filter(is_fit).or_else(|| {
            let list = parts.each("networks").next().unwrap_or(parts.root());
            list.error(format_args!("\"networks\" must declare {id:?}, from one character toward another"));
            None
        })
    }

    fn read_levels(&mut self, parts: &Parts) -> (Names<LevelId>, Vec<(f64, LineId)>) {
        let mut names = Names::new("level");
        let read = |node: Node| {
            let record = node.record("Level", &["id", "at", "opinion"])?;
            let id: LevelId = record.require("id")?.declare(&mut names)?;
            let opinion = self.line(&format!("opinion.{}", names.name(id)), record.require("opinion"), &["who"]);
            record.require("at")?.number_where("on the scale of perception", |_| true).zip(opinion)
        };
        let opinions = listed(parts, "levels", 1).into_iter().filter_map(read).collect();
        (names, opinions)
    }

    fn read_lines(&mut self, parts: &Parts, field: &str, roles: &[&str]) -> Vec<LineId> {
        let texts = listed(parts, field, 1).into_iter().zip(1..);
        texts.filter_map(|(text, number)| self.line(&format!("{field}.{number}"), Some(text), roles)).collect()
    }

    fn read_errand(&mut self, (node, number): (Node, u32)) -> Option<Errand> {
        let record = node.record("Errand", &["confession", "proof"])?;
        let [confession, proof] = ["confession", "proof"].map(|field| {
            self.line(&format!("errands.{number}.{field}"), record.require(field), &["who", "hour", "place"])
        });
        Some(Errand { confession: confession?, proof: proof? })
    }
}
