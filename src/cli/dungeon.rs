//! The dungeon and the manager that a command's options name.

use std::sync::Arc;

use anyhow::Result;

use super::bundle::sources_for;
use super::options::{StoryOptions, ThinkingOptions};
use super::output::share_bar;
use crate::drama::strategies::{Effort, PolicySource, StrategyKind};
use crate::games::dungeon::{Dungeon, Guide, Layout};
use crate::{Manager, Story};

/// The story with the user's weights, on its own map or on a generated one.
pub(super) fn load_story(options: &StoryOptions, layout: Option<&Layout>) -> Result<Story> {
    let own = options.load()?;
    let Some(layout) = layout else { return Ok(own) };
    let mut story = layout.story(&options.path, sources_for(&options.path))?;
    let mut weights: Vec<_> = own.evaluation().weights().collect();
    // The largest first, so that the weights are never all 0 on the way.
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    weights.into_iter().try_for_each(|(feature, weight)| story.set_weight(feature, weight))?;
    story.set_variety(own.variety());
    Ok(story)
}

pub(super) fn load_dungeon(options: &StoryOptions, layout: Option<&Layout>) -> Result<Dungeon> {
    let (story, path) = (load_story(options, layout)?, &options.path);
    Ok(match layout {
        Some(layout) => layout.dungeon(story, path, sources_for(path))?,
        None => Dungeon::of(story, path, sources_for(path))?.0,
    })
}

/// The default strategy gets the dungeon's guide. One that the user names plays alone, so that it can be compared.
pub(super) fn make_manager(
    options: &StoryOptions,
    thinking: &ThinkingOptions,
    story: Arc<Story>,
    kind: StrategyKind,
    is_variant: bool,
) -> Result<Manager> {
    // A prepared policy fits only the story as it stands, and not a variant with another map or weight.
    let mut manager = if is_variant && matches!(kind, StrategyKind::Default | StrategyKind::Lookahead) {
        let mut manager = thinking.manager(options, story.clone(), StrategyKind::None)?;
        let (effort, mut bar) = (Effort { scale: options.effort, ..Effort::default() }, share_bar("preparing"));
        manager.set_strategy(kind.prepare_from(&story, manager.player(), PolicySource::Train(effort, &mut bar))?)?;
        manager
    } else {
        thinking.manager(options, story, kind)?
    };
    if kind == StrategyKind::Default {
        manager.set_strategy(Box::new(Guide(dyn_clone::clone_box(manager.strategy()))))?;
    }
    Ok(manager)
}
