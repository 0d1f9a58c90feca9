//! A strategy of the game's own, set beside ours: it hints at whatever goes on with the current thought.
use storyhelm::budget::Meter;
use storyhelm::drama::strategies::{Strategy, Turn, Verdict};
use storyhelm::drama::{Effect, Move};
use storyhelm::lab::Experiment;
use storyhelm::{Manager, Story};

#[derive(Clone)]
struct StayOnTopic;

impl Strategy for StayOnTopic {
    fn name(&self) -> String {
        "stay on topic".to_owned()
    }

    fn think(&mut self, turn: &mut Turn, _: &mut Meter) -> Verdict {
        let (story, thought) = (turn.story, turn.progress.thought());
        let is_on_topic = |&action: &_| matches!(story.action(action).effects[0], Effect::Hint(point, ..) if story.point(point).thought == thought);
        let hint = turn.legal_moves().into_iter().filter_map(Move::action).find(is_on_topic);
        Verdict::settled(hint.map_or(Move::Pass, Move::Act))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let experiment = Experiment::new(Story::open("domains/empath.ron")?, 200);
    let own = Manager::with(experiment.story.clone(), experiment.assumed.clone(), Box::new(StayOnTopic))?;
    let ours = Manager::new(experiment.story.clone());
    for result in experiment.run(vec![("own".into(), own), ("default".into(), ours)], &|_| {})?.strategies {
        println!("{:.3} {}", result.summary.mean, result.method);
    }
    Ok(())
}
