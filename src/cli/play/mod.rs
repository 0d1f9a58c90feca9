//! `storyhelm play`

pub(super) mod content;
