//! Plan mediation: the player may do anything, and the story survives.
//!
//! A [`Scenario`] is a PDDL story. A [`Mediator`] keeps a plan for its goal, which the characters act out. When the
//! player breaks the plan it finds another, and when there is none it changes what the player has not observed.
//!
//! ```
//! use storyhelm::mediation::{Mediator, Repair, Scenario, Status};
//!
//! let mut mediator = Mediator::new(Scenario::open("domains/noir/mediation.ron")?);
//! let take = mediator.scenario().task().find_action("(take-object thursday grenade warehouse)", mediator.state())?;
//! let response = mediator.act(take)?;
//! assert_eq!(response.alibi.unwrap().repair, Repair::OperatorRevision);
//! assert_eq!(response.status, Status::Running);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod director;
mod ground;
mod mediator;
mod narration;
mod pddl;
mod planner;
mod rows;
mod scenario;
mod senses;
mod task;
mod tree;

pub use audit::{Audit, Bound, DeadEnd};
pub use director::{Director, Happening};
pub use ground::{MAX_GROUND_ITEMS, MAX_GROUND_LITERALS, MAX_GROUNDING_STEPS};
pub use mediator::{
    Alibi, Dependency, Event, Kind, Link, Mediator, MediatorError, Response, SAVE_VERSION, Save, SaveError, Sighting,
    Status,
};
pub use pddl::{MAX_NESTING, MAX_OBJECTS, MAX_TYPES, MAX_VARIABLES, ObjectId, OperatorId, Role};
pub use planner::{MAX_SEARCH_BYTES, Outcome, Planner, Search};
pub(crate) use scenario::is_pddl;
pub use scenario::{Limits, Repair, Scenario, check_pddl};
pub use task::{ActionError, ActionId, FactId, Literal, RuleId, State, Task};
pub use tree::{Branch, Tree, TreeNode};
