//! Declarative optimisation-based drama management: plot points, actions, features and look-ahead.

mod explain;
pub mod features;
mod finish;
mod flags;
mod key;
mod manager;
pub mod players;
mod playthrough;
mod progress;
mod referee;
mod save;
mod simulate;
mod story;
pub mod strategies;

pub use explain::WeighedMove;
pub use manager::{Manager, ManagerError, Report, Surprise};
pub use playthrough::Event;
pub use progress::Progress;
pub use referee::{Move, Referee};
pub use save::{Change, LoadError, SAVE_VERSION, Save};
pub use simulate::SimulatedPlayer;
pub use story::{
    Action, ActionId, Condition, Cooldown, Effect, HintId, LocationId, Lock, MAX_ACTIONS, MAX_PLOT_POINTS, PlotPoint,
    PointId, Story, ThoughtId,
};
