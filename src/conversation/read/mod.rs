//! Files into a checked scene.

mod cells;
mod checks;
mod lines;
mod links;
mod settings;
mod topics;

use std::path::Path;

use super::scene::{Index, Rules};
pub(crate) use super::sheet::is_sheet;
use super::sheet::{self, Column, Header, Sheet};
use super::{Roster, Scene, TopicId};
use crate::content::{Diagnostic, Diagnostics, Disk, Document, Record, Sources};

const SETTINGS: &str = "Conversation";

impl Scene {
    /// Reads a scene from disk. See [`Self::load`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::load(path, &Disk).map(|(scene, _)| scene)
    }

    /// Reads a scene, and gives the warnings. `path` is its sheet, or the RON file of its settings.
    pub fn load(path: impl AsRef<Path>, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        let path = path.as_ref();
        let are_settings = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        let document = match are_settings {
            true => Some(Document::open(path, sources)?),
            false => settings_beside(path, sources)?,
        };
        let record = document.as_ref().and_then(|document| document.root().record(SETTINGS, settings::FIELDS));
        let mut reading = Reading { sources, settings: document.as_ref().zip(record.as_ref()), found: Vec::new() };
        let sheets = if are_settings { reading.sheets_of_settings(path) } else { reading.open(path) };
        let scene = sheets.and_then(|sheets| reading.scene(path, &sheets));
        let found =
            Diagnostics([reading.found, document.iter().flat_map(Document::take_diagnostics).collect()].concat());
        match scene {
            Some(scene) if !found.has_errors() => Ok((scene, found)),
            _ => Err(found),
        }
    }

    /// Every fault in a scene's files. Unlike [`Self::load`], it also takes a file of topics alone.
    pub fn check(path: impl AsRef<Path>, sources: &dyn Sources) -> Diagnostics {
        let path = path.as_ref();
        Self::load(path, sources).map(|(_, warnings)| warnings).unwrap_or_else(|faults| {
            let sheets = sheet::open(path, sources).unwrap_or_default();
            let [sheet] = &sheets[..] else { return faults };
            let Some(header) = Header::find(sheet).filter(holds_topics) else { return faults };
            topics::read(header, &mut Self::empty(path));
            Diagnostics(sheet.take_diagnostics())
        })
    }

    fn empty(path: &Path) -> Self {
        let mut emotion_names = Roster::new("emotion");
        Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            introduction: None,
            line_names: Roster::new("line"),
            lines: Vec::new(),
            topic_names: Roster::new("topic"),
            topics: Vec::new(),
            actor_names: Roster::new("actor"),
            actors: Vec::new(),
            rules: Rules::usual(emotion_names.intern("Anger"), emotion_names.intern("Respect")),
            emotion_names,
            event_names: Roster::new("event"),
            player: None,
            opening: Vec::new(),
            endings: Vec::new(),
            drama: None,
            index: Index::default(),
        }
    }

    fn declare_topic(&mut self, name: &str) -> TopicId {
        let topic = self.topic_names.intern(name);
        self.topics.resize_with(self.topic_names.len(), Default::default);
        topic
    }
}

/// The RON file of the same name, unless it is some other kind of content.
fn settings_beside(sheet: &Path, sources: &dyn Sources) -> Result<Option<Document>, Diagnostics> {
    let path = sheet.with_extension("ron");
    if sources.read(&path).is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound) {
        return Ok(None);
    }
    let document = Document::open(&path, sources)?;
    let is_other = document.root().struct_name().is_some_and(|name| strsim::osa_distance(&name, SETTINGS) > 2);
    Ok((!is_other).then_some(document))
}

fn holds_topics(header: &Header) -> bool {
    header.has(Column::Parent) && !header.has(Column::Text)
}

struct Reading<'a> {
    sources: &'a dyn Sources,
    settings: Option<(&'a Document, &'a Record<'a>)>,
    /// In every file but the settings.
    found: Vec<Diagnostic>,
}

