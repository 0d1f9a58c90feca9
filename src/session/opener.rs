//! Files and options into managers.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use super::Options;
use super::background::Background;
use crate::content::{Diagnostics, Sources};
use crate::drama::features::FeatureError;
use crate::drama::players::{PlayerKind, PlayerModel};
use crate::drama::strategies::{Effort, Policy, PolicySource, PrepareError, Strategy, StrategyKind};
use crate::drama::{Manager, ManagerError, Story};
use crate::mediation::{Director, Mediator, Scenario};

/// Why content could not be opened or reloaded.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// The files are at fault.
    #[error(transparent)]
    Content(#[from] Diagnostics),
    /// The options are at fault, or do not suit the content.
    #[error("{0}")]
    Options(String),
    /// A weight is at fault.
    #[error(transparent)]
    Weight(#[from] FeatureError),
    /// The strategy does not suit the story.
    #[error(transparent)]
    Strategy(#[from] PrepareError),
    /// The strategy was made for another story.
    #[error(transparent)]
    Manager(#[from] ManagerError),
    /// The playthrough could not be carried over.
    #[error("cannot reload: {0}")]
    Reload(String),
}

impl OpenError {
    /// The located faults, if it is the files that are at fault.
    pub fn diagnostics(&self) -> Option<&Diagnostics> {
        if let Self::Content(diagnostics) = self { Some(diagnostics) } else { None }
    }
}

/// What there is to tell while content is opened.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// The content loads, but this should be looked at. It is ready to print.
    Warning(String),
    /// The share of the training that is done.
    Preparing(f64),
}

/// Reads one file of content and makes its manager as the options say.
pub struct Opener<'a> {
    /// The file.
    pub path: &'a Path,
    /// Supplies it, the files that it names, and the policy.
    pub sources: &'a dyn Sources,
    /// The options.
    pub options: &'a Options,
    on_notice: &'a mut dyn FnMut(Notice),
    /// The latest manager that was trained for, so that reloading an edit to the words alone need not train again.
    pub(super) trained: Option<Manager>,
}

impl<'a> Opener<'a> {
    /// Refuses options that are out of range.
    pub fn new(
        path: &'a Path,
        sources: &'a dyn Sources,
        options: &'a Options,
        on_notice: &'a mut dyn FnMut(Notice),
    ) -> Result<Self, OpenError> {
        options.check().map(|()| Self { path, sources, options, on_notice, trained: None })
    }

    /// Passes on the warnings of content that has loaded.
    pub fn accept<T>(&mut self, (content, warnings): (T, Diagnostics)) -> T {
        warnings.0.iter().for_each(|warning| (self.on_notice)(Notice::Warning(warning.to_string())));
        content
    }

    /// The file as a drama manager's story, with the options' weights and variety.
    pub fn story(&self) -> Result<Story, OpenError> {
        let mut story = Story::load(self.path, self.sources)?;
        self.add_style_fit(&mut story)?;
        let mut weights = Vec::from_iter(&self.options.weights);
        // The largest first, so that the weights are never all 0 on the way.
        weights.sort_by(|a, b| b.1.total_cmp(a.1));
        weights.into_iter().try_for_each(|(feature, &weight)| story.set_weight(feature, weight))?;
        self.options.variety.into_iter().for_each(|variety| story.set_variety(variety));
        Ok(story)
    }

    /// The file as a PDDL story. The options of a drama manager apply to its own, if it has one.
    pub fn director(&mut self) -> Result<Director, OpenError> {
        if self.options.alters_story() {
            let message = "for a PDDL story, weights and variety are set in its drama story's file";
            return Err(OpenError::Options(message.to_owned()));
        }
        let scenario = self.accept(Scenario::load(self.path, self.sources)?);
        scenario.note_on_player().into_iter().for_each(|note| (self.on_notice)(Notice::Warning(note.to_owned())));
        let manager = scenario.story().map(|story| self.manager(story.clone())).transpose()?;
        Ok(Director::with(Mediator::new(scenario), manager)?)
    }

    /// The player model that the manager assumes.
    pub fn player(&self, story: &Story) -> Box<dyn PlayerModel> {
        self.options.player.as_ref().unwrap_or(story.player()).model(story)
    }

    /// The model to solve the story for. One that learns cannot be solved for, so unless the options insist on it,
    /// the default model stands in.
    pub fn solvable_player(&mut self, story: &Story) -> Box<dyn PlayerModel> {
        let player = self.player(story);
        if self.options.player.is_some() || !player.learns() {
            return player;
        }
        let stand_in = PlayerKind::default().model(story);
        (self.on_notice)(Notice::Warning(format!(
            "note: the {} player model learns from the whole history, so the story is solved for {} instead",
            player.name(),
            stand_in.name()
        )));
        stand_in
    }

    /// A drama manager with the options' strategy, budget and seed.
    pub fn manager(&mut self, story: Arc<Story>) -> Result<Manager, OpenError> {
        let kind = self.options.strategy;
        let player = if kind == StrategyKind::Optimal { self.solvable_player(&story) } else { self.player(&story) };
        let strategy = match self.options.policy_path(self.path) {
            Some(path) => match self.ready_made(&path, &story, &*player)? {
                Some(strategy) => strategy,
                None => self.train(&story, player.clone())?,
            },
            None => kind.prepare(&story, &*player)?,
        };
        let mut manager = Manager::with(story, player, strategy)?;
        self.options.budget()?.into_iter().for_each(|budget| manager.set_budget(budget));
        manager.restart(self.options.seed);
        Ok(manager)
    }

    /// From the policy that is named, which must fit, or else from the one beside the story, if that does.
    fn ready_made(
        &mut self,
        path: &Path,
        story: &Arc<Story>,
        player: &dyn PlayerModel,
    ) -> Result<Option<Box<dyn Strategy>>, OpenError> {
        let is_named = self.options.policy.is_some();
        let prepare = |bytes: Vec<u8>| {
            self.options.strategy.prepare_from(story, player, PolicySource::Ready(&Policy::from_bytes(&bytes)?))
        };
        let reason = match self.sources.read(path).map(prepare) {
            Ok(Ok(strategy)) => return Ok(Some(strategy)),
            Err(error) if error.kind() == ErrorKind::NotFound && !is_named => return Ok(None),
            Ok(Err(error)) => error.to_string(),
            Err(error) => error.to_string(),
        };
        let refusal = format!("refused {}: {reason}", path.display());
        if is_named {
            return Err(OpenError::Options(refusal));
        }
        (self.on_notice)(Notice::Warning(format!("warning: {refusal}. Preparing afresh for this run.")));
        Ok(None)
    }

    fn train(&mut self, story: &Arc<Story>, player: Box<dyn PlayerModel>) -> Result<Box<dyn Strategy>, OpenError> {
        let basis = |story: &Story| (story.fingerprint(), story.variety(), story.player().clone(), story.has_map());
        if let Some(trained) = self.trained.as_ref().filter(|trained| basis(trained.story()) == basis(story)) {
            return Ok(dyn_clone::clone_box(trained.strategy()));
        }
        let (kind, effort) = (self.options.strategy, Effort { scale: self.options.effort, ..Effort::default() });
        let (own_story, own_player) = (story.clone(), player.clone());
        let train = move |on_progress: &mut dyn FnMut(f64)| {
            kind.prepare_from(&own_story, &*own_player, PolicySource::Train(effort, on_progress))
        };
        let strategy = match self.options.prepare_in_background {
            true => Box::new(Background::start(move || train(&mut |_| {}).ok())?),
            false => train(&mut |share| (self.on_notice)(Notice::Preparing(share)))?,
        };
        self.trained = Some(Manager::with(story.clone(), player, strategy.clone())?);
        Ok(strategy)
    }
}
