//! A table of texts that replace a script's own.

use std::path::Path;

use super::Script;
use crate::content::{Diagnostics, Document, Sources};
use crate::ids::{Id, UnknownName};
use crate::rules::Vocabulary;

impl Script {
    /// Every text by id, as a file that [`Self::translated`] reads.
    pub fn table(&self) -> String {
        let row = |line| format!("    {:?}: {:?},\n", self.ids.name(line), self.source(line));
        format!("{{\n{}}}\n", self.ids.ids().map(row).collect::<String>())
    }

    /// This script with the texts of a table in place of its own. The table may add words, such as a name's cases.
    pub fn translated(
        &self,
        path: &Path,
        sources: &dyn Sources,
        vocabulary: &Vocabulary,
    ) -> Result<(Self, Diagnostics), Diagnostics> {
        let document = Document::open(path, sources)?;
        let rows: Vec<_> =
            document.root().entries().into_iter().filter_map(|(key, text)| Some((key, key.text()?, text))).collect();
        let mut script = self.clone();
        for (key, id, text) in rows.iter().filter(|(_, id, _)| self.ids.get(id).is_none()) {
            let is_owner = |owner: &str| {
                owner == "words"
                    || vocabulary.objects().get(owner).is_some()
                    || owner.strip_prefix("pronouns.").is_some_and(|set| self.pronouns.get(set).is_some())
            };
            match id.rsplit_once('.').filter(|(owner, _)| is_owner(owner)) {
                Some((owner, word)) => script.add_word(owner, *key, word, *text, vocabulary),
                None => key.warn(UnknownName::among("line", id, self.ids.names())),
            }
        }
        let mut is_translated = vec![false; self.entries.len()];
        for (key, line, text) in rows.iter().filter_map(|(key, id, text)| Some((key, self.ids.get(id)?.index(), text)))
        {
            if std::mem::replace(&mut is_translated[line], true) {
                key.error("this line is translated twice");
            } else if let Some(entry) =
                script.entry(*text, &self.entries[line].scope, self.entries[line].rank, vocabulary)
            {
                script.entries[line] = entry;
            }
        }
        document.finish(Some(script), Vec::new())
    }
}
