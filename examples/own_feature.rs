//! A feature of the game's own: two fights in a row are a fault.
use storyhelm::drama::features::{Beat, Feature};
use storyhelm::drama::strategies::Optimal;
use storyhelm::drama::{PointId, players::WorldKnowledge};
use storyhelm::{Manager, Story};

struct Breather {
    fights: [PointId; 2],
}

impl Feature for Breather {
    fn name(&self) -> &str {
        "breather"
    }

    fn chances(&self, _: &Story) -> f64 {
        (self.fights.len() - 1) as f64
    }

    fn faults(&self, beat: &Beat, last_was_a_fight: u64) -> f64 {
        f64::from(last_was_a_fight == 1 && self.fights.contains(&beat.point))
    }

    // One bit is all that it needs of the past, so the story can still be solved exactly.
    fn remember(&self, beat: &Beat, _: u64) -> u64 {
        u64::from(self.fights.contains(&beat.point))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut story = Story::open("domains/empath.ron")?;
    let fights = [story.points().find("king_dead")?, story.points().find("guard_dead")?];
    story.add_feature(Breather { fights }, 1.0)?;

    let solved = Optimal::solve(&story, &WorldKnowledge::new(&story))?;
    println!("expected score: {:.3} unmanaged, {:.3} at best", solved.unmanaged(), solved.optimal());

    let mut manager = Manager::new(story);
    manager.happened("king_dead")?;
    manager.happened("guard_dead")?;
    assert_eq!(manager.score().feature("breather"), Some(0.0));
    Ok(())
}
