//! What the game tells the player.

use super::{Direction, Dungeon, Refinement, Role};
use crate::content::printable;
use crate::drama::{ActionId, PointId};

/// One thing that the player is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A plot point has happened.
    Happened(PointId),
    /// The manager has done something that shows.
    Acted(ActionId),
    /// The player tried a plot point too early.
    Waiting(PointId),
    /// The player found a note or an item that had already come another way.
    Spare(PointId),
    /// A boss has died with no prize to give.
    Consolation(PointId),
    /// A foe has dropped a note or an item.
    Dropped(PointId),
    /// A foe is about with a note or an item.
    Scurrying(PointId),
    /// A call has come again, through the door on this side.
    HeardAgain(PointId, Direction),
    /// A chasing boss has caught up.
    BurstsIn(PointId),
    /// A plot point is now on the map.
    Marked(PointId),
    /// The player tried a locked door.
    DoorLocked,
    /// The player tried a one-way door from the wrong side.
    DoorOneWay,
    /// One of the story's own locks has opened.
    DoorOpened,
    /// The hero has been knocked out, for this numbered time.
    Fell(u32),
}

impl Line {
    /// The line in the author's words where there are any. It is safe to print on a terminal.
    pub fn words(self, dungeon: &Dungeon) -> String {
        let name = |point| &dungeon.part(point).name;
        let words = match self {
            Self::Happened(point) => dungeon.story().point(point).text.clone().unwrap_or_else(|| {
                let verb = match dungeon.part(point).role {
                    Role::Note => "learn",
                    Role::Item => "take",
                    Role::Boss => "overcome",
                    Role::Prisoner => "meet",
                    Role::Stairs => "reach",
                };
                format!("You {verb}: {}.", name(point))
            }),
            Self::Acted(action) => dungeon.story().action(action).text.clone().unwrap_or_else(|| {
                let each = dungeon.refinements(action).map(|(point, refinement)| describe(refinement, name(point)));
                each.collect::<Vec<_>>().join(" ")
            }),
            Self::Waiting(point) => {
                dungeon.part(point).waiting.clone().unwrap_or_else(|| format!("Not yet: {}.", name(point)))
            }
            Self::Spare(point) => format!("You have no more need of {}.", name(point)),
            Self::Consolation(boss) => {
                dungeon.part(boss).consolation.clone().unwrap_or_else(|| "A heavy purse falls to the floor.".to_owned())
            }
            Self::Dropped(point) => format!("It drops {}.", name(point)),
            Self::Scurrying(point) => format!("A rat is dragging {} about. It is on your map.", name(point)),
            Self::HeardAgain(point, way) => {
                format!(
                    "You hear {} again, through the {} door.",
                    name(point),
                    ["north", "east", "south", "west"][way as usize]
                )
            }
            Self::BurstsIn(boss) => format!("Here comes {}!", name(boss)),
            Self::Marked(point) => format!("On your map: {}.", name(point)),
            Self::DoorLocked => "The door is locked.".to_owned(),
            Self::DoorOneWay => "This door opens only from the other side.".to_owned(),
            Self::DoorOpened => "Somewhere a lock gives way.".to_owned(),
            Self::Fell(_) => "You black out, and come to by the door with half your gold.".to_owned(),
        };
        words.split_whitespace().map(printable).collect::<Vec<_>>().join(" ")
    }
}

impl Dungeon {
    /// What an action did behind the scenes, as words to follow "The manager". It is safe to print on a terminal.
    pub fn account_of(&self, action: ActionId) -> String {
        let account = |(point, refinement)| {
            let name = printable(&self.part(point).name);
            match refinement {
                Refinement::NextRoom => format!("sent {name} ahead to an unexplored room"),
                Refinement::Drop => format!("gave {name} to a foe to drop"),
                Refinement::Call => format!("let you hear where to find {name}"),
                Refinement::Chase => format!("sent {name} after you"),
                Refinement::Talk => format!("sent people to talk, in place of {name}"),
                Refinement::Gift => format!("dropped {name} at your feet"),
                Refinement::Loot => format!("sent a rat with {name}"),
                Refinement::Hide => format!("hid {name}"),
                Refinement::Lock => format!("locked the way to {name}"),
                Refinement::Sleep => format!("put {name} to sleep"),
                Refinement::Restore => format!("let you find {name} again"),
            }
        };
        self.refinements(action).map(account).collect::<Vec<_>>().join(" and ")
    }
}

fn describe(refinement: Refinement, name: &str) -> String {
    match refinement {
        Refinement::NextRoom => format!("Waiting in a room ahead: {name}."),
        Refinement::Drop => format!("A foe ahead carries: {name}."),
        Refinement::Call => format!("A sound carries through the walls. On your map: {name}."),
        Refinement::Chase => format!("Something is coming for you: {name}."),
        Refinement::Talk => "Two strangers walk in, talking.".to_owned(),
        Refinement::Gift => "Something comes loose overhead.".to_owned(),
        Refinement::Loot => "A rat runs in with something in its teeth.".to_owned(),
        Refinement::Hide => format!("Put out of sight: {name}."),
        Refinement::Lock => "Somewhere a door slams, and a bolt slides home.".to_owned(),
        Refinement::Sleep => format!("Nothing stirs: {name}."),
        Refinement::Restore => format!("The way is clear again: {name}."),
    }
}
