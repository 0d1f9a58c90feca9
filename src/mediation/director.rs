//! A mediator and a drama manager in one playthrough.
//!
//! A plot point happens when its condition on the facts first holds. The manager's actions change facts, and one that
//! would put the ending out of reach is not made. The mediator's interventions count as the manager's manipulation.

use super::{ActionId, Event, Mediator, MediatorError, Response, Save, SaveError, Status};
use crate::budget::Budget;
use crate::drama::features::Score;
use crate::drama::{self, Manager, ManagerError, PointId};
use crate::ids::Id;

/// Something that the game should show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    /// A character took a step of the plan.
    Event(Event),
    /// The drama manager made a move, which may have changed facts.
    Move(drama::ActionId, Option<Event>),
    /// A plot point's condition came true.
    PlotPoint(PointId),
}

/// Runs a PDDL story, with a drama manager if it has a story for one.
#[derive(Clone)]
pub struct Director {
    mediator: Mediator,
    manager: Option<Manager>,
}

impl Director {
    /// With the default manager for the scenario's story, whose preparation can take seconds.
    pub fn new(mediator: Mediator) -> Self {
        let manager = mediator.scenario().story().map(|story| Manager::new(story.clone()));
        Self { mediator, manager }
    }

    /// With a manager of the game's choice, which must be for [`super::Scenario::story`]; or with none.
    pub fn with(mediator: Mediator, manager: Option<Manager>) -> Result<Self, ManagerError> {
        let story = mediator.scenario().story().map(|story| story.fingerprint());
        match manager.as_ref().filter(|manager| Some(manager.story().fingerprint()) != story) {
            Some(manager) => Err(ManagerError::WrongStory(manager.strategy().name())),
            None => Ok(Self { mediator, manager }),
        }
    }

    /// The mediator.
    pub fn mediator(&self) -> &Mediator {
        &self.mediator
    }

    /// The drama manager.
    pub fn manager(&self) -> Option<&Manager> {
        self.manager.as_ref()
    }

    /// See [`Mediator::set_repairs`].
    pub fn set_repairs(&mut self, repairs: &[super::Repair]) {
        self.mediator.set_repairs(repairs);
    }

    /// Starts a new playthrough. The seed is the manager's; without one, it takes its next.
    pub fn reset(&mut self, seed: Option<u64>) {
        self.mediator.reset();
        match (&mut self.manager, seed) {
            (Some(manager), Some(seed)) => manager.restart(seed),
            (Some(manager), None) => manager.reset(),
            (None, _) => {}
        }
    }

    /// Like [`Mediator::act`], and gives the plot points that follow.
    pub fn act(&mut self, action: ActionId) -> Result<(Response, Vec<Happening>), MediatorError> {
        let response = self.mediator.act(action)?;
        Ok(self.with_plot_points(response))
    }

    /// See [`Mediator::begin`].
    pub fn begin(&mut self, action: ActionId) -> Result<(), MediatorError> {
        self.mediator.begin(action)
    }

    /// Like [`Mediator::think`], and gives the plot points that follow.
    pub fn think(&mut self, budget: Budget) -> Option<(Response, Vec<Happening>)> {
        self.mediator.think(budget).map(|response| self.with_plot_points(response))
    }

    fn with_plot_points(&mut self, response: Response) -> (Response, Vec<Happening>) {
        let mut happenings = Vec::new();
        report_points(&mut self.mediator, &mut self.manager, &mut happenings);
        (response, happenings)
    }

    /// The world's turn: the manager's move if one is due, and then [`Mediator::advance`].
    pub fn advance(&mut self) -> Result<Vec<Happening>, MediatorError> {
        self.mediator.check_ready()?;
        let mut happenings = Vec::from_iter(self.manager_move());
        report_points(&mut self.mediator, &mut self.manager, &mut happenings);
        self.mediator.advance_with(|mediator, event| {
            happenings.push(Happening::Event(event));
            report_points(mediator, &mut self.manager, &mut happenings);
        });
        Ok(happenings)
    }

    fn manager_move(&mut self) -> Option<Happening> {
        let manager = self.manager.as_mut().filter(|_| self.mediator.status() == Status::Running)?;
        let task = self.mediator.scenario().task().clone();
        loop {
            let choice = manager.may_act().then(|| manager.decide())??;
            let Some(action) = task.direction(manager.story().actions().name(choice)) else {
                return Some(Happening::Move(choice, None));
            };
            match self.mediator.direct(action) {
                Some(event) => return Some(Happening::Move(choice, Some(event))),
                None => _ = manager.failed().ok()?,
            }
        }
    }

    /// The manager's score of the story so far, with the interventions counted as manipulation.
    pub fn score(&self) -> Option<Score> {
        let (manager, drama) = (self.manager.as_ref()?, self.mediator.scenario().drama.as_ref()?);
        let (evaluation, mut faults) = (manager.story().evaluation(), manager.faults().to_vec());
        let manipulation = evaluation.weights().position(|(feature, _)| feature == "manipulation")?;
        faults[manipulation] +=
            self.mediator.interventions().iter().map(|&it| drama.manipulation[it as usize]).sum::<f64>();
        if self.mediator.status() == Status::Lost && !manager.progress().has_ended() {
            evaluation.count_dead_end(1.0, &mut faults);
        }
        Some(evaluation.score(&faults))
    }

    /// Both playthroughs in one save.
    pub fn save(&self) -> Save {
        let mut save = self.mediator.save();
        save.drama = self.manager.as_ref().map(Manager::save);
        save
    }

    /// See [`Mediator::load`].
    pub fn load(&mut self, save: &Save) -> Result<Vec<String>, SaveError> {
        let (mut manager, mut of_drama) = (self.manager.clone(), Vec::new());
        match (&mut manager, &save.drama) {
            (Some(manager), Some(save)) => of_drama.extend(manager.load(save)?.iter().map(ToString::to_string)),
            (Some(manager), None) => {
                manager.reset();
                of_drama.push("the save has no drama manager, which starts afresh".to_owned());
            }
            (None, _) => {}
        }
        let changes = self.mediator.load(save)?;
        self.manager = manager;
        Ok([changes, of_drama].concat())
    }
}

/// Endings come last, so that whatever came true with them still counts.
fn report_points(mediator: &mut Mediator, manager: &mut Option<Manager>, happenings: &mut Vec<Happening>) {
    let Some(manager) = manager else { return };
    let (story, task) = (manager.story().clone(), mediator.scenario().task().clone());
    for is_ending in [false, true] {
        for point in story.points().ids().filter(|&point| story.point(point).ending == is_ending) {
            let is_new = !manager.progress().has_happened(point) && !manager.progress().has_ended();
            if is_new && task.watched[point.index()].holds(mediator.state()) {
                manager.report(point);
                mediator.tell(point.index());
                happenings.push(Happening::PlotPoint(point));
            }
        }
    }
}
