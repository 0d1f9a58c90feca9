//! Ideas for quests: a concept's neighbours, and short paths between two concepts, in a graph of common sense.
//!
//! ```
//! use storyhelm::brainstorm::{Graph, Query};
//!
//! let query = Query { from: Some("underground".into()), to: Some("light".into()), ..Query::default() };
//! for path in Graph::adventure().search(&query)?.paths {
//!     println!("{}", path.text);
//! }
//! # Ok::<(), storyhelm::brainstorm::QueryError>(())
//! ```

mod builder;
mod cost;
mod graph;
mod ideas;
mod index;
mod open;
mod query;
mod read;
mod relations;
mod search;
mod vocabulary;

pub use graph::Graph;
pub use ideas::{Idea, Ideas, Link};
pub use open::index_beside;
pub use query::{MOST_CONCEPTS, MOST_PATHS, Query, QueryError};
pub use relations::RelationInfo;
