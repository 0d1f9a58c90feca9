//! Reading the objects and predicates that an author declares.

use serde::Deserialize;

use super::parse::MAX_TURNS;
use super::{Kinds, MAX_OBJECTS, ObjectId, Predicate, PredicateId, Vocabulary};
use crate::content::{Node, Parts, Record};
use crate::ids::{Id, Names};

/// The lists of predicates in a file.
pub const VOCABULARY_FIELDS: [&str; 5] = ["traits", "statuses", "networks", "attributes", "labels"];
const MAX_PREDICATES: usize = 10_000;
const LARGEST_NUMBER: f64 = 1e12;

/// A list of objects in a file.
#[derive(Clone, Copy)]
pub struct ObjectList<'a> {
    /// Its name, such as `characters`.
    pub field: &'static str,
    /// The kind of its objects.
    pub kind: Kinds,
    /// The fields that they may have besides `id` and `traits`.
    pub fields: &'a [&'static str],
}

/// Something about each character that a manager keeps, and that authors use without declaring it.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    /// How rules name it.
    pub id: &'static str,
    /// How sentences name it.
    pub name: &'static str,
    /// For a number, which starts in the middle. A flag has none.
    pub range: Option<(f64, f64)>,
}

#[derive(Deserialize)]
enum Kind {
    Character,
    Item,
    Knowledge,
    Topic,
    Any,
    Nobody,
}

impl Kinds {
    /// One kind, or a list of them.
    pub fn read(node: Node) -> Option<Self> {
        let kinds = if node.is_list() { node.list() } else { vec![node] };
        kinds.iter().try_fold(Self::NONE, |kinds, node| {
            let kind = match node.parse("Character, Item, Knowledge, Topic, Any or Nobody")? {
                Kind::Character => Self::CHARACTER,
                Kind::Item => Self::ITEM,
                Kind::Knowledge => Self::KNOWLEDGE,
                Kind::Topic => Self::TOPIC,
                Kind::Any => Self::ANY,
                Kind::Nobody => Self::NONE,
            };
            Some(Self(kinds.0 | kind.0))
        })
    }
}

