//! Storyhelm as a C library. `include/storyhelm.h` is generated from this crate.
//!
//! # Safety
//!
//! For every function: a pointer is null or valid, text ends in a zero byte, and a session is not used after it is
//! closed.
#![allow(clippy::missing_safety_doc, reason = "one contract, stated above, holds for all")]

// In the order of the header.
mod boundary;

mod session;

mod direct;

pub use boundary::{StoryhelmStatus, storyhelm_error};
pub use direct::*;
pub use session::*;
