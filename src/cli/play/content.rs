//! The dungeon that a command's options name.

use anyhow::Result;

use crate::Story;
use crate::cli::bundle::sources_for;
use crate::cli::options::StoryOptions;
use crate::games::dungeon::{Dungeon, Layout};

/// The story with the user's weights, on its own map or on a generated one.
pub fn load_story(options: &StoryOptions, layout: Option<&Layout>) -> Result<Story> {
    let own = options.load()?;
    let Some(layout) = layout else { return Ok(own) };
    let mut story = layout.story(&options.path, sources_for(&options.path))?;
    let mut weights: Vec<_> = own.evaluation().weights().collect();
    // The largest first, so that the weights are never all 0 on the way.
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    weights.into_iter().try_for_each(|(feature, weight)| story.set_weight(feature, weight))?;
    Ok(story)
}

pub fn load_dungeon(options: &StoryOptions, layout: Option<&Layout>) -> Result<Dungeon> {
    let (story, path) = (load_story(options, layout)?, &options.path);
    Ok(match layout {
        Some(layout) => layout.dungeon(story, path, sources_for(path))?,
        None => Dungeon::of(story, path, sources_for(path))?.0,
    })
}
