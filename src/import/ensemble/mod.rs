//! Worlds of Ensemble, the open successor of CiF.

mod actions;
mod files;
mod predicates;

use std::path::Path;

use files::{Cast, File, Predicate, Rule, Step};
use hashbrown::HashMap;
use predicates::Schema;

use super::ron_text::{Fields, Ids};
use super::source::{Findings, Source, error_in};
use super::world::{ImportedWorld, finish};
use crate::content::Diagnostics;
use crate::rules::spelt;
use crate::social::World;

/// Reads every JSON file in `folder` that holds a schema, a cast, rules, actions or a history.
pub fn import(folder: &Path) -> Result<ImportedWorld, Diagnostics> {
    let listing = folder
        .read_dir()
        .map_err(|error| error_in(folder, format!("cannot read the folder {}: {error}", folder.display())))?;
    let is_json = |path: &Path| {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
            && !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let mut paths: Vec<_> = listing.filter_map(|entry| Some(entry.ok()?.path())).filter(|path| is_json(path)).collect();
    paths.sort();
    let sources = paths.iter().map(|path| Source::read(path)).collect::<Result<Vec<_>, _>>()?;
    let files = sources
        .iter()
        .map(|source| Ok((source, source.json::<File>("one of Ensemble's files")?)))
        .collect::<Result<Vec<_>, Diagnostics>>()?;
    let categories =
        only(folder, "schema", files.iter().filter_map(|(source, file)| Some((*source, file.schema.as_ref()?))))?;
    let cast = only(folder, "cast", files.iter().filter_map(|(source, file)| Some((*source, file.cast.as_ref()?))))?;
    let characters: Vec<(&str, &str)> = match cast {
        Cast::Described(cast) => {
            cast.iter().map(|(id, data)| (id.as_str(), data["name"].as_str().unwrap_or(""))).collect()
        }
        Cast::Listed(ids) => ids.iter().map(|id| (id.as_str(), "")).collect(),
    };
    let mut translation =
        Translation { schema: Schema::new(categories), characters: Ids::default(), findings: Findings::default() };
    characters.iter().for_each(|(id, _)| translation.characters.reserve(id));

    let (mut theories, mut triggers, mut ids) = (Vec::new(), Vec::new(), Ids::default());
    for (source, file) in &files {
        let mut namesakes = HashMap::<&str, usize>::new();
        let numbered = file
            .rules
            .iter()
            .flatten()
            .map(|rule| (rule, *namesakes.entry(&rule.name).and_modify(|count| *count += 1).or_default()));
        let active = numbered.filter(|(rule, _)| rule.is_active != Some(false));
        match file.rule_kind.as_deref().filter(|_| file.rules.is_some()) {
            Some("volition") => {
                let rules: Vec<_> = active.flat_map(|rule| translation.volition(source, rule)).collect();
                let id = ids.fresh(&source.path.file_stem().unwrap_or_default().to_string_lossy());
                theories.push(Fields::default().text("id", &id).list("rules", rules).done());
            }
            Some("trigger") => triggers.extend(active.filter_map(|rule| translation.trigger(source, rule, &mut ids))),
            _ if file.rules.is_some() => translation.warn(
                source,
                "rules",
                "these rules are left out, since their \"type\" is neither \"volition\" nor \"trigger\"".to_owned(),
            ),
            _ => {}
        }
    }
    translation.schema.is_lenient = true;
    let actions: Vec<_> =
        files.iter().flat_map(|(source, file)| file.actions.iter().flatten().map(|action| (*source, action))).collect();
    let moves = translation.moves(&actions);
    let steps: Vec<_> =
        files.iter().flat_map(|(source, file)| file.history.iter().flatten().map(|step| (*source, step))).collect();
    let backstory = translation.backstory(&steps, &characters);

    let name = folder.canonicalize().ok().and_then(|folder| Some(folder.file_name()?.to_string_lossy().into_owned()));
    let file =
        Fields::default().text("name", &name.unwrap_or_default()).raw("manual_turns", true).raw("only_wanted", true);
    let file = file.raw("least_score", 0).raw("cooldown", 0).raw("effect_cooldown", 0);
    let file = file.list(
        "characters",
        characters.iter().map(|(id, name)| Fields::default().text("id", id).text("name", name).done()),
    );
    let file = translation
        .schema
        .write(file)
        .list("backstory", backstory)
        .list("triggers", triggers)
        .list("microtheories", theories);
    let text = format!(
        "// Imported from Ensemble. The first settings keep its way of taking turns and offering actions.\nSocial{}\n",
        file.list("moves", moves).done()
    );
    finish(text, folder, translation.findings, |path, sources| {
        World::load(path, sources).map(|(world, _)| ImportedWorld::counts(&world))
    })
}

fn only<'a, T>(folder: &Path, key: &str, mut holders: impl Iterator<Item = (&'a Source, T)>) -> Result<T, Diagnostics> {
    match (holders.next(), holders.next()) {
        (Some((_, only)), None) => Ok(only),
        (Some((first, _)), Some((second, _))) => {
            Err(second.error(key, format!("{} holds a {key} too; keep one world in a folder", first.path.display())))
        }
        (None, _) => Err(error_in(folder, format!("no JSON file in this folder holds a {key:?}"))),
    }
}

struct Translation<'a> {
    schema: Schema<'a>,
    characters: Ids,
    findings: Findings,
}

