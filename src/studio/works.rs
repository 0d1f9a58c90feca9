//! The works in a folder: each is a file that can be played, with the files that it names.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::glossary::Glossary;
use super::snapshot::Snapshot;
use super::tree::{paths_at, text_of};
use crate::content::Diagnostic;
use crate::content::syntax::Group;
use crate::lab::{Depth, check};
use crate::session::Kind;

/// The fields whose values a form offers again, since nothing else declares them.
const FREE_NAMES: [&str; 4] = ["thought", "location", "storylines", "cooldown_group"];

pub(super) fn kind_name(kind: Kind) -> String {
    format!("{kind:?}").to_lowercase()
}

/// Those of `files` that are the main file of a work.
pub(super) fn works(files: &[String], snapshot: &Snapshot) -> Vec<Value> {
    let work = |name: &String| {
        let (path, beside) = (Path::new(name), |other: &Path| files.iter().any(|file| Path::new(file) == other));
        let extension = path.extension()?.to_str()?.to_lowercase();
        let is_candidate = match &*extension {
            "ron" => true,
            "pddl" => path.ends_with("problem.pddl") && !beside(&path.with_file_name("mediation.ron")),
            "tsv" | "csv" | "xlsx" => !beside(&path.with_extension("ron")),
            _ => false,
        };
        let kind = is_candidate.then(|| Kind::of(path, snapshot))?;
        // A file of no known kind is taken for a story, and any table for a dialogue sheet.
        let mentions = |word| snapshot.text(name).is_some_and(|text| text.to_lowercase().contains(word));
        let is_work = match kind {
            Kind::Map | Kind::Dungeon | Kind::Part => false,
            Kind::Story => mentions("plot_points"),
            Kind::Conversation => matches!(&*extension, "ron" | "xlsx") || mentions("complexity"),
            _ => true,
        };
        is_work.then(|| json!({ "main": name, "kind": kind_name(kind) }))
    };
    files.iter().filter_map(work).collect()
}

/// What `storyhelm check` finds, each with the path of the value that it is about.
pub(super) fn diagnostics(Glossary { main, kind, snapshot, .. }: &Glossary, depth: Depth) -> Vec<Value> {
    let mut all = check(main, *kind, &[], *snapshot, depth).0;
    let mut located = Vec::new();
    for of_file in all.chunk_by_mut(|one, other| one.file == other.file) {
        let file = snapshot.folder.real_name(Path::new(&of_file[0].file)).unwrap_or_else(|_| of_file[0].file.clone());
        let text = snapshot.text(&file).unwrap_or_default();
        let starts: Vec<usize> = [0].into_iter().chain(text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        let offset = |Diagnostic { line, column, .. }: &Diagnostic| {
            let start = starts.get(line.saturating_sub(1)).copied().unwrap_or(text.len());
            start + text[start..].chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
        };
        of_file.sort_by_cached_key(offset);
        let paths = paths_at(&text, &text, &of_file.iter().map(offset).collect::<Vec<_>>());
        located.extend(of_file.iter().zip(paths).map(|(diagnostic, path)| {
            let mut fields = json!(diagnostic);
            (fields["file"], fields["path"]) = (json!(file), json!(path));
            fields
        }));
    }
    located
}

/// The ids in each list of a file, and the names that its entries bring in. `None` if it is not valid RON.
pub(super) fn outline(text: &str) -> Option<Value> {
    let (root, mut lists, mut names) = (Group::split(text)?, Map::new(), BTreeSet::new());
    for member in &root.members {
        let Some(list) = Group::split(member.value).filter(|list| list.body.starts_with('[')) else { continue };
        let mut ids = Vec::new();
        for entry in &list.members {
            let fields = Group::split(entry.value).map(|record| record.members).unwrap_or_default();
            let id = fields.iter().find(|field| field.field() == "id").map_or(entry.value, |id| id.value);
            ids.push(text_of(id));
            for field in fields.iter().filter(|field| FREE_NAMES.contains(&field.field())) {
                let items = Group::split(field.value).map_or(vec![*field], |list| list.members);
                names.extend(items.iter().filter_map(|item| Some((field.field(), text_of(item.value)?))));
            }
        }
        lists.insert(member.field().to_owned(), json!(ids));
    }
    let field = |name| root.members.iter().find(|member| member.field() == name);
    let has = Value::from_iter(root.members.iter().map(|member| member.field()));
    Some(
        json!({ "title": field("name").and_then(|it| text_of(it.value)), "fields": has, "lists": lists, "names": names }),
    )
}
