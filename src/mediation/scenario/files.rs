//! Which files make up a story.

use std::path::{Path, PathBuf};

use super::{Scenario, read};
use crate::Budget;
use crate::content::{Diagnostics, Disk, Document, Node, Record, Sources};
use crate::mediation::{Outcome, Planner, Search, pddl};

const SETTINGS: &str = "mediation.ron";
const DOMAIN: &str = "domain.pddl";
const PROBLEM: &str = "problem.pddl";

impl Scenario {
    /// Reads a story from disk. See [`Self::load`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::load(path, &Disk).map(|(scenario, _)| scenario)
    }

    /// Reads a story, and gives the warnings. `path` is its `mediation.ron`, or a PDDL file whose other half is beside
    /// it as `domain.pddl` or `problem.pddl`.
    pub fn load(path: impl AsRef<Path>, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        Self::read(path.as_ref(), sources, false)
    }

    /// Like [`Self::load`], but also warns if the story has no player, or no plan from its start.
    pub fn check(path: impl AsRef<Path>, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        Self::read(path.as_ref(), sources, true)
    }

    fn read(path: &Path, sources: &dyn Sources, seeks_plan: bool) -> Result<(Self, Diagnostics), Diagnostics> {
        let document = Document::open(path, sources)?;
        if is_pddl(path, &document) {
            return match pddl::is_problem(&document) {
                true => Self::from_pddl(document.beside(DOMAIN), path, sources),
                false => Self::from_pddl(path, document.beside(PROBLEM), sources),
            };
        }
        let mut of_others = Vec::new();
        let scenario = document.root().record("Mediation", read::FIELDS).and_then(|record| {
            let [domain, problem] = [("domain", DOMAIN), ("problem", PROBLEM)].map(|(field, usual)| {
                let read = Document::read(&named_path(&document, &record, field, usual), sources);
                read.map_err(|message| record.get(field).unwrap_or(record.node).error(message)).ok()
            });
            let scenario = read::scenario(&domain?, &problem?, Some((&document, &record)), sources, &mut of_others)?;
            if seeks_plan {
                scenario.warn_if_unplayable(record.node);
            }
            Some(scenario)
        });
        document.finish(scenario, of_others)
    }

    /// Reads a domain and a problem, with the `mediation.ron` beside the domain if there is one for that domain.
    pub fn from_pddl(
        domain: impl AsRef<Path>,
        problem: impl AsRef<Path>,
        sources: &dyn Sources,
    ) -> Result<(Self, Diagnostics), Diagnostics> {
        let (path, domain) = (domain.as_ref(), Document::open(domain.as_ref(), sources)?);
        let problem = Document::open(problem.as_ref(), sources)?;
        let document = Document::read(&domain.beside(SETTINGS), sources).ok();
        let settings = document.as_ref().and_then(|document| {
            let record = document.root().record("Mediation", read::FIELDS)?;
            (named_path(document, &record, "domain", DOMAIN).file_name() == path.file_name())
                .then_some((document, record))
        });
        let mut found = Vec::new();
        let settings = settings.as_ref().map(|(document, record)| (*document, record));
        let scenario = read::scenario(&domain, &problem, settings, sources, &mut found);
        document.as_ref().unwrap_or(&domain).finish(scenario, found)
    }

    fn warn_if_unplayable(&self, settings: Node) {
        if self.player.is_none() {
            settings.warn("no `player` is named here or marked (player x), so the player makes every move");
        }
        match Planner::new(self.task.clone()).plan(&self.task.start(), Search::Fast, Budget::Work(self.limits.search)) {
            Outcome::Solved(_) => {}
            Outcome::Unsolvable => settings.warn("no plan reaches the goal, so the story is lost from the start"),
            Outcome::GaveUp => settings.warn("no first plan was found within `search_limit`"),
        }
    }
}

/// By its name or by its first word.
pub(crate) fn is_pddl(path: &Path, document: &Document) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pddl")) || pddl::starts_as_pddl(document)
}

fn named_path(document: &Document, record: &Record, field: &str, usual: &str) -> PathBuf {
    document.beside(record.text(field).as_deref().unwrap_or(usual))
}

/// Every fault in a PDDL file. It is read with its other half among `companions`, or else with the
/// `domain.pddl` or `problem.pddl` beside it. A domain that has no problem is checked alone.
pub fn check_pddl(path: &Path, companions: &[&Path], sources: &dyn Sources) -> Diagnostics {
    let document = match Document::open(path, sources) {
        Ok(document) => document,
        Err(faults) => return faults,
    };
    let is_problem = pddl::is_problem(&document);
    let is_other_half =
        |other: &&Path| Document::read(other, sources).is_ok_and(|other| pddl::is_problem(&other) != is_problem);
    let usual = document.beside(if is_problem { DOMAIN } else { PROBLEM });
    // Among several stories' files, the halves of one have the most alike paths.
    let distance = |other: &&Path| strsim::levenshtein(&other.to_string_lossy(), &path.to_string_lossy());
    let named = companions.iter().copied().filter(is_other_half).min_by_key(distance);
    let outcome = match named.or(Some(&*usual).filter(is_other_half)) {
        Some(domain) if is_problem => Scenario::from_pddl(domain, path, sources),
        Some(problem) => Scenario::from_pddl(path, problem, sources),
        None => {
            match is_problem {
                true => document
                    .root()
                    .error(format_args!("name this problem's domain too, or put it beside it as {DOMAIN}")),
                false => _ = pddl::read(&document, None),
            }
            return Diagnostics(document.take_diagnostics());
        }
    };
    outcome.map_or_else(|faults| faults, |(_, warnings)| warnings)
}