impl Reading<'_> {
    fn open(&mut self, path: &Path) -> Option<Vec<Sheet>> {
        sheet::open(path, self.sources).map_err(|faults| self.found.extend(faults.0)).ok()
    }

    /// The sheets of the file that a field of the settings names.
    fn open_named(&mut self, field: &str) -> Option<Vec<Sheet>> {
        let (document, record) = self.settings?;
        let path = document.beside(&record.text(field)?);
        if let Err(error) = self.sources.read(&path) {
            record.get(field)?.error(format_args!("cannot read {}: {error}", path.display()));
            return None;
        }
        self.open(&path)
    }

    fn sheets_of_settings(&mut self, path: &Path) -> Option<Vec<Sheet>> {
        let (_, record) = self.settings?;
        if record.get("sheet").is_some() {
            return self.open_named("sheet");
        }
        let beside = sheet::EXTENSIONS.map(|extension| path.with_extension(extension));
        match Vec::from_iter(beside.iter().filter(|sheet| self.sources.read(sheet).is_ok()))[..] {
            [only] => return self.open(only),
            [] => record.node.error("no sheet of the same name is beside this file; name one with `sheet`"),
            _ => record.node.error("several sheets of the same name are beside this file; name one with `sheet`"),
        }
        None
    }

    fn scene(&mut self, path: &Path, sheets: &[Sheet]) -> Option<Scene> {
        let topic_sheets = self.open_named("topics");
        let scene = self.assemble(path, sheets, topic_sheets.as_deref());
        self.found.extend(sheets.iter().chain(topic_sheets.iter().flatten()).flat_map(Sheet::take_diagnostics));
        scene
    }

    fn assemble(&mut self, path: &Path, sheets: &[Sheet], topic_sheets: Option<&[Sheet]>) -> Option<Scene> {
        let mut scene = Scene::empty(path);
        let mut of_topics = topic_sheets.unwrap_or(sheets).iter().filter_map(Header::find).filter(holds_topics);
        match (of_topics.next(), topic_sheets) {
            (Some(header), _) => topics::read(header, &mut scene),
            (None, Some(sheets)) => sheets[0].at(1, 0).error("no header row with Topic and Parent was found"),
            (None, None) => {}
        }
        let mut header = lines_header(sheets)?;
        let rows = lines::read(&mut header, &mut scene)?;
        scene.opening.push(scene.lines.iter().find(|line| !line.is_protest()).unwrap_or(&scene.lines[0]).topic);
        scene.player = scene.actor_names.ids().nth(1);
        if let Some((document, record)) = self.settings {
            settings::read(record, &mut scene);
            scene.drama = settings::read_story(document, record, &scene, self.sources, &mut self.found);
        }
        scene.index = Index::of(&scene);
        checks::warn_of_unsayable(&header, &rows, &scene);
        Some(scene)
    }
}

/// That of the first tab that seems to hold lines.
fn lines_header(sheets: &[Sheet]) -> Option<Header<'_>> {
    let holds_lines = |header: &Header| header.has(Column::Text) || header.has(Column::Complexity);
    let mut headers = sheets.iter().filter_map(Header::find).filter(holds_lines);
    let first = headers.next();
    headers.for_each(|other| other.start().warn("this tab is not read: a scene's lines are in the first such tab"));
    if first.is_none() {
        sheets[0].at(1, 0).error("no header row with Topic, Stage, Actor, Complexity and Text was found");
    }
    first
}

/// Completes the sentence "the scene has ...", if it has passed a limit.
fn excess(scene: &Scene) -> Option<String> {
    let (topics, actors) = (scene.topic_names.len(), scene.actor_names.len());
    let limits =
        [(topics, 20_000, "topics"), (actors, 1_000, "actors"), (topics * actors, 1_000_000, "topics × actors")];
    let (_, limit, what) = limits.into_iter().find(|&(count, limit, _)| count > limit)?;
    Some(format!("more than the limit of {limit} {what}"))
}
