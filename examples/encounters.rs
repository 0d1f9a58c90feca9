//! A chat at the tavern, and the encounter that is chosen after it.
use storyhelm::encounters::{Adventure, Narrator, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut narrator = Narrator::new(Adventure::open("domains/village.ron")?, Setup::default());

    narrator.talk(narrator.adventure().objects().find("brannock")?)?;
    narrator.choose(narrator.find_option("wrestle")?)?; // a fighter, and the smith likes that

    let (decision, step) = narrator.proceed(false)?;
    for cue in &step.lines {
        println!("{:?}: {}", cue.purpose, narrator.say(cue).text);
    }
    for candidate in &decision.passed_over {
        println!("passed over, because {}", narrator.reason(candidate).unwrap_or_default());
    }
    Ok(())
}
