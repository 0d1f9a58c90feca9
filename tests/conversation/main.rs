//! Conversations follow their stated rules, whatever the frame rate, and sheets load as people save them.

mod attention;
mod bundled;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod directing;
mod faults;
mod large;
mod properties;
mod sheets;
mod stages;
mod turns;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use storyhelm::content::{Diagnostics, Memory};
use storyhelm::conversation::{ActorId, Conversation, Director, Happening, Regard, Scene, What};

const HEADER: &str = "Id|Topic|Stage|Actor|Complexity|Text|Turn|Tangents|Event|Answers|Needs|Anger";
/// Takes 2 s to say.
const WORDS: &str = "Thirty-seven characters, to the last.";

static BUNDLED: LazyLock<Director> =
    LazyLock::new(|| Director::new(Conversation::new(Scene::open("domains/conversation.tsv").unwrap(), 0)));

/// `rows` follow [`HEADER`], and `~` stands for [`WORDS`].
fn files(rows: &str, settings: &str) -> Memory {
    let sheet = format!("{HEADER}\n{}", rows.trim()).replace('|', "\t").replace('~', WORDS);
    Memory::default().with("a.tsv", sheet).with("a.ron", format!("Conversation({settings})"))
}

fn load(rows: &str, settings: &str) -> Result<(Scene, Diagnostics), Diagnostics> {
    Scene::load("a.tsv", &files(rows, settings))
}

/// A conversation that is driven by names.
struct Talk(Conversation);

impl Talk {
    fn new(rows: &str, settings: &str) -> Self {
        Self(Conversation::new(load(rows, settings).unwrap().0, 0))
    }

    fn scene(&self) -> Arc<Scene> {
        self.0.scene().clone()
    }

    fn actor(&self, name: &str) -> ActorId {
        self.scene().actors().find(name).unwrap()
    }

    fn wait(&mut self, millis: u64) -> Vec<Happening> {
        self.0.tick(Duration::from_millis(millis)).collect()
    }

    #[track_caller]
    fn begin(&mut self, line: &str) {
        self.0.say(self.scene().lines().find(line).unwrap()).unwrap();
    }

    /// Each line from its first word to its last.
    #[track_caller]
    fn say(&mut self, lines: &str) -> &mut Self {
        for line in lines.split_whitespace() {
            self.begin(line);
            self.wait(self.0.speech().unwrap().length.as_millis() as u64);
        }
        self
    }

    /// Waits for somebody to speak, and gives the line and the milliseconds waited.
    #[track_caller]
    fn next_line(&mut self) -> (String, u64) {
        let start = self.0.elapsed();
        self.wait(0);
        loop {
            let happenings: Vec<_> = self.0.tick(self.0.time_to_next().expect("nobody will speak")).collect();
            if let Some(What::Began(line, _)) = happenings.last().map(|happening| happening.what) {
                return (self.scene().lines().name(line).to_owned(), (self.0.elapsed() - start).as_millis() as u64);
            }
        }
    }

    /// In alphabetical order.
    fn offers(&self, actor: &str) -> String {
        let (scene, mut offers) = (self.scene(), Vec::new());
        self.0.offers(self.actor(actor), &mut offers);
        let mut names: Vec<_> = offers.iter().map(|offer| scene.lines().name(offer.line)).collect();
        names.sort_unstable();
        names.join(" ")
    }

    fn regard(&self, actor: &str, topic: &str) -> Regard {
        let topic = self.scene().topics().find(topic).unwrap();
        self.0.attention(self.actor(actor)).nth(storyhelm::Id::index(topic)).unwrap()
    }

    fn feels(&self, actor: &str, emotion: &str) -> f64 {
        self.0.emotion(self.actor(actor), self.scene().emotions().find(emotion).unwrap())
    }
}
