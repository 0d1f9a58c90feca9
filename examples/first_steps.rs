//! The whole conversation between a game and its drama manager.
use storyhelm::{Manager, Story};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut manager = Manager::new(Story::open("domains/empath.ron")?);

    manager.happened("info_jail")?; // the player has found a note
    match manager.decide() {
        Some(action) => println!("the game should now {}", manager.story().actions().name(action)),
        None => println!("leave the player be"),
    }
    for weighed in manager.explain().iter().take(3) {
        println!("{:.4} after {}", weighed.value, weighed.action.as_deref().unwrap_or("a pass"));
    }

    let saved = serde_json::to_string(&manager.save())?;
    let changes = manager.load(&serde_json::from_str(&saved)?)?;
    println!("score so far {:.3}; the story has changed in {} ways", manager.score().score, changes.len());
    Ok(())
}
