//! A player model of the game's own: someone who sticks to the quest in hand.
use std::sync::Arc;

use storyhelm::drama::players::PlayerModel;
use storyhelm::drama::strategies::StrategyKind;
use storyhelm::drama::{PointId, Progress};
use storyhelm::{Manager, Story};

#[derive(Clone)]
struct SingleMinded;

impl PlayerModel for SingleMinded {
    fn name(&self) -> String {
        "single-minded".to_owned()
    }

    fn weigh(&mut self, story: &Story, progress: &Progress, odds: &mut [(PointId, f64)]) {
        for (point, weight) in odds {
            *weight = if story.point(*point).thought == progress.thought() { 10.0 } else { 1.0 };
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let story = Arc::new(Story::open("domains/empath.ron")?);
    let strategy = StrategyKind::Default.prepare(&story, &SingleMinded)?;
    let mut manager = Manager::with(story.clone(), Box::new(SingleMinded), strategy)?;

    manager.happened("info_jail")?;
    for (point, chance) in manager.predict() {
        println!("{chance:.2} {}", story.points().name(point));
    }
    Ok(())
}
