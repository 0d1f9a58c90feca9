//! A minute of the bundled conversation, at 60 frames a second.

use std::time::Duration;

use storyhelm::conversation::{Conversation, Scene, What};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut conversation = Conversation::new(Scene::open("domains/conversation.tsv")?, 7);
    let scene = conversation.scene().clone();

    for _frame in 0..60 * 60 {
        for happening in conversation.tick(Duration::from_secs(1) / 60) {
            match happening.what {
                What::Began(line, _) => println!("[{}] {}", scene.lines().name(line), scene.line(line).text),
                What::FauxPas { kind, .. } => println!("(a frown: {})", kind.name()),
                _ => {}
            }
        }
        // A game would show the menu. This player takes its first line whenever there is a silence.
        if let (None, Some(offer)) = (conversation.speaker(), conversation.menu().first()) {
            conversation.say(offer.line)?;
        }
    }
    Ok(())
}
