//! Plan mediation: the player may do anything, and the story survives.

mod ground;
mod pddl;
mod planner;
mod rows;
mod task;

pub use ground::{MAX_GROUND_ITEMS, MAX_GROUND_LITERALS, MAX_GROUNDING_STEPS};
pub use pddl::{MAX_NESTING, MAX_OBJECTS, MAX_TYPES, MAX_VARIABLES, ObjectId, OperatorId, Role};
pub use planner::{MAX_SEARCH_BYTES, Outcome, Planner, Search};
pub use task::{ActionError, ActionId, FactId, Literal, RuleId, State, Task};
