//! Where the player can lose every ending with no help from the manager.

use std::collections::{BTreeMap, VecDeque};

use hashbrown::HashSet;

use super::{PointId, Story};
use crate::content::Node;
use crate::drama::{Progress, Referee};
use crate::ids::Id;
use crate::map::{DoorId, UNREACHABLE};
use crate::random::{pick, stream};

/// Each half of the search stops after about this many plot points have been stepped through.
const MAX_STEPS: usize = 8_000_000;
/// So many rooms measured count as one of those steps.
const ROOMS_A_STEP: usize = 32;

/// The step that loses the endings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Misstep {
    Point(PointId),
    Door(DoorId),
}

struct Search<'a> {
    story: &'a Story,
    referee: Referee,
    steps: usize,
    /// With what happened before, the shortest way found first.
    missteps: BTreeMap<Misstep, Vec<PointId>>,
}

pub(super) fn report(story: &Story, whole: Node, declarations: &[Node]) {
    if !story.structure.has_forks {
        return;
    }
    let mut search = Search { story, referee: Referee::new(story), steps: 0, missteps: BTreeMap::new() };
    search.run();
    for (misstep, before) in search.missteps {
        let names: Vec<_> = before.iter().map(|&point| story.points().name(point)).collect();
        let when = if names.is_empty() { "at the start".to_owned() } else { format!("after {}", names.join(", ")) };
        match misstep {
            Misstep::Point(point) => declarations[point.index()]
                .warn(format_args!("dead end: no ending is left if {:?} happens {when}", story.points().name(point))),
            Misstep::Door(door) => {
                let door = story.map().doors()[door.index()];
                let [from, to] = [door.from, door.to].map(|room| story.map().rooms().name(room));
                whole.warn(format_args!(
                    "dead end: no ending is left if the player takes the one-way door from {from:?} to {to:?} {when}"
                ));
            }
        }
    }
}

impl Search<'_> {
    /// Breadth first, which gives the shortest ways; where that cannot finish, random playthroughs reach the late story.
    fn run(&mut self) {
        let start = Progress::start(self.story);
        let (mut queue, mut seen) = (VecDeque::from([(start.clone(), Vec::new())]), HashSet::new());
        while let Some((progress, before)) = queue.pop_front() {
            self.try_doors(&progress, &before);
            for point in progress.open_points() {
                if let Some(next) =
                    self.try_point(&progress, &before, point).filter(|next| seen.insert(next.plot_key(self.story)))
                {
                    queue.push_back((next, [&before[..], &[point]].concat()));
                }
                if self.steps > MAX_STEPS {
                    return self.wander(&start);
                }
            }
        }
    }

    fn wander(&mut self, start: &Progress) {
        let mut random = stream(0, 0);
        let (mut progress, mut before) = (start.clone(), Vec::new());
        while self.steps < 2 * MAX_STEPS {
            self.steps += 1;
            self.try_doors(&progress, &before);
            let point = pick(&progress.open_points().collect::<Vec<_>>(), &mut random);
            match point.and_then(|point| self.try_point(&progress, &before, point)) {
                Some(next) => {
                    progress = next;
                    before.extend(point);
                }
                None => (progress, before) = (start.clone(), Vec::new()),
            }
        }
    }

    /// The progress after `point`, if the story can go on from there.
    fn try_point(&mut self, progress: &Progress, before: &[PointId], point: PointId) -> Option<Progress> {
        let mut next = progress.clone();
        next.happen(self.story, point);
        if self.is_lost(&next) {
            self.missteps.entry(Misstep::Point(point)).or_insert_with(|| before.to_vec());
            return None;
        }
        (!next.has_ended()).then_some(next)
    }

    fn try_doors(&mut self, progress: &Progress, before: &[PointId]) {
        let story = self.story;
        for (index, door) in story.map().doors().iter().enumerate().filter(|(_, door)| door.one_way) {
            let misstep = Misstep::Door(DoorId::new(index));
            let is_passable =
                progress.is_usable(DoorId::new(index)) && progress.distance_to(story, door.from) != UNREACHABLE;
            if is_passable && self.steps < 2 * MAX_STEPS && !self.missteps.contains_key(&misstep) {
                let [lost_before, lost_after] = [door.from, door.to].map(|room| {
                    let mut there = progress.clone();
                    there.walk_to(story, room);
                    self.is_lost(&there)
                });
                if lost_after && !lost_before {
                    self.missteps.insert(misstep, before.to_vec());
                }
            }
        }
    }

    fn is_lost(&mut self, progress: &Progress) -> bool {
        let is_lost = self.referee.can_finish(self.story, progress) == Some(false);
        let (story, points, rooms) = (self.story, self.story.points().len(), self.story.map().rooms().len());
        // With barriers, the map is measured again after every plot point on the way to an ending.
        let has_barriers = !story.locks().is_empty() || story.structure.has_one_way_doors;
        let surveys = if has_barriers { points * rooms / ROOMS_A_STEP } else { 0 };
        self.steps += (points + rooms) * (1 + self.referee.forks_searched()) + surveys;
        is_lost
    }
}