/// A rule's roles in the order of their first mention. In Ensemble they may be spelt like a character.
#[derive(Clone)]
struct Roles<'a> {
    characters: &'a Ids,
    names: Vec<(&'a str, String)>,
}

impl<'a> Roles<'a> {
    fn new(characters: &'a Ids) -> Self {
        Self { characters, names: Vec::new() }
    }

    fn of(rule: &'a Rule, characters: &'a Ids) -> Self {
        let mut roles = Self::new(characters);
        rule.conditions.iter().chain(&rule.effects).flat_map(Predicate::roles).for_each(|role| roles.add(role));
        roles
    }

    fn add(&mut self, role: &'a str) {
        if self.names.iter().all(|(known, _)| *known != role) {
            let mut taken = Ids::default();
            self.names.iter().for_each(|(_, name)| taken.reserve(name));
            let free = std::iter::once(role.to_owned())
                .chain(std::iter::repeat(format!("the {role}")))
                .map(|name| taken.fresh(&name));
            self.names.extend(free.filter(|name| !self.characters.has(name)).take(1).map(|name| (role, name)));
        }
    }

    /// Ensemble lets a role that nothing casts match anyone.
    fn name(&self, role: &str) -> String {
        self.names.iter().find(|(known, _)| *known == role).map_or("anyone", |(_, name)| name).to_owned()
    }

    fn all(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(_, name)| name.as_str())
    }
}

impl Translation<'_> {
    /// One rule for each effect.
    fn volition(&mut self, source: &Source, (rule, namesakes): (&Rule, usize)) -> Vec<String> {
        let roles = Roles::of(rule, &self.characters);
        let naming = |role: &str| roles.name(role);
        let write = |effect: &Predicate| {
            let is_cast = |role: &str| {
                rule.conditions.iter().chain([effect]).flat_map(Predicate::roles).any(|known| known == role)
            };
            let fields = Fields::default().text("name", &rule.name).text("who", &naming(&effect.first));
            let fields =
                fields.texts("roles", roles.names.iter().filter(|(role, _)| !is_cast(role)).map(|(_, name)| name));
            let fields = fields
                .text("when", &self.schema.condition(&rule.conditions, &naming)?)
                .text("wants", &self.schema.intent(effect, &naming)?);
            Ok(fields.raw("weight", effect.weight.ok_or("an effect has no weight")?).done())
        };
        let written = rule.effects.iter().map(write).collect();
        self.report(source, (&rule.name, namesakes), written).unwrap_or_default()
    }

    fn trigger(&mut self, source: &Source, (rule, namesakes): (&Rule, usize), ids: &mut Ids) -> Option<String> {
        let roles = Roles::of(rule, &self.characters);
        let naming = |role: &str| roles.name(role);
        // Casts are tried in the order of the roles, which is otherwise that of the new condition.
        let is_cast = |role: &str| rule.conditions.iter().flat_map(Predicate::roles).any(|known| known == role);
        let needs_list = rule.conditions.iter().any(|test| test.order.is_some())
            || !roles.names.iter().all(|(role, _)| is_cast(role));
        let fields =
            Fields::default().text("id", &ids.fresh(&rule.name)).texts("roles", roles.all().filter(|_| needs_list));
        let written = self.schema.condition(&rule.conditions, &naming).and_then(|when| {
            let fields = fields
                .text("when", &when)
                .raw("changes", super::ron_text::quoted(&self.schema.changes(&rule.effects, &naming)?));
            Ok(fields.text("summary", &crate::text::escaped(rule.msg.as_deref().unwrap_or(""))).done())
        });
        self.report(source, (&rule.name, namesakes), written)
    }

    fn backstory(&mut self, steps: &[(&Source, &Step)], characters: &[(&str, &str)]) -> Vec<String> {
        let last = steps.iter().map(|(_, step)| step.pos).max().unwrap_or(0);
        // Ensemble's time begins at step 0, even if nothing happens then.
        let mut events: Vec<_> = steps
            .iter()
            .all(|(_, step)| step.pos > 0)
            .then(|| Fields::default().raw("ago", last).done())
            .into_iter()
            .collect();
        for (source, step) in steps {
            let before = events.len();
            for change in &step.data {
                if let Some(stranger) = change.roles().find(|name| characters.iter().all(|(id, _)| id != name)) {
                    self.warn(source, stranger, format!("{stranger:?} is not in the cast, so this fact is left out"));
                    continue;
                }
                let written = self.schema.changes(std::slice::from_ref(change), &|id| spelt(id).into_owned());
                let event =
                    |changes: String| Fields::default().raw("ago", last - step.pos).text("changes", &changes).done();
                events.extend(self.report(source, (&change.kind, 0), written).map(event));
            }
            events.extend((events.len() == before && step.pos == 0).then(|| Fields::default().raw("ago", last).done()));
        }
        events
    }

    /// Notes a fault, and the types that had to be added, at the place where `name` stands.
    fn report<T>(
        &mut self,
        source: &Source,
        (name, namesakes): (&str, usize),
        written: Result<T, String>,
    ) -> Option<T> {
        for kind in std::mem::take(&mut self.schema.added) {
            self.warn(source, &kind, format!("the type {kind:?} is not in the schema, and has been added"));
        }
        written
            .map_err(|why| {
                self.findings.add_error(|| source.warning_after(name, namesakes, format!("{name:?}: {why}")))
            })
            .ok()
    }

    fn warn(&mut self, source: &Source, text: &str, message: String) {
        self.findings.add(|| source.warning(text, message));
    }
}
