//! What the commands for PDDL stories share.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::bundle::sources_for;
use super::options::{StoryOptions, ThinkingOptions};
use crate::Budget;
use crate::content::{Diagnostics, Sources};
use crate::drama::strategies::StrategyKind;
use crate::mediation::{Director, Mediator, Scenario};

#[derive(clap::Args)]
pub(super) struct PddlOptions {
    /// The PDDL domain, or a mediation.ron; bundled ones, such as domains/noir/domain.pddl, work from any folder
    domain: PathBuf,
    /// The PDDL problem [default: problem.pddl beside the domain, or the one that mediation.ron names]
    problem: Option<PathBuf>,
    /// Give up after this many microseconds of search
    #[arg(long, value_name = "N")]
    budget_us: Option<u64>,
    /// Give up after this many states; unlike a time, it replays exactly
    #[arg(long, value_name = "N", conflicts_with = "budget_us")]
    budget_work: Option<u64>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Accepted as by every command; no lots are drawn
    #[arg(long, hide = true)]
    seed: Option<u64>,
}

impl PddlOptions {
    pub fn load(&self) -> Result<Arc<Scenario>> {
        Ok(with_warnings(match &self.problem {
            Some(problem) => Scenario::from_pddl(&self.domain, problem, self)?,
            None => Scenario::load(&self.domain, self)?,
        }))
    }

    pub fn budget(&self) -> Option<Budget> {
        self.budget_us.map(Budget::micros).or(self.budget_work.map(Budget::Work))
    }
}

/// The problem may be the user's own while the domain, and all beside it, is bundled.
impl Sources for PddlOptions {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        sources_for(self.problem.as_deref().filter(|&problem| problem == path).unwrap_or(&self.domain)).read(path)
    }
}

fn with_warnings((scenario, warnings): (Scenario, Diagnostics)) -> Arc<Scenario> {
    if !warnings.0.is_empty() {
        // In one write, since standard error has no buffer.
        _ = std::io::stderr().write_all(format!("{warnings}\n").as_bytes());
    }
    scenario.into()
}

pub(super) fn mediator(scenario: Arc<Scenario>) -> Mediator {
    scenario.note_on_player().into_iter().for_each(|note| eprintln!("{note}"));
    Mediator::new(scenario)
}

pub(super) fn director(options: &StoryOptions, thinking: &ThinkingOptions, strategy: StrategyKind) -> Result<Director> {
    options.open(&thinking.options(options, strategy), |opener| opener.director())
}
