//! Every rule of a work as a row, and everything that uses an id.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::glossary::Glossary;
use super::tree::{Step, phrase_at, text_of};
use crate::content::syntax::Group;
use crate::rules::{Phrase, names_in};

const ROWS_A_PAGE: usize = 100;
/// These hold prose, in which only markup can name anything.
const PROSE: [&str; 7] = ["name", "text", "summary", "description", "lines", "says", "words"];

/// A text alone in one of these lists is an id.
const DECLARING: [&str; 11] = [
    "characters",
    "items",
    "knowledge",
    "culture",
    "plot_points",
    "rooms",
    "traits",
    "statuses",
    "networks",
    "attributes",
    "labels",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Query {
    files: Vec<String>,
    /// Only what uses this id. Without it, only rules are listed.
    term: Option<String>,
    /// Only the rows that have this text.
    #[serde(default)]
    filter: String,
    #[serde(default)]
    page: usize,
}

/// A struct or pair, with those of its own texts that can name something.
#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    path: Vec<Step>,
    /// The id of the entry that it is in.
    entry: Option<String>,
    weight: Option<&'a str>,
    parts: Vec<Part>,
}

#[derive(Clone, Serialize)]
struct Part {
    field: String,
    phrase: Option<Phrase>,
    text: String,
    reads: Option<String>,
    #[serde(skip)]
    names: Vec<String>,
}

/// How many rows use an id in each way.
#[derive(Default, Serialize)]
struct Counts {
    weights: usize,
    conditions: usize,
    changes: usize,
    mentions: usize,
}

struct Walk<'a> {
    glossary: &'a Glossary<'a>,
    file: &'a str,
    path: Vec<Step>,
    rows: Vec<Row<'a>>,
}

impl<'a> Walk<'a> {
    /// Gives the texts that belong to the row around this value.
    fn visit(&mut self, source: &'a str, entry: Option<&String>) -> Vec<Part> {
        if let Some(text) = text_of(source) {
            return self.part(text).into_iter().collect();
        }
        let Some(group) = Group::split(source) else { return Vec::new() };
        let own = |name| group.members.iter().find(|member| member.field() == name).map(|member| member.value);
        let id = own("id").filter(|_| self.path.len() == 2).and_then(text_of).or(entry.cloned());
        let (place, mut parts) = (self.rows.len(), Vec::new());
        for (index, member) in group.members.iter().enumerate() {
            let is_table = group.body.starts_with('{');
            self.path.push(if is_table { Step::Index(index) } else { Step::to(index, member) });
            parts.extend(member.key.filter(|_| is_table).and_then(text_of).and_then(|key| self.part(key)));
            parts.extend(self.visit(member.value, id.as_ref()));
            self.path.pop();
        }
        let is_weighted_pair =
            !group.is_record() && group.body.starts_with('(') && parts.iter().any(|it| it.phrase.is_some());
        if !(group.is_record() || is_weighted_pair) || parts.is_empty() {
            return parts;
        }
        // A microtheory's own condition is a part of each of its rules.
        if self.path.len() == 2 && self.path[0].field() == Some("microtheories") && self.rows.len() > place {
            self.rows[place..].iter_mut().for_each(|rule| _ = rule.parts.splice(..0, parts.iter().cloned()));
            return Vec::new();
        }
        let weight = if is_weighted_pair { group.members.get(1).map(|member| member.value) } else { own("weight") };
        let row = |parts| Row { file: self.file, path: self.path.clone(), entry: id.clone(), weight, parts };
        // The whole file would be too long a row.
        let rows: Vec<_> = if self.path.is_empty() {
            parts.into_iter().map(|part| row(vec![part])).collect()
        } else {
            vec![row(parts)]
        };
        self.rows.splice(place..place, rows);
        Vec::new()
    }

    fn part(&self, text: String) -> Option<Part> {
        let (field, phrase) = (self.path.iter().rev().find_map(Step::field)?, phrase_at(&self.path));
        let is_declaration = field == "id" || self.path.len() == 2 && DECLARING.contains(&field);
        let names = match phrase {
            Some(_) => self.glossary.names_in(&text),
            None if text.contains('{') => {
                let markup = text.split('{').skip(1).filter_map(|after| after.split(['}', '|', '?']).next());
                markup.flat_map(names_in).map(str::to_owned).collect()
            }
            None if is_declaration || PROSE.contains(&field) && text.contains(' ') => return None,
            None => vec![text.clone()],
        };
        Some(Part { field: field.to_owned(), phrase, text, reads: None, names })
    }
}

impl Query {
    pub fn answer(&self, glossary: &Glossary) -> Value {
        let texts: Vec<_> = self.files.iter().filter_map(|file| Some((file, glossary.snapshot.text(file)?))).collect();
        let mut walk = Walk { glossary, file: "", path: Vec::new(), rows: Vec::new() };
        for (file, text) in &texts {
            walk.file = file;
            walk.visit(text, None);
        }
        let (counts, mut rows) = (counts(&walk.rows), walk.rows);
        let wanted = self.term.as_deref().map(|term| glossary.synonyms(term));
        // That another status is in the same group is no use of this one.
        let synonyms_for = |part: &Part| if matches!(&*part.field, "groups" | "inverse") { 1 } else { usize::MAX };
        let is_wanted =
            |part: &Part| wanted.iter().flatten().take(synonyms_for(part)).any(|name| part.names.contains(name));
        let read = |row: &mut Row| {
            for part in row.parts.iter_mut().filter(|part| part.reads.is_none()) {
                part.reads = part.phrase.and_then(|phrase| glossary.read_aloud(&part.text, phrase));
            }
        };
        let filter = self.filter.to_lowercase();
        rows.retain_mut(|row| {
            row.parts.retain(|part| part.phrase.is_some() || is_wanted(part));
            let is_listed = if wanted.is_some() { row.parts.iter().any(is_wanted) } else { !row.parts.is_empty() };
            if !is_listed || filter.is_empty() {
                return is_listed;
            }
            read(row);
            let texts = row.parts.iter().flat_map(|part| part.reads.iter().chain([&part.text]));
            texts.chain(&row.entry).any(|text| text.to_lowercase().contains(&filter))
        });
        rows.sort_by_key(|row| row.path.first().and_then(Step::field).is_none_or(|list| list == "backstory"));
        let total = rows.len();
        let mut page: Vec<_> = rows.into_iter().skip(self.page.saturating_mul(ROWS_A_PAGE)).take(ROWS_A_PAGE).collect();
        page.iter_mut().for_each(read);
        json!({ "rows": page, "total": total, "rows_a_page": ROWS_A_PAGE, "counts": counts, "synonyms": wanted })
    }
}

fn counts(rows: &[Row]) -> BTreeMap<String, Counts> {
    let mut counts = BTreeMap::<String, Counts>::new();
    for row in rows {
        let mut seen = hashbrown::HashSet::new();
        for (part, name) in row.parts.iter().flat_map(|part| part.names.iter().map(move |name| (part, name))) {
            if seen.insert(name) {
                let counts = counts.entry(name.clone()).or_default();
                *match (row.weight, part.phrase) {
                    (Some(_), _) => &mut counts.weights,
                    (_, Some(Phrase::Condition)) => &mut counts.conditions,
                    (_, Some(_)) => &mut counts.changes,
                    (_, None) => &mut counts.mentions,
                } += 1;
            }
        }
    }
    counts
}
