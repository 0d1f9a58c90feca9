//! Reports as single HTML pages, with no scripts and nothing to fetch.
//!
//! A report is a template that extends `page.html` and draws with the macros of `charts.html`. The modules here work
//! out geometry only: all markup is in the templates, where the author's text is escaped.

pub(crate) mod charts;
pub(crate) mod comparison;
mod conversation;
#[cfg(feature = "studio")]
pub(crate) mod distributions;
mod encounters;
mod game;
pub(crate) mod map_view;
mod mediation;
mod mystery;
pub(crate) mod page;
mod playtest;
pub(crate) mod story_graph;

pub use comparison::html;
pub use game::selections_html;
pub use mediation::{repairs_html, tree_svg};
pub use mystery::case_file;