impl Vocabulary {
    /// Reads [`VOCABULARY_FIELDS`] and the `lists`, characters first. Each object's record comes back, in order.
    pub fn read<'a>(parts: &Parts<'a>, lists: &[ObjectList]) -> Option<(Self, Vec<Record<'a>>)> {
        Self::read_with(parts, lists, &[])
    }

    /// Like [`Self::read`], with `built_in` as the first predicates.
    pub fn read_with<'a>(
        parts: &Parts<'a>,
        lists: &[ObjectList],
        built_in: &[BuiltIn],
    ) -> Option<(Self, Vec<Record<'a>>)> {
        let (mut objects, mut kinds, mut records) = (Names::new("object"), Vec::new(), Vec::new());
        let mut numbers = Vec::new();
        for (number, list) in lists.iter().enumerate() {
            let fields = [&["id", "traits"], list.fields].concat();
            for record in parts.list(list.field).into_iter().filter_map(|node| node.record_or_id("Object", &fields)) {
                if record.require("id").and_then(|id| declare::<ObjectId>(id, &mut objects)).is_some() {
                    kinds.push(list.kind);
                    numbers.push(number);
                    records.push(record);
                }
            }
        }
        if objects.len() > MAX_OBJECTS {
            parts.root().error(format_args!("{} objects are more than the limit of {MAX_OBJECTS}", objects.len()));
            return None;
        }
        let words = objects.len().div_ceil(64).max(1);
        let mut domains = vec![0; (usize::from(Kinds::ANY.0) + 1) * words];
        for (set, domain) in domains.chunks_mut(words).enumerate() {
            let fitting = kinds.iter().enumerate().filter(|(_, kind)| kind.meets(Kinds(set as u8)));
            fitting.for_each(|(object, _)| domain[object / 64] |= 1 << (object % 64));
        }
        let (predicates, traits, tables) = Default::default();
        let names = Names::new("trait, status, network or label");
        let mut vocabulary = Self {
            objects,
            alias: None,
            kinds,
            lists: numbers,
            names,
            predicates,
            traits,
            words,
            domains,
            tables,
            table_words: 0,
        };
        for &BuiltIn { id, name, range } in built_in {
            let default = range.map_or(0.0, |(least, most)| least.midpoint(most));
            vocabulary.names.intern(id);
            vocabulary.predicates.push(Predicate { range, default, ..flag("built-in", name, Kinds::CHARACTER, None) });
        }
        vocabulary.read_predicates(parts)?;
        for (object, record) in vocabulary.objects.ids().zip(&records) {
            let traits = vocabulary.read_traits(record.get("traits"), vocabulary.kind_of(object));
            vocabulary.traits.extend(traits.into_iter().map(|id| (object, id)));
        }
        Some((vocabulary, records))
    }

    /// A list of traits that one object of `kind` can have together.
    pub fn read_traits(&self, list: Option<Node>, kind: Kinds) -> Vec<PredicateId> {
        let read = |node: Node| {
            let id = node.reference(&self.names)?;
            let predicate = self.predicate(id);
            match () {
                () if !predicate.is_trait => {
                    node.error(format_args!("this is a {}; set it under \"facts\"", predicate.category))
                }
                () if !predicate.of.meets(kind) => {
                    node.error(format_args!("this is a trait of {}, and not of {kind}", predicate.of))
                }
                () => return Some(id),
            }
            None
        };
        let traits: Vec<_> = list.into_iter().flat_map(Node::list).filter_map(read).collect();
        if let Some((list, clash)) = list.zip(self.clash(&traits)) {
            list.error(clash);
        }
        traits
    }

    fn read_predicates(&mut self, parts: &Parts) -> Option<()> {
        let sections: [(&str, &[&str]); 5] = [
            ("trait", &["says", "groups", "cost", "excludes"]),
            ("status", &["says", "groups", "to", "mutual", "exclusive", "inverse", "lasts", "default"]),
            ("network", &["to", "mutual", "range", "default", "lasts"]),
            ("attribute", &["range", "default", "lasts"]),
            ("label", &["says", "groups", "to", "mutual"]),
        ];
        let mut declared = Vec::new();
        for (field, (category, fields)) in VOCABULARY_FIELDS.into_iter().zip(sections) {
            let fields = [&["id", "name", "category", "of"], fields].concat();
            for record in parts.list(field).into_iter().filter_map(|node| node.record_or_id("Predicate", &fields)) {
                if let Some(id) = record.require("id").and_then(|id| declare(id, &mut self.names)) {
                    self.predicates.push(read_predicate(&record, category, self.names.name(id)));
                    declared.push((id, record));
                }
            }
        }
        if declared.len() > MAX_PREDICATES {
            parts.root().error(format_args!(
                "{} traits, statuses, networks and labels are more than the limit of {MAX_PREDICATES}",
                declared.len()
            ));
            return None;
        }
        for (id, record) in &declared {
            record.get("inverse").and_then(|node| self.add_inverse(*id, node));
            record.list("groups").into_iter().for_each(|node| _ = self.add_to_group(*id, node));
            for rival in record.list("excludes").into_iter().filter_map(|node| node.reference(&self.names)) {
                self.predicates[id.index()].excludes.push(rival);
                self.predicates[rival.index()].excludes.push(*id);
            }
        }
        Some(())
    }

    fn add_inverse(&mut self, id: PredicateId, node: Node) -> Option<()> {
        let Predicate { of, to, .. } = *self.predicate(id);
        let to = to.or_else(|| {
            node.error("only a status with a \"to\" has an inverse");
            None
        })?;
        let inverse = declare::<PredicateId>(node, &mut self.names)?;
        self.predicates
            .push(Predicate { inverse_of: Some(id), ..flag("status", self.names.name(inverse), to, Some(of)) });
        Some(())
    }

    fn add_to_group(&mut self, id: PredicateId, node: Node) -> Option<()> {
        let (name, Predicate { of, to, default, .. }) = (node.text()?, self.predicate(id).clone());
        let group = self.names.get(&name).or_else(|| {
            let group = declare(node, &mut self.names)?;
            self.predicates.push(Predicate { members: vec![id], ..flag("group", &name, of, to) });
            Some(group)
        })?;
        let known = &mut self.predicates[group.index()];
        if known.members.is_empty() || known.to.is_some() != to.is_some() {
            node.error(format_args!("{name:?} must name a group, whose members are all directed or all undirected"));
            return None;
        }
        (known.of.0, known.default) = (known.of.0 | of.0, known.default.max(default));
        known.to = known.to.zip(to).map(|(known, to)| Kinds(known.0 | to.0));
        known.members.push(id);
        known.members.dedup();
        self.predicates[id.index()].groups.push(group);
        Some(())
    }
}

