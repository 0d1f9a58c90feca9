//! RON that is laid out for a person to read, and ids that a condition can spell without quotes.

use hashbrown::HashSet;

use crate::rules::spelt;

pub(super) fn quoted(text: &str) -> String {
    // RON's own writer escapes apostrophes, which dialogue is full of.
    format!("{text:?}")
}

/// The fields of one struct, in order.
#[derive(Default)]
pub(super) struct Fields(Vec<String>);

impl Fields {
    pub fn raw(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        self.0.push(format!("{name}: {value}"));
        self
    }

    pub fn raw_if(self, is_wanted: bool, name: &str, value: impl std::fmt::Display) -> Self {
        if is_wanted { self.raw(name, value) } else { self }
    }

    /// Left out if empty.
    pub fn text(self, name: &str, text: &str) -> Self {
        self.raw_if(!text.is_empty(), name, quoted(text))
    }

    /// On one line, and left out if empty.
    pub fn texts<T: AsRef<str>>(self, name: &str, texts: impl IntoIterator<Item = T>) -> Self {
        let texts: Vec<_> = texts.into_iter().map(|text| quoted(text.as_ref())).collect();
        self.raw_if(!texts.is_empty(), name, format_args!("[{}]", texts.join(", ")))
    }

    /// An item a line, and left out if empty.
    pub fn list(self, name: &str, items: impl IntoIterator<Item = String>) -> Self {
        let items = indented(items);
        self.raw_if(!items.is_empty(), name, format_args!("[\n{items}]"))
    }

    /// On one line, and left out if empty.
    pub fn table<K: AsRef<str>>(self, name: &str, entries: impl IntoIterator<Item = (K, String)>) -> Self {
        let entries: Vec<_> =
            entries.into_iter().map(|(key, value)| format!("{}: {value}", quoted(key.as_ref()))).collect();
        self.raw_if(!entries.is_empty(), name, format_args!("{{{}}}", entries.join(", ")))
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// On one line, unless it holds a list.
    pub fn done(self) -> String {
        if self.0.iter().any(|field| field.contains('\n')) {
            format!("(\n{})", indented(self.0))
        } else {
            format!("({})", self.0.join(", "))
        }
    }
}

fn indented(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| format!("    {},\n", item.replace('\n', "\n    "))).collect()
}

/// Hands out ids that differ from each other.
#[derive(Clone, Default)]
pub(super) struct Ids(HashSet<String>);

impl Ids {
    pub fn reserve(&mut self, id: &str) {
        self.0.insert(id.to_owned());
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.contains(id)
    }

    /// One plain word that looks like `name`.
    pub fn fresh(&mut self, name: &str) -> String {
        let words: Vec<_> = name
            .split(|letter: char| !letter.is_alphanumeric() && letter != '\'')
            .filter(|word| !word.is_empty())
            .collect();
        let mut plain = words.join("_").replace('\'', "");
        if plain.is_empty() || spelt(&plain) != plain {
            plain.push('_');
        }
        let mut numbered = std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain}_{number}")));
        numbered.find(|id| self.0.insert(id.clone())).unwrap_or_default()
    }
}
