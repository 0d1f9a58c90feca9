//! A drama manager's per-frame calls by plain numbers, for bindings that would rather not pay for JSON.

use super::Session;
use crate::drama::Manager;
use crate::ids::{Id, Names, UnknownName};

/// One of a story's lists. A thing's number is its place in the list, from 0, until the story is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// The plot points.
    PlotPoints,
    /// The manager's actions.
    Actions,
    /// The rooms.
    Rooms,
}

/// Why a direct call was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DirectError {
    /// The session serves another kind of content.
    #[error("this call is for a drama manager's story; speak to other content by requests")]
    NotAStory,
    /// A kind of thing, the number given, and how many there are.
    #[error("there is no {0} number {1}; there are {2}, counted from 0")]
    NoSuchNumber(&'static str, u32, usize),
    /// The story has no such name.
    #[error(transparent)]
    Name(#[from] UnknownName),
}

impl TryFrom<u32> for List {
    type Error = DirectError;

    fn try_from(number: u32) -> Result<Self, DirectError> {
        let lists = [Self::PlotPoints, Self::Actions, Self::Rooms];
        lists.get(number as usize).copied().ok_or(DirectError::NoSuchNumber("list", number, lists.len()))
    }
}

impl Session {
    /// The drama manager, if that is what is served.
    #[inline]
    pub fn manager(&mut self) -> Result<&mut Manager, DirectError> {
        self.served().ok_or(DirectError::NotAStory)
    }

    /// The number of the thing called `name`.
    pub fn number(&mut self, list: List, name: &str) -> Result<u32, DirectError> {
        let story = self.manager()?.story();
        Ok(match list {
            List::PlotPoints => story.points().find(name)?.index(),
            List::Actions => story.actions().find(name)?.index(),
            List::Rooms => story.map().rooms().find(name)?.index(),
        } as u32)
    }

    /// The name of the thing with this number.
    pub fn name(&mut self, list: List, number: u32) -> Result<&str, DirectError> {
        let story = self.manager()?.story();
        Ok(match list {
            List::PlotPoints => story.points().name(id(story.points(), number)?),
            List::Actions => story.actions().name(id(story.actions(), number)?),
            List::Rooms => story.map().rooms().name(id(story.map().rooms(), number)?),
        })
    }

    /// [`Manager::report`] by number. Says whether the story has ended.
    #[inline]
    pub fn report(&mut self, plot_point: u32) -> Result<bool, DirectError> {
        let manager = self.manager()?;
        Ok(manager.report(id(manager.story().points(), plot_point)?).ended)
    }

    /// [`Manager::moved`] by number.
    #[inline]
    pub fn moved(&mut self, room: u32) -> Result<(), DirectError> {
        let manager = self.manager()?;
        manager.moved(id(manager.story().map().rooms(), room)?);
        Ok(())
    }
}

#[inline]
fn id<I: Id>(names: &Names<I>, number: u32) -> Result<I, DirectError> {
    match number as usize {
        index if index < names.len() => Ok(I::new(index)),
        _ => Err(DirectError::NoSuchNumber(names.kind(), number, names.len())),
    }
}