fn declare<I: Id>(node: Node, names: &mut Names<I>) -> Option<I> {
    let id = node.declare(names)?;
    if names.name(id).contains('`') {
        node.error("an id cannot hold a backtick, since conditions quote ids with it");
    }
    Some(id)
}

fn flag(category: &str, id: &str, of: Kinds, to: Option<Kinds>) -> Predicate {
    let name = id.replace('_', " ");
    Predicate {
        category: category.to_owned(),
        says: phrases(&name, category, to.is_some()),
        name,
        of,
        to,
        range: None,
        default: 0.0,
        lasts: None,
        is_mutual: false,
        is_exclusive: false,
        is_trait: category == "trait",
        cost: None,
        excludes: Vec::new(),
        groups: Vec::new(),
        members: Vec::new(),
        inverse_of: None,
        tests: Vec::new(),
        horizon: None,
    }
}

/// A guess at the verb phrases, which `says` replaces.
fn phrases(name: &str, category: &str, is_directed: bool) -> (String, String) {
    let (verb, to) = if category == "label" { ("was", if is_directed { " to" } else { "" }) } else { ("is", "") };
    match name.strip_prefix("has ") {
        Some(had) => (name.to_owned(), format!("does not have {had}")),
        None => {
            let state = name.strip_prefix("is ").unwrap_or(name);
            (format!("{verb} {state}{to}"), format!("{verb} not {state}{to}"))
        }
    }
}

fn read_predicate(record: &Record, category: &str, id: &str) -> Predicate {
    let is_mutual = record.flag("mutual");
    let of = record.get("of").and_then(Kinds::read).unwrap_or(Kinds::CHARACTER);
    let usual_to = if is_mutual || matches!(category, "network" | "label") { of } else { Kinds::NONE };
    let to = Some(record.get("to").and_then(Kinds::read).unwrap_or(usual_to)).filter(|&to| to != Kinds::NONE);
    let mut predicate = Predicate { is_mutual, is_exclusive: record.flag("exclusive"), ..flag(category, id, of, to) };
    if is_mutual && (to != Some(of) || predicate.is_exclusive) {
        record.node.error("what is mutual is between two objects of one kind, and cannot be exclusive");
    }
    if let Some(name) = record.text("name") {
        (predicate.says, predicate.name) = (phrases(&name, category, to.is_some()), name);
    }
    predicate.says = record
        .get("says")
        .and_then(Node::pair)
        .and_then(|(yes, no)| yes.text().zip(no.text()))
        .unwrap_or(predicate.says);
    predicate.category = record.text("category").unwrap_or(predicate.category);
    predicate.cost = record.get("cost").and_then(|node| node.whole(-1000..=1000));
    let lasts = record.get("lasts").and_then(|node| node.whole(1..=MAX_TURNS as i32));
    predicate.lasts = lasts.map(i64::from).or((category == "label").then_some(1));
    if matches!(category, "network" | "attribute") {
        let (least, most) = record.get("range").and_then(read_range).unwrap_or((0.0, 100.0));
        let default = record.get("default");
        predicate.default = default.and_then(read_level).unwrap_or(least.midpoint(most));
        if let Some(node) = default.filter(|_| !(least..=most).contains(&predicate.default)) {
            node.warn(format_args!("this is outside the range from {least} to {most}, so the first change will jump"));
        }
        predicate.range = Some((least, most));
    } else {
        predicate.default = f64::from(record.flag("default"));
    }
    predicate
}

fn read_level(node: Node) -> Option<f64> {
    node.number_where("from -1e12 to 1e12", |number| number.abs() <= LARGEST_NUMBER)
}

fn read_range(node: Node) -> Option<(f64, f64)> {
    let (least, most) = node.pair()?;
    let least = read_level(least)?;
    Some((
        least,
        most.number_where(&format!("from {least} to 1e12"), |number| (least..=LARGEST_NUMBER).contains(&number))?,
    ))
}
