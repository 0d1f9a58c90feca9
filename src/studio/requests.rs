//! What the page can ask.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::drafts::revision;
use super::glossary::Glossary;
use super::history::Direction;
use super::patch::Edit;
use super::rehearsal::Rehearsal;
use super::sessions::Opening;
use super::simulate::{Simulation, histograms, mediation_tree, weights};
use super::tree::{Reader, Step, Tree, find};
use super::{Studio, concepts, examples, locked, uses, works};
use crate::brainstorm::Query;
use crate::content::with_line_feeds;
use crate::lab::Depth;

const MOST_COMPLETIONS: usize = 12;

/// `main` is always the main file of the work in hand, whose words rules are read in and which is checked.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Request {
    /// Takes in changes from outside, and tells how things stand.
    Status {
        watch: Vec<String>,
    },
    Folder {},
    Work {
        main: String,
    },
    /// The whole check. The others leave out what can take seconds.
    Check {
        main: String,
    },
    Text {
        file: String,
    },
    /// The values at these paths, each null if there is none.
    Values {
        main: String,
        file: String,
        paths: Vec<Vec<Step>>,
        near: Option<Vec<Vec<Step>>>,
    },
    Uses {
        main: String,
        query: uses::Query,
    },
    /// Edits of a form, as one step. The reply has the value at `show`, and the diagnostics.
    Edit {
        main: String,
        file: String,
        revision: String,
        burst: Option<String>,
        edits: Vec<Edit>,
        show: Vec<Step>,
        near: Option<Vec<Vec<Step>>>,
    },
    SetText {
        main: Option<String>,
        file: String,
        revision: String,
        burst: Option<String>,
        text: String,
    },
    Undo {},
    Redo {},
    Changes {},
    Save {},
    GiveUp {
        file: String,
        keep_copy: bool,
    },
    Create {
        file: String,
    },
    Example {
        name: String,
    },
    Simulate(Simulation),
    Weights {
        work: Opening,
    },
    Distribution(Simulation),
    Histograms {
        series: Vec<(String, Vec<f64>)>,
    },
    Tree {
        work: Opening,
        expanded: Vec<usize>,
    },
    Rehearse(Rehearsal),
    /// What a graph holds, and the concepts that begin with `prefix`.
    Concepts {
        graph: concepts::Source,
        prefix: String,
    },
    Brainstorm {
        graph: concepts::Source,
        query: Query,
    },
    /// Requests of the line protocol, to a playthrough at its start.
    Play {
        work: Opening,
        requests: Vec<Value>,
    },
}

