//! Content that may be split over several files.

use std::path::Path;

use super::{Diagnostics, Document, Node, Record, Sources};

const MAX_INCLUDES: usize = 256;

/// A main file and the `Part(...)` files that it lists under `include`, read as if they were one.
pub struct Parts<'a>(Vec<Record<'a>>);

impl<'a> Parts<'a> {
    /// Hands the files to `read`, and gives its content with the warnings, or else every diagnostic.
    pub fn read<T>(
        path: &Path,
        sources: &dyn Sources,
        name: &'static str,
        fields: &[&'static str],
        read: impl FnOnce(&Parts) -> Option<T>,
    ) -> Result<(T, Diagnostics), Diagnostics> {
        let main = Document::open(path, sources)?;
        let Some(root) = main.root().record(name, &[fields, &["version", "include"]].concat()) else {
            return main.finish(None, Vec::new());
        };
        if let Some(version) = root.get("version").filter(|node| node.whole(1..=i32::MAX).is_some_and(|v| v > 1)) {
            version.error("this file is from a later Storyhelm; this one reads version 1");
        }
        let listed = root.get("include").and_then(|node| node.list_of_at_most(MAX_INCLUDES, "included files"));
        let open =
            |node: &Node| Document::read(&main.beside(&node.text()?), sources).map_err(|why| node.error(why)).ok();
        let listed = listed.unwrap_or_default();
        let included: Vec<Document> = listed.iter().filter_map(open).collect();
        let mut records = vec![root];
        records.extend(included.iter().filter_map(|document| document.root().record("Part", fields)));
        // With a file missing, most names would be reported as unknown.
        let content = if records.len() > listed.len() { read(&Parts(records)) } else { None };
        main.finish(content, included.iter().flat_map(Document::take_diagnostics).collect())
    }

    /// The main file as a whole.
    pub fn root(&self) -> Node<'a> {
        self.0[0].node
    }

    /// Whether an error has been raised in any of the files.
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|record| record.node.document.has_errors())
    }

    /// A field's value in each file that has it.
    pub fn each(&self, field: &str) -> impl Iterator<Item = Node<'a>> {
        self.0.iter().filter_map(move |record| record.get(field))
    }

    /// The items of a list, from every file in turn.
    pub fn list(&self, field: &str) -> Vec<Node<'a>> {
        self.each(field).flat_map(Node::list).collect()
    }

    /// A field that one file at most may have.
    pub fn get(&self, field: &str) -> Option<Node<'a>> {
        let mut values = self.each(field);
        let first = values.next()?;
        values.for_each(|again| again.error(format_args!("{field:?} is already set at {}", first.place())));
        Some(first)
    }

    /// A field that exactly one file must have.
    pub fn require(&self, field: &str) -> Option<Node<'a>> {
        self.get(field).or_else(|| self.0[0].require(field))
    }
}
