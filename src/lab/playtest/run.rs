//! What is measured in one game.

use crate::drama::{ActionId, Event, PointId, Progress};
use crate::games::dungeon::{Game, Outcome};

pub(super) struct Run {
    pub outcome: Option<Outcome>,
    pub score: f64,
    pub features: Vec<f64>,
    pub broken_links: u32,
    pub longest_walk: u32,
    /// The doors walked to each plot point, since the one before.
    pub walks: Vec<(PointId, u32)>,
    pub doors: u32,
    pub ticks: u32,
    pub moves: Vec<ActionId>,
}

impl Run {
    pub fn of(game: &Game) -> Self {
        // The dungeon's story, since the manager's may have other weights.
        let (story, manager) = (game.dungeon().story(), game.manager());
        let mut faults = manager.faults().to_vec();
        if !manager.progress().has_ended() {
            story.evaluation().count_dead_end(1.0, &mut faults);
        }
        let mut run = Self {
            outcome: game.outcome(),
            score: story.evaluation().total(&faults),
            features: story.evaluation().values(&faults).collect(),
            broken_links: 0,
            longest_walk: 0,
            walks: Vec::new(),
            doors: 0,
            ticks: game.tick(),
            moves: Vec::new(),
        };
        let (mut before, mut walk) = (Progress::start(story), 0);
        for &event in manager.events() {
            match event {
                Event::Decided(action) => run.moves.extend(action),
                Event::Moved(_) => {
                    walk += 1;
                    run.doors += 1;
                    run.longest_walk = run.longest_walk.max(walk);
                }
                Event::Happened(id) => {
                    let point = story.point(id);
                    let missing =
                        point.motivated_by.iter().filter(|&&it| !before.has_happened(it) && !before.is_ruled_out(it));
                    let too_late = point.sets_up.iter().filter(|&&it| before.has_happened(it));
                    run.broken_links += (missing.count() + too_late.count()) as u32;
                    run.walks.push((id, walk));
                    before.happen(story, id);
                    walk = 0;
                }
                Event::Placed(..) => {}
            }
        }
        run
    }
}
