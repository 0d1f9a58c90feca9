//! The experiments of `compare` and `playtest`, with their reports.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::sessions::{Opening, Sessions};
use super::snapshot::Snapshot;
use crate::Manager;
use crate::drama::features::Evaluation;
use crate::drama::strategies::StrategyKind;
use crate::encounters::Narrator;
use crate::game_master::GameMaster;
use crate::lab::game::{PlayerResult, PlayerStyle, Trial};
use crate::lab::report::{self, distributions::histograms_svg};
use crate::lab::{Comparison, Experiment, conversation, encounters, mystery, repairs};
use crate::mediation::Tree;
use crate::mystery::Library;
use crate::session::{Kind, MediatedStory, Opener, Session};

const MOST_RUNS: usize = 100_000;
/// By each simulated player, for anything but a story: few enough to be waited for.
const USUAL_RUNS: usize = 40;
const MOST_PLANS: usize = 5000;
const NO_WEIGHTS: &str = "this has no weights";

/// A name, and the score of each playthrough.
type Series = (String, Vec<f64>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Simulation {
    pub work: Opening,
    runs: Option<usize>,
}

impl Simulation {
    /// The figures that the command gives with `--json`, and its report.
    pub fn run(&self, sessions: &Sessions, snapshot: &Snapshot) -> Result<Value> {
        let (work, options, runs) = (&self.work, self.work.options()?, self.runs_or(USUAL_RUNS)?);
        let (main, seed) = (Path::new(&work.main), options.seed);
        let (result, report) = match Kind::of(main, snapshot) {
            Kind::Game => {
                let master: GameMaster = sessions.served(work, snapshot)?;
                let result = Trial { runs, seed, on_game: &|| {} }.playtest(&master, &PlayerStyle::ALL);
                (json!(result), result.html(master.game()))
            }
            Kind::Conversation => {
                let director = sessions.served(work, snapshot)?;
                let result = conversation::Playtest { runs, seed }.run(&director, |_| {});
                (json!(result), result.html(director.conversation().scene()))
            }
            Kind::Adventure => {
                let narrator: Narrator = sessions.served(work, snapshot)?;
                let result = encounters::Playtest::new(runs, seed).run(narrator.adventure(), || {});
                (json!(result), result.html(narrator.adventure()))
            }
            Kind::Mystery => {
                let (library, _) = Library::load(main, snapshot)?;
                let direction = Opener::new(main, snapshot, &options, &mut |_| {})?.direction()?;
                let found =
                    mystery::Survey { runs, seed, people: library.people(), direction }.run(&library, &|| {})?;
                (json!(found), found.html())
            }
            Kind::Mediation | Kind::Pddl => {
                let MediatedStory { director, .. } = sessions.served(work, snapshot)?;
                let result = repairs::compare(&director, repairs::StrayPlayer::default(), runs, seed);
                (json!(result), report::repairs_html(director.mediator(), &result))
            }
            _ => {
                let manager: Manager = sessions.served(work, snapshot)?;
                let story = manager.story().clone();
                let comparison = self.compare(manager, sessions)?;
                (json!(comparison), report::html(&story, &comparison))
            }
        };
        Ok(json!({ "result": result, "report": report }))
    }

    fn runs_or(&self, usual: usize) -> Result<usize> {
        let runs = self.runs.unwrap_or(usual);
        ensure!((1..=MOST_RUNS).contains(&runs), "runs must be from 1 to {MOST_RUNS}");
        Ok(runs)
    }

    fn compare(&self, manager: Manager, sessions: &Sessions) -> Result<Comparison> {
        let (story, options) = (manager.story().clone(), self.work.options()?);
        let runs = self.runs_or(Experiment::usual_runs(&story))?;
        let entrants = (options.strategy != StrategyKind::None).then(|| (options.strategy.to_string(), manager));
        let experiment = Experiment { seed: options.seed, ..Experiment::new(story, runs) };
        let (done, all) = (AtomicUsize::new(0), runs * (1 + entrants.iter().len()));
        let comparison = sessions.reporting(|report| {
            let on_batch = |more| report((done.fetch_add(more, Ordering::Relaxed) + more) as f64 / all as f64);
            experiment.run(entrants.into_iter().collect(), &on_batch)
        })?;
        Ok(comparison)
    }

    /// The scores of one strategy, and the means and shares that explain them.
    pub fn distribution(&self, sessions: &Sessions, snapshot: &Snapshot) -> Result<Value> {
        let mut session = sessions.open(&self.work, snapshot)?;
        if let Some(master) = session.served::<GameMaster>() {
            let runs = self.runs.unwrap_or(USUAL_RUNS * PlayerStyle::OF_THE_PAPER.len()).clamp(1, MOST_RUNS);
            let trial = Trial { runs, seed: self.work.options()?.seed, on_game: &|| {} };
            let games = trial.play(master, PlayerStyle::OF_THE_PAPER);
            let (result, scores) = (PlayerResult::of("", &games, master.game()), games.iter().map(|game| game.score));
            let shares = [("Endings", result.ending_shares()), ("Plot points", result.seen), ("Quests", result.quests)];
            return Ok(json!({ "scores": [["games", Vec::from_iter(scores)]], "tables": shares }));
        }
        let Comparison { strategies, .. } = self.compare(session.served().cloned().context(NO_WEIGHTS)?, sessions)?;
        let scores = Value::from_iter(strategies.iter().map(|result| json!([result.name, result.scores])));
        let features = strategies.last().map(|managed| &managed.features.features);
        Ok(json!({ "scores": scores, "tables": [["Features", features]] }))
    }
}

/// The record, the field and the present values of each weight that can be changed alone.
pub(super) fn weights(mut session: Session) -> Result<Value> {
    if let Some(master) = session.served::<GameMaster>() {
        let (plot, questing) = (master.game().heuristics(), master.questing);
        return Ok(json!({ "weights": [
            ["plot", "cohesion", [plot.cohesion]], ["plot", "mixing", plot.mixing], ["plot", "concentration", plot.concentration],
            ["questing", "mixing", [questing.mixing]], ["questing", "concentration", [questing.concentration]],
            ["questing", "intent", [questing.intent]],
        ] }));
    }
    let evaluation = session.served::<Manager>().context(NO_WEIGHTS)?.story().evaluation();
    let weighed = |name| evaluation.weights().find(|&(own, _)| own == name).map(|(_, weight)| weight);
    // Tension cannot be turned on without a curve.
    let weight = |name| weighed(name).or((name != "tension").then_some(0.0));
    let weights = Evaluation::built_in_names().filter_map(|name| Some(json!(["evaluation", name, [weight(name)?]])));
    Ok(json!({ "weights": Value::from_iter(weights) }))
}

pub(super) fn histograms(series: &[Series]) -> Value {
    let series: Vec<_> = series.iter().map(|(name, scores)| (name.as_str(), scores.as_slice())).collect();
    json!({ "svg": histograms_svg(&series) })
}

/// The mediation tree, with these nodes expanded in turn.
pub(super) fn mediation_tree(story: &MediatedStory, expanded: &[usize]) -> Result<Value> {
    let mut tree = Tree::new(story.director.mediator());
    for &node in expanded {
        ensure!(tree.nodes().len() <= MOST_PLANS, "the tree has passed the limit of {MOST_PLANS} plans");
        ensure!(node < tree.nodes().len(), "the tree has no plan number {node}");
        tree.children(node);
    }
    Ok(json!({ "svg": report::tree_svg(&tree), "plans": tree.nodes().len() }))
}
