//! The outside peer: plain Monte Carlo tree search from the mct-rs crate, on our rules and our exact player model.

use std::cell::RefCell;
use std::sync::Arc;

use mct_rs::mcts::MCTS;
use mct_rs::mdp::MDP;
use mct_rs::policy::RolloutPolicy;
use storyhelm::Story;
use storyhelm::budget::Meter;
use storyhelm::drama::features::Beat;
use storyhelm::drama::players::{Odds, predict};
use storyhelm::drama::strategies::{Strategy, Turn, Verdict};
use storyhelm::drama::{Move, Progress};
use storyhelm::random::{Random, draw, pick, stream};

pub const NAME: &str = "mct-rs";
/// Its timeout is in whole milliseconds.
pub const LEAST_MICROS: u64 = 1000;

#[derive(Clone)]
pub struct TreeSearch(Arc<Story>);

impl TreeSearch {
    pub fn new(story: &Arc<Story>) -> Self {
        Self(story.clone())
    }
}

impl Strategy for TreeSearch {
    fn name(&self) -> String {
        NAME.to_owned()
    }

    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict {
        let (seed, millis) = (turn.seed, meter.time_left().map_or(1, |left| (left.as_micros() + 500) / 1000));
        let process = Process {
            story: &self.0,
            start: turn.progress,
            turn: RefCell::new(turn),
            random: RefCell::new(stream(seed, 0)),
        };
        let mut search = MCTS::new(process, AnyMove(RefCell::new(stream(seed, 1))));
        search.mcts(millis);
        Verdict::settled(
            search.best_action(mct_rs::strategy::Strategy::HighestQValue).map_or(Move::Pass, |best| best.0),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Choice(Move);

impl mct_rs::action::Action for Choice {}

/// The crate backs up only what its rollouts earn, so the whole score is paid by one last step after the ending.
#[derive(Clone)]
struct State {
    progress: Progress,
    loss: f64,
    is_paid: bool,
}

impl PartialEq for State {
    fn eq(&self, _: &Self) -> bool {
        unreachable!("the search never compares states")
    }
}

impl Eq for State {}

struct Process<'a, 't> {
    story: &'a Story,
    start: &'a Progress,
    turn: RefCell<&'a mut Turn<'t>>,
    random: RefCell<Random>,
}

impl MDP<State, Choice> for Process<'_, '_> {
    fn get_initial_state(&self) -> State {
        State { progress: self.start.clone(), loss: 0.0, is_paid: false }
    }

    fn get_actions(&self, state: &State) -> Vec<Choice> {
        let referee = &mut self.turn.borrow_mut().referee;
        let legal: Vec<_> = Move::all(self.story)
            .filter(|&choice| referee.is_legal(self.story, &state.progress, choice))
            .map(Choice)
            .collect();
        if legal.is_empty() { vec![Choice(Move::Pass)] } else { legal }
    }

    /// In place of the crate's own, which builds every outcome to keep one and rounds the odds to thousandths.
    fn execute(&self, state: &State, &Choice(choice): &Choice) -> (State, f64, bool) {
        let (story, mut next, mut odds) = (self.story, state.clone(), Odds::new());
        choice.action().into_iter().for_each(|action| next.progress.enact(story, action));
        predict(self.turn.borrow_mut().player, story, &next.progress, &mut odds);
        let Some(point) = draw(&odds, &mut self.random.borrow_mut()) else {
            return (State { is_paid: true, ..next }, 1.0 - state.loss, true);
        };
        next.loss += story.evaluation().move_loss(story, choice)
            + story.evaluation().loss(&Beat::new(story, &next.progress, point));
        next.progress.happen(story, point);
        (next, 0.0, false)
    }

    fn is_terminal(&self, state: &State) -> bool {
        state.is_paid
    }

    fn get_discount_factor(&self) -> f64 {
        1.0
    }

    fn get_states(&self) -> Vec<State> {
        unreachable!("the search never lists states")
    }

    fn get_goal_states(&self) -> Vec<State> {
        unreachable!("the search never lists states")
    }

    fn get_transitions(&self, _: &State, _: &Choice) -> Vec<(State, f64)> {
        unreachable!("only the crate's own `execute` calls this")
    }

    fn get_reward(&self, _: &State, _: &Choice, _: &State) -> f64 {
        unreachable!("only the crate's own `execute` calls this")
    }
}

/// The crate's random rollout, without its system call for each draw.
struct AnyMove(RefCell<Random>);

impl<M> RolloutPolicy<M, State, Choice> for AnyMove {
    fn pick(&self, _: &State, actions: &Vec<Choice>) -> Choice {
        pick(actions, &mut self.0.borrow_mut()).unwrap_or(Choice(Move::Pass))
    }
}
