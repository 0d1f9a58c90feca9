//! Ensemble's schema as a vocabulary, and its predicates in the rule language.

use hashbrown::HashMap;

use super::files::{Category, Direction, Level, Moment, Predicate, Wish};
use crate::ids::UnknownName;
use crate::import::ron_text::{Fields, Ids};

/// What a role or a character is called in the new file.
pub(super) type Naming<'a> = &'a dyn Fn(&str) -> String;

pub(super) struct Schema<'a> {
    categories: &'a [Category],
    /// The category, the type and the new id, in order.
    types: Vec<(usize, String, String)>,
    places: HashMap<(usize, String), usize>,
    ids: Ids,
    /// Whether a type that is not in the schema is added to it, as where Ensemble checks nothing.
    pub is_lenient: bool,
    /// The types that were, since this was last emptied.
    pub added: Vec<String>,
}

impl<'a> Schema<'a> {
    pub fn new(categories: &'a [Category]) -> Self {
        let (types, places, ids, added) = Default::default();
        let mut schema = Self { categories, types, places, ids, is_lenient: false, added };
        for (index, category) in categories.iter().enumerate() {
            category.types.iter().for_each(|kind| _ = schema.declare(index, kind.to_lowercase()));
        }
        schema
    }

    fn declare(&mut self, category: usize, kind: String) -> usize {
        *self.places.entry((category, kind.clone())).or_insert_with(|| {
            self.types.push((category, kind.clone(), self.ids.fresh(&kind)));
            self.types.len() - 1
        })
    }

    /// Adds the lists of predicates to a file.
    pub fn write(&self, mut file: Fields) -> Fields {
        let mut lists = ["statuses", "networks", "attributes", "labels"].map(|field| (field, Vec::new()));
        for (category, kind, id) in &self.types {
            let category = &self.categories[*category];
            let (is_directed, is_event) =
                (category.direction_type != Direction::Undirected, category.duration == Some(0));
            let fields = Fields::default()
                .text("id", id)
                .text("name", if *kind == id.replace('_', " ") { "" } else { kind })
                .text("category", &category.category);
            let fields = fields.raw_if(category.direction_type == Direction::Reciprocal, "mutual", true);
            let (list, fields) = match (category.is_boolean, category.default_value) {
                (true, _) if is_event => (3, fields.raw_if(!is_directed, "to", "Nobody")),
                (true, default) => {
                    let fields = fields.raw_if(category.direction_type == Direction::Directed, "to", "Character");
                    let fields = fields.raw_if(category.duration.is_some(), "lasts", category.duration.unwrap_or(0));
                    (0, fields.raw_if(default == Some(Level::Flag(true)), "default", true))
                }
                (false, default) => {
                    let (least, most) = (category.min_value.unwrap_or(0.0), category.max_value.unwrap_or(100.0));
                    let default = if let Some(Level::Number(default)) = default { default } else { least };
                    let fields = fields.raw("range", format_args!("({least}, {most})")).raw("default", default);
                    (if is_directed { 1 } else { 2 }, fields.raw_if(is_event, "lasts", 1))
                }
            };
            lists[list].1.push(fields.done());
        }
        for (field, items) in lists {
            file = file.list(field, items);
        }
        file
    }

    /// The fact, and whether it is a flag.
    fn fact(&mut self, predicate: &Predicate, naming: Naming) -> Result<(String, bool), String> {
        let Predicate { category: name, kind, first, second, .. } = predicate;
        let unknown = || {
            UnknownName::among("category", name, self.categories.iter().map(|known| known.category.as_str()))
                .to_string()
        };
        let index = self.categories.iter().position(|known| known.category == *name).ok_or_else(unknown)?;
        let category = &self.categories[index];
        let is_unchecked = self.is_lenient || name.starts_with("socialRecordLabel");
        let place = match self.places.get(&(index, if is_unchecked { kind.clone() } else { kind.to_lowercase() })) {
            Some(&place) => place,
            None if is_unchecked => {
                self.added.push(kind.clone());
                self.declare(index, kind.clone())
            }
            None => {
                return Err(format!(
                    "in the category {name:?}: {}",
                    UnknownName::among("type", kind, category.types.iter().map(String::as_str))
                ));
            }
        };
        let second = match (category.direction_type, second) {
            (Direction::Undirected, _) => String::new(),
            (_, Some(second)) => format!(", {}", naming(second)),
            (_, None) if is_unchecked => ", anyone".to_owned(),
            (_, None) => return Err(format!("{kind:?} is directed, but has no \"second\"")),
        };
        Ok((format!("{}({}{second})", self.types[place].2, naming(first)), category.is_boolean))
    }