impl Studio {
    /// Every answer is an object.
    pub(super) fn answer(&self, request: Request) -> Result<Value> {
        let (folder, sessions) = (&*self.folder, &self.sessions);
        Ok(match request {
            Request::Status { watch } => {
                let (listing, merged) =
                    (revision(folder.list().names.join("\n")), locked(&self.drafts).refresh(folder));
                let (revisions, progress) = (self.snapshot(false).revisions(&watch), *locked(&sessions.progress));
                self.with_status(
                    json!({ "revisions": revisions, "listing": listing, "merged": merged, "progress": progress }),
                )
            }
            Request::Folder {} => {
                let listing = folder.list();
                let works = works::works(&listing.names, &self.snapshot(false));
                let (root, examples) = (folder.root.display().to_string(), examples::EXAMPLES);
                json!({ "root": root, "files": listing.names, "is_whole": listing.is_whole, "works": works, "examples": examples })
            }
            Request::Work { main } => self.describe(&main),
            Request::Check { main } => json!({ "diagnostics": self.check(&main, Depth::Full) }),
            Request::Text { file } => {
                let mut drafts = locked(&self.drafts);
                let (file, text) = drafts.text(folder, &file)?;
                json!({ "file": file, "text": text, "revision": revision(text) })
            }
            Request::Values { main, file, paths, near } => {
                let text = locked(&self.drafts).text(folder, &file)?.1.to_owned();
                let snapshot = self.snapshot(false);
                let glossary = Glossary::of(&main, &snapshot);
                let values = paths.into_iter().map(|path| value_at(&text, path, &glossary, near.as_deref()));
                json!({ "values": values.collect::<Result<Vec<_>>>()?, "revision": revision(&text) })
            }
            Request::Uses { main, query } => query.answer(&Glossary::of(&main, &self.snapshot(false))),
            Request::Edit { main, file, revision: based_on, burst, edits, show, near } => {
                let apply = |text: &str| edits.iter().try_fold(text.to_owned(), |text, edit| edit.apply(&text));
                let text = locked(&self.drafts).edit(folder, (&file, &based_on), burst, apply)?.to_owned();
                let snapshot = self.snapshot(false);
                let glossary = Glossary::of(&main, &snapshot);
                let (value, diagnostics) = (
                    value_at(&text, show, &glossary, near.as_deref()).ok(),
                    works::diagnostics(&glossary, Depth::Quick),
                );
                self.with_status(json!({ "revision": revision(&text), "value": value, "diagnostics": diagnostics }))
            }
            Request::SetText { main, file, revision: based_on, burst, text } => {
                let typed = |_: &str| Ok(with_line_feeds(&text));
                let revision = revision(locked(&self.drafts).edit(folder, (&file, &based_on), burst, typed)?);
                self.with_status(
                    json!({ "revision": revision, "diagnostics": main.map(|main| self.check(&main, Depth::Quick)) }),
                )
            }
            Request::Undo {} => self.travel(Direction::Undo),
            Request::Redo {} => self.travel(Direction::Redo),
            Request::Changes {} => json!({ "changes": locked(&self.drafts).changes() }),
            Request::Save {} => {
                let mut drafts = locked(&self.drafts);
                let merged = drafts.refresh(folder);
                drafts.save(folder)?;
                json!({ "merged": merged, "status": drafts.status() })
            }
            Request::GiveUp { file, keep_copy } => {
                let copy = locked(&self.drafts).give_up(folder, &file, keep_copy)?;
                self.with_status(json!({ "copy": copy }))
            }
            Request::Create { file } => folder.create(&file, b"").map(|()| json!({}))?,
            Request::Example { name } => json!({ "main": examples::copy(&name, &self.examples, folder)? }),
            Request::Simulate(it) => it.run(sessions, &self.snapshot(it.work.saved))?,
            Request::Distribution(it) => it.distribution(sessions, &self.snapshot(it.work.saved))?,
            Request::Weights { work } => weights(sessions.open(&work.unmanaged(), &self.snapshot(work.saved))?)?,
            Request::Histograms { series } => histograms(&series),
            Request::Tree { work, expanded } => {
                mediation_tree(&sessions.served(&work.unmanaged(), &self.snapshot(work.saved))?, &expanded)?
            }
            Request::Rehearse(it) => it.run(sessions, &self.snapshot(it.work.saved))?,
            Request::Concepts { graph, prefix } => {
                let (graph, warnings) = &*self.concepts.open(&graph, self)?;
                json!({
                    "concepts": graph.complete(&prefix, MOST_COMPLETIONS), "relations": graph.relations(),
                    "size": [graph.concept_count(), graph.edge_count()], "warnings": warnings.to_string(),
                })
            }
            Request::Brainstorm { graph, query } => json!(self.concepts.open(&graph, self)?.0.search(&query)?),
            Request::Play { work, requests } => {
                let mut session = sessions.open(&work, &self.snapshot(work.saved))?;
                json!({ "replies": Value::from_iter(requests.iter().map(|it| session.request(it.to_string().as_bytes()))) })
            }
        })
    }

    fn check(&self, main: &str, depth: Depth) -> Vec<Value> {
        works::diagnostics(&Glossary::of(main, &self.snapshot(false)), depth)
    }

    fn describe(&self, main: &str) -> Value {
        let snapshot = self.snapshot(false);
        let glossary = Glossary::of(main, &snapshot);
        let (diagnostics, files) = (works::diagnostics(&glossary, Depth::Quick), snapshot.files_read());
        let outline = |file: &String| Some((file.clone(), works::outline(&snapshot.text(file)?)?));
        let outlines: Map<_, _> = files.iter().filter_map(outline).collect();
        let kind = works::kind_name(glossary.kind);
        json!({
            "kind": kind, "revisions": snapshot.revisions(&files), "files": files, "outlines": outlines,
            "glossary": glossary.json(), "diagnostics": diagnostics,
        })
    }

    fn travel(&self, direction: Direction) -> Value {
        let file = locked(&self.drafts).travel(direction);
        self.with_status(json!({ "file": file }))
    }

    fn with_status(&self, mut reply: Value) -> Value {
        reply["status"] = json!(locked(&self.drafts).status());
        reply
    }
}

fn value_at(text: &str, mut path: Vec<Step>, glossary: &Glossary, near: Option<&[Vec<Step>]>) -> Result<Option<Tree>> {
    let source = find(text, &path).context("the file cannot be shown as a form")?;
    Ok(source.map(|source| Tree::read(source, &mut path, Reader { glossary: Some(glossary), near })))
}
