//! The XML of CiF-RPG and GrailGM.

mod library;
mod lines;
mod predicates;
mod state;
mod story;
mod vocabulary;

use std::collections::BTreeMap;
use std::path::Path;

use roxmltree::{Document, Node};
use vocabulary::Words;

use super::ron_text::{Fields, Ids, quoted};
use super::source::{Findings, Source};
use super::world::{ImportedWorld, finish};
use crate::content::Diagnostics;
use crate::game_master::Game;
use crate::rules::Kinds;
use crate::social::World;

/// For characters who lack a phrase of their own.
const USUAL_LOCUTIONS: [(&str, &str); 4] =
    [("sweetie", "dear"), ("greeting", "Hello"), ("shocked", "Oh!"), ("pejorative", "fool")];

/// A game, or a social world if the state has no plot points.
pub fn import(library: &Path, state: &Path) -> Result<ImportedWorld, Diagnostics> {
    let sources = [Source::read(library)?, Source::read(state)?];
    let documents = match [(&sources[0], "CiFLibraries"), (&sources[1], "CiFState")]
        .map(|(source, root)| parse(source, root))
    {
        [Ok(library), Ok(state)] => [library, state],
        both => {
            return Err(Diagnostics(both.into_iter().filter_map(Result::err).flat_map(|faults| faults.0).collect()));
        }
    };
    let (words, locutions) =
        (Words::survey(documents.each_ref()), USUAL_LOCUTIONS.map(|(word, text)| (word.to_owned(), text)).into());
    let (objects, object_ids, findings) = Default::default();
    let mut translation = Translation { sources: &sources, words, objects, object_ids, locutions, findings };
    let (text, is_game) = translation.file(documents[0].root_element(), documents[1].root_element());
    finish(text, state, translation.findings, |path, files| match is_game {
        false => World::load(path, files).map(|(world, _)| ImportedWorld::counts(&world)),
        true => Game::load(path, files).map(|(game, _)| {
            ImportedWorld::counts(game.world())
                .into_iter()
                .chain([("plot_points", game.story().points().len()), ("quests", game.quests().len())])
                .collect()
        }),
    })
}

fn parse<'a>(source: &'a Source, root: &str) -> Result<Document<'a>, Diagnostics> {
    let document = source.xml()?;
    match document.root_element().tag_name().name() {
        found if found == root => Ok(document),
        found => Err(source.error(
            found,
            format!("expected <{root}>, but found <{found}>; name the library first, and then the state"),
        )),
    }
}

struct Translation<'a> {
    sources: &'a [Source; 2],
    words: Words,
    /// From each name in lower case to the new id and the kind.
    objects: BTreeMap<String, (String, Kinds)>,
    object_ids: Ids,
    /// Each kind of phrase, with its default.
    locutions: BTreeMap<String, &'static str>,
    findings: Findings,
}

impl Translation<'_> {
    /// The text, and whether it is a game.
    fn file(&mut self, library: Node, state: Node) -> (String, bool) {
        let objects = self.name_objects(state);
        let of_kind = |kind| objects.iter().filter(|(_, own)| *own == kind).map(|&(node, _)| node).collect::<Vec<_>>();
        let player = self.objects.get("player").filter(|(_, kind)| *kind == Kinds::CHARACTER).map(|(id, _)| id.clone());
        let mut lists = state::LISTS.map(|(_, _, kind, field)| (field, of_kind(kind)));
        let points = if player.is_some() { self.plot_points(state, &mut lists[2].1) } else { Vec::new() };
        let mut body = Fields::default();
        for (field, nodes) in lists {
            body = body.list(field, nodes.into_iter().map(|node| self.object(node).done()));
        }
        let (body, (moves, intents)) =
            (self.facts(state, &objects, body).list("backstory", self.backstory(state)), self.moves(library));
        let mut body = body
            .list("microtheories", self.microtheories(library, &intents))
            .list("moves", moves)
            .list("triggers", self.triggers(library, state));
        let is_game = !points.is_empty();
        if is_game {
            body = self
                .places(&objects, body.text("player", &player.unwrap_or_default()))
                .list("plot_points", points)
                .list("quests", self.quests(state));
            let reason = |network: &str| {
                (network.to_owned(), format!("[{}]", quoted(&format!("{{ally}}'s {network} toward you is strong."))))
            };
            let generated = Fields::default()
                .texts("lines", ["{ally} stands by you."])
                .table("because", self.words.networks().map(reason))
                .done();
            body = body
                .raw("generated_ending", generated)
                .texts("fallback_ending", ["Nobody stands by you."])
                .raw("playtest", self.words.playtest());
        }
        let name = self.sources[1].path.file_stem().unwrap_or_default().to_string_lossy();
        let heading = self
            .words
            .write(Fields::default().text("name", &name))
            .table("words", self.locutions.iter().map(|(word, text)| (word, quoted(text))));
        (
            format!(
                "// Imported from CiF's XML.\n{}{}\n",
                if is_game { "Game" } else { "Social" },
                heading.then(body).done()
            ),
            is_game,
        )
    }

    fn warn(&mut self, node: Node, message: String) {
        let source = self
            .sources
            .iter()
            .find(|source| std::ptr::eq(source.text.as_str(), node.document().input_text()))
            .unwrap_or(&self.sources[0]);
        self.findings.add(|| source.warning_at(node.range().start, message));
    }
}

/// In lower case, since CiF ignores case in names. One that is missing, or that its editor wrote as null, is empty.
fn attribute(node: Node, name: &str) -> String {
    node.attribute(name).filter(|value| *value != "null").unwrap_or("").trim().to_lowercase()
}

fn is_true(node: Node, name: &str) -> bool {
    node.attribute(name) == Some("true")
}

fn elements<'a, 'b>(node: Node<'a, 'b>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn child<'a, 'b>(node: Node<'a, 'b>, tag: &'static str) -> Option<Node<'a, 'b>> {
    elements(node, tag).next()
}

fn descendants<'a, 'b>(node: Node<'a, 'b>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.descendants().filter(move |inner| inner.has_tag_name(tag))
}

fn predicates<'a, 'b>(node: Option<Node<'a, 'b>>) -> impl Iterator<Item = Node<'a, 'b>> {
    node.into_iter().flat_map(|node| descendants(node, "Predicate"))
}
