//! An adventure of encounters, played a line at a time.

mod backstage;

use anyhow::Result;
use serde::Serialize;

use super::Arguments;
use super::lines::{fitting, list, numbered, prompt, save_file, say};
use super::saves::{SaveFile, Saveable};
use crate::encounters::{ChoiceId, Cue, Decision, Narrator, Purpose, Step};
use crate::rules::ObjectId;
use crate::saves::from_json;

/// More options than this are reached by typing some of their words.
const MOST_LISTED: usize = 40;
const HELP: &str = "Type an option's number, or enough of its words. Also: look, save, quit. \
                    To see behind the scenes: why, style, people.";

#[derive(Clone, Copy)]
enum Order {
    Choose(ChoiceId),
    Talk(ObjectId),
    MoveOn,
}

struct Sitting {
    narrator: Narrator,
    save_file: SaveFile,
    /// What the numbers on the screen stand for.
    listed: Vec<Order>,
    latest: Option<Decision>,
}

impl Saveable for Narrator {
    fn record(&self) -> impl Serialize {
        self.save()
    }

    fn has_ended(&self) -> bool {
        self.journey().has_ended
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { story, thinking, strategy, resume, .. } = arguments;
    let mut save_file = save_file(arguments, &story.path)?;
    let mut narrator = story.open(&thinking.options(story, *strategy), |opener| opener.narrator())?;
    if let Some(path) = resume {
        save_file.resume(path, |json| Ok(narrator.load(&from_json(json)?)?))?;
    }
    [narrator.adventure().name(), HELP].into_iter().try_for_each(say)?;
    let mut sitting = Sitting { narrator, save_file, listed: Vec::new(), latest: None };
    sitting.look()?;
    while !sitting.narrator.has_ended()
        && let Some(line) = prompt()?
        && sitting.obey(&line)?
    {}
    sitting.save_file.log_leaving(&sitting.narrator)
}

impl Sitting {
    /// Says whether play goes on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        match &*line.to_lowercase() {
            "quit" | "q" | "exit" => return Ok(false),
            "help" | "?" => say(HELP),
            "look" | "l" | "" => self.look(),
            "save" => self.save_file.save_on_request(&self.narrator),
            "why" => backstage::why(&self.narrator, self.latest.as_ref()),
            "style" => backstage::style(&self.narrator),
            "people" => backstage::people(&self.narrator),
            _ => match &self.fitting(line)[..] {
                [] => say("That is none of your options. Type look to see them."),
                &[order] => self.turn(order),
                several => say("Which do you mean?").and_then(|()| self.list(several.to_vec())),
            },
        }?;
        Ok(true)
    }

    fn orders(&self) -> Vec<Order> {
        if self.narrator.journey().open.is_empty() {
            [Order::MoveOn].into_iter().chain(self.narrator.partners().into_iter().map(Order::Talk)).collect()
        } else {
            self.narrator.options().map(Order::Choose).collect()
        }
    }

    fn label(&self, order: Order) -> String {
        let narrator = &self.narrator;
        match order {
            Order::Choose(id) => {
                let cast = narrator.journey().open.last().map(|open| open.cast).unwrap_or_default();
                narrator
                    .say(&Cue {
                        line: narrator.adventure().choice(id).text,
                        speaker: None,
                        cast,
                        purpose: Purpose::Scene,
                    })
                    .text
            }
            Order::Talk(character) => format!("Talk to {}.", narrator.name(character)),
            Order::MoveOn => "Move on.".to_owned(),
        }
    }

    fn fitting(&self, line: &str) -> Vec<Order> {
        if let Some(index) = numbered(line) {
            return self.listed.get(index).into_iter().copied().collect();
        }
        let orders = self.orders();
        let labels: Vec<_> = orders.iter().map(|&order| vec![self.label(order)]).collect();
        fitting(line, &labels).into_iter().map(|index| orders[index]).collect()
    }

    fn turn(&mut self, order: Order) -> Result<()> {
        let step = match order {
            Order::Choose(id) => self.narrator.choose(id)?,
            Order::Talk(character) => self.narrator.talk(character)?,
            Order::MoveOn => self.move_on()?,
        };
        let is_new_phase = |cue: &Cue| cue.purpose == Purpose::Setting;
        let (rest, setting) = step.lines.split_at(step.lines.iter().position(is_new_phase).unwrap_or(step.lines.len()));
        self.tell(rest)?;
        for feeling in step.feelings.iter().filter(|feeling| feeling.to != feeling.from) {
            let way = if feeling.to > feeling.from { "better" } else { "less" };
            say(format!("({} thinks {way} of you.)", self.narrator.name(feeling.character)))?;
        }
        if !setting.is_empty() {
            self.heading()?;
            self.tell(setting)?;
        }
        self.save_file.log_turn(&self.narrator)?;
        self.offer()
    }

    fn move_on(&mut self) -> Result<Step> {
        // A player who has been told to wait, and will not, is not held up again.
        let (decision, step) = self.narrator.proceed(self.narrator.journey().waiting_since.is_some())?;
        if decision.waits {
            say("Nothing happens yet. You might talk to someone, or move on all the same.")?;
        } else if decision.chosen.is_some() {
            self.heading()?;
        }
        self.latest = Some(decision);
        Ok(step)
    }

    fn look(&mut self) -> Result<()> {
        self.heading()?;
        self.tell(&self.narrator.look())?;
        self.offer()
    }

    fn heading(&self) -> Result<()> {
        let (adventure, journey) = (self.narrator.adventure(), self.narrator.journey());
        let scene = journey.open.iter().find(|open| open.hinted.is_some()).or(journey.ending.as_ref());
        let title =
            scene.map(|open| adventure.scene(open.scene).title).or(journey.phase.map(|id| adventure.phase(id).title));
        title.map_or(Ok(()), |title| say(format!("\n== {} ==", self.narrator.script().source(title))))
    }

    /// What one speaker says in a row is one paragraph.
    fn tell(&self, cues: &[Cue]) -> Result<()> {
        cues.chunk_by(|one, next| one.speaker.is_some() && one.speaker == next.speaker).try_for_each(|speech| {
            let text = speech.iter().map(|cue| self.narrator.say(cue).text).collect::<Vec<_>>().join(" ");
            let speaker = speech[0].speaker.map(|speaker| format!("{}: ", self.narrator.name(speaker)));
            say(format!("\n{}{text}", speaker.unwrap_or_default()))
        })
    }

    fn offer(&mut self) -> Result<()> {
        if self.narrator.has_ended() {
            return say("\nThe end.");
        }
        let orders = self.orders();
        match (&orders[..], self.narrator.chats_left()) {
            ([Order::MoveOn, _, ..], Some(1)) => say("\nThere is time for one more chat."),
            ([Order::MoveOn, _, ..], Some(left)) => say(format!("\nThere is time for {left} chats.")),
            _ => say(""),
        }?;
        self.list(orders)
    }

    fn list(&mut self, mut orders: Vec<Order>) -> Result<()> {
        let unlisted = orders.len().saturating_sub(MOST_LISTED);
        orders.truncate(MOST_LISTED);
        list(orders.iter().map(|&order| self.label(order)))?;
        self.listed = orders;
        if unlisted > 0 { say(format!("And {unlisted} more: type a word to find them.")) } else { Ok(()) }
    }
}
