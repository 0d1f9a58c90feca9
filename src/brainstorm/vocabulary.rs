//! The names of the concepts.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// A concept's place in the order of names.
pub(super) type Concept = u32;

/// Lower case, with one space between words, whether they were parted by spaces or underscores.
pub(super) fn plain(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    for word in name.split(|letter: char| letter == '_' || letter.is_whitespace()).filter(|word| !word.is_empty()) {
        if !plain.is_empty() {
            plain.push(' ');
        }
        plain.push_str(word);
    }
    if plain.is_ascii() {
        plain.make_ascii_lowercase();
        return plain;
    }
    // Word processors curl apostrophes, and keyboards do not.
    plain.to_lowercase().replace('’', "'").nfc().collect()
}

/// Sorted names in one string, so that millions of them load with two allocations.
pub(super) struct Vocabulary {
    pub text: String,
    /// Where each name starts in `text`, and where the last ends.
    pub starts: Vec<u32>,
}

impl Vocabulary {
    pub fn from_sorted<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let (mut text, mut starts) = (String::new(), vec![0]);
        for name in names {
            text.push_str(name);
            starts.push(text.len() as u32);
        }
        Self { text, starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn all(&self) -> Range<Concept> {
        0..self.len() as Concept
    }

    pub fn name(&self, concept: Concept) -> &str {
        &self.text[self.starts[concept as usize] as usize..self.starts[concept as usize + 1] as usize]
    }

    pub fn get(&self, name: &str) -> Option<Concept> {
        self.beginning_with(name).next().filter(|&concept| self.name(concept) == name)
    }

    pub fn beginning_with(&self, prefix: &str) -> Range<Concept> {
        self.count_while(|name| name < prefix)..self.count_while(|name| name < prefix || name.starts_with(prefix))
    }

    /// A binary search for the first name of which `holds` is false.
    fn count_while(&self, holds: impl Fn(&str) -> bool) -> Concept {
        let Range { mut start, mut end } = self.all();
        while start < end {
            let middle = start.midpoint(end);
            if holds(self.name(middle)) { start = middle + 1 } else { end = middle }
        }
        start
    }
}