    /// A flag as itself or after `not`, or a number with the one of `signs` that its operator stands for.
    fn statement(&mut self, predicate: &Predicate, naming: Naming, signs: [(&str, &str); 3]) -> Result<String, String> {
        let operator = predicate.operator.as_deref().unwrap_or("=");
        match (self.fact(predicate, naming)?, predicate.value, signs.iter().find(|(known, _)| *known == operator)) {
            ((fact, true), None | Some(Level::Flag(true)), _) => Ok(fact),
            ((fact, true), Some(Level::Flag(false)), _) => Ok(format!("not {fact}")),
            ((fact, false), Some(Level::Number(value)), Some((_, sign))) => Ok(format!("{fact} {sign} {value}")),
            ((_, false), Some(Level::Number(_)), None) => {
                Err(format!("the operator {operator:?} cannot be used on {:?} here", predicate.kind))
            }
            ((_, is_flag), ..) => Err(format!(
                "the value of {:?} must be {}",
                predicate.kind,
                if is_flag { "true or false" } else { "a number" }
            )),
        }
    }

    fn test(&mut self, predicate: &Predicate, naming: Naming) -> Result<String, String> {
        let statement = self.statement(predicate, naming, [("=", "="), (">", ">"), ("<", "<")])?;
        let turns = |moment: &Moment| match moment {
            Moment::TurnsAgo(turns) => Ok(*turns),
            Moment::Named(word) if word.eq_ignore_ascii_case("now") => Ok(0),
            Moment::Named(word) if word.eq_ignore_ascii_case("start") => Ok(u32::MAX),
            Moment::Named(word) => Err(format!("{word:?} is not a number of turns, \"NOW\" or \"START\"")),
        };
        let Some([one, other]) = &predicate.turns_ago_between else { return Ok(statement) };
        let (one, other) = (turns(one)?, turns(other)?);
        let window = match (one.min(other), one.max(other)) {
            (0, 0) => return Ok(statement),
            (u32::MAX, _) => return Err("a window from \"START\" to \"START\" is not supported".to_owned()),
            (0, 1_000_000_000..) => "ever".to_owned(),
            (latest, 1_000_000_000..) => format!("at least {latest} turns ago"),
            (0, earliest) => format!("within {}", earliest + 1),
            (latest, earliest) => format!("from {latest} to {earliest} turns ago"),
        };
        Ok(if statement.starts_with("not ") {
            format!("({statement}) {window}")
        } else {
            format!("{statement} {window}")
        })
    }

    pub fn condition(&mut self, predicates: &[Predicate], naming: Naming) -> Result<String, String> {
        let mut sorted: Vec<_> = predicates.iter().collect();
        sorted.sort_by_key(|predicate| predicate.order);
        let (mut parts, mut steps) = (Vec::new(), Vec::new());
        for step in sorted.chunk_by(|one, next| one.order == next.order) {
            let tests =
                step.iter().map(|predicate| self.test(predicate, naming)).collect::<Result<Vec<_>, _>>()?.join(" and ");
            match step {
                [first, ..] if first.order.is_none() => parts.push(tests),
                [_] => steps.push(tests),
                _ => steps.push(format!("({tests})")),
            }
        }
        parts.extend(Some(steps.join(" then ")).filter(|sequence| !sequence.is_empty()));
        Ok(parts.join(" and "))
    }

    pub fn changes(&mut self, predicates: &[Predicate], naming: Naming) -> Result<String, String> {
        let change = |predicate| self.statement(predicate, naming, [("=", "="), ("+", "+="), ("-", "-=")]);
        Ok(predicates.iter().map(change).collect::<Result<Vec<_>, _>>()?.join(", "))
    }

    pub fn intent(&mut self, predicate: &Predicate, naming: Naming) -> Result<String, String> {
        let is_up = match predicate.intent_type.as_ref().or(predicate.intent_direction.as_ref()) {
            Some(Wish::Flag(is_up)) => *is_up,
            Some(Wish::Word(word)) if ["start", "increase"].contains(&&*word.to_lowercase()) => true,
            Some(Wish::Word(word)) if ["stop", "decrease"].contains(&&*word.to_lowercase()) => false,
            _ => return Err(format!("the intentType of {:?} must be true or false", predicate.kind)),
        };
        Ok(match self.fact(predicate, naming)? {
            (fact, true) => format!("{}{fact}", if is_up { "" } else { "not " }),
            (fact, false) => format!("{fact} {}", if is_up { "up" } else { "down" }),
        })
    }

    pub fn is_directed(&self, predicate: &Predicate) -> bool {
        self.categories
            .iter()
            .any(|known| known.category == predicate.category && known.direction_type != Direction::Undirected)
    }
}
