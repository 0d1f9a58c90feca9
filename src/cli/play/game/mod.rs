//! A game master's game, a line at a time.

mod creation;
mod narrator;

use anyhow::Result;
use narrator::{examine, journal, narrate, speak};

use super::Arguments;
use super::lines::{fitting, list, numbered, prompt, say};
use super::saves::SaveFile;
use crate::game_master::{GameError, GameMaster, Occurrence, What};
use crate::map::RoomId;
use crate::mediation::ActionId;
use crate::rules::{Kinds, ObjectId};
use crate::social::{Offer, RESPONDER};

const HELP: &str = "Type an option's number, or enough of its words. Also: journal, abandon, save, quit. \
                    To see behind the scenes: why, director.";

#[derive(Clone)]
enum Choice {
    Go(RoomId),
    Approach(ObjectId),
    /// A move, with each way of casting it.
    Move(Vec<Offer>),
    Listen(ObjectId),
    Leave,
    Answer(bool),
    Do(ActionId),
}

struct Sitting {
    master: GameMaster,
    save_file: SaveFile,
    partner: Option<ObjectId>,
    /// What the numbers on the screen stand for.
    choices: Vec<(String, Choice)>,
    latest: Vec<Occurrence>,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let mut save_file = super::lines::save_file(arguments, &arguments.story.path)?;
    let options = arguments.thinking.options(&arguments.story, arguments.strategy);
    let mut master =
        arguments.story.open(&options, |opener| opener.game().and_then(|game| opener.game_master(game)))?;
    say(master.game().world().name())?;
    match &arguments.resume {
        Some(path) => save_file.resume(path, |json| Ok(master.load(&crate::saves::from_json(json)?)?))?,
        None if creation::create(&mut master)? => narrate(&master.intro(), &master)?,
        None => return Ok(()),
    }
    say(HELP)?;
    let mut sitting = Sitting { master, save_file, partner: None, choices: Vec::new(), latest: Vec::new() };
    sitting.look()?;
    while sitting.master.ending().is_none()
        && let Some(line) = prompt()?
        && sitting.obey(&line)?
    {}
    sitting.save_file.log_leaving(&sitting.master)
}

impl Sitting {
    /// Says whether play goes on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        match &*line.to_lowercase() {
            "quit" | "q" | "exit" => return Ok(false),
            "help" | "?" => say(HELP),
            "look" | "l" | "" => self.look(),
            "journal" | "j" => journal(&self.master),
            "why" => self.why(),
            "director" => self.director(),
            "abandon" => {
                let quest = self.master.running().next().map(|quest| quest.quest);
                let outcome = quest.map(|quest| self.master.abandon(quest));
                say(outcome.map_or("You have no quest to give up.".to_owned(), |outcome| {
                    outcome.map_or_else(|why| format!("Not now: {why}."), |()| "You give it up.".to_owned())
                }))
            }
            "save" => self.save_file.save_on_request(&self.master),
            _ => match self.meant(line)[..] {
                [] => say("You cannot do that here. Type look to see what you can do."),
                [index] => self.choose(self.choices[index].1.clone()),
                ref several => say("Which do you mean?")
                    .and_then(|()| self.show(several.iter().map(|&index| self.choices[index].clone()).collect())),
            },
        }?;
        Ok(true)
    }

    fn meant(&self, line: &str) -> Vec<usize> {
        match numbered(line) {
            Some(index) => Vec::from_iter((index < self.choices.len()).then_some(index)),
            None => fitting(line, &self.choices.iter().map(|(label, _)| vec![label.clone()]).collect::<Vec<_>>()),
        }
    }

    fn choose(&mut self, choice: Choice) -> Result<()> {
        let outcome: Result<Vec<Occurrence>, GameError> = match choice {
            Choice::Move(offers) if offers.len() > 1 => {
                return self
                    .show(offers.iter().map(|offer| (self.others(offer), Choice::Move(vec![*offer]))).collect());
            }
            Choice::Move(offers) => self.master.perform(&offers[0]),
            Choice::Listen(partner) => self.master.listen(partner),
            Choice::Do(action) => self.master.act(action),
            Choice::Answer(accepts) => self.master.answer(accepts).map(|()| Vec::new()),
            Choice::Go(room) => self.master.go(room).map(|()| Vec::new()),
            Choice::Approach(object) => examine(*self.partner.insert(object), &self.master).map(|()| Ok(Vec::new()))?,
            Choice::Leave => Ok(self.partner.take().map(|_| Vec::new()).unwrap_or_default()),
        };
        match outcome {
            Ok(occurrences) if occurrences.is_empty() => {}
            Ok(occurrences) => {
                occurrences.iter().try_for_each(|occurrence| narrate(occurrence, &self.master))?;
                self.latest = occurrences;
            }
            Err(refusal) => say(format!("Not now: {refusal}."))?,
        }
        self.save_file.log_turn(&self.master)?;
        self.look()
    }

    /// Those in a move besides the two parties.
    fn others(&self, offer: &Offer) -> String {
        let first = if self.master.game().world().social_move(offer.id).responder == Kinds::NONE {
            RESPONDER
        } else {
            RESPONDER + 1
        };
        offer
            .cast
            .members()
            .filter(|&(role, _)| role >= first)
            .map(|(_, object)| self.master.social().name(object))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn moves(&self, partner: ObjectId) -> Vec<(String, Choice)> {
        let (game, social) = (self.master.game(), self.master.social());
        let choice = |listed: &Offer| {
            let social_move = game.world().social_move(listed.id);
            let offers = social
                .offers(listed.id, &social_move.opening_cast(game.player(), partner, game.world().vocabulary())?)
                .ok()?;
            let detail = match self.others(listed) {
                others if others.is_empty() => others,
                _ if offers.len() > 1 => "...".to_owned(),
                others => format!(" ({others})"),
            };
            Some((format!("{}{detail}", social.script().source(social_move.title)), Choice::Move(offers)))
        };
        self.master.menu(partner).iter().filter_map(choice).collect()
    }

    fn look(&mut self) -> Result<()> {
        let (master, game, social) = (&self.master, self.master.game(), self.master.social());
        let is_character = |object| game.world().vocabulary().kind_of(object) == Kinds::CHARACTER;
        say("")?;
        let choices = match self.partner.filter(|&partner| master.is_at_hand(partner, master.room())) {
            _ if master.ending().is_some() => return Ok(()),
            _ if master.offer().is_some() => vec![
                ("Yes, accept the quest".to_owned(), Choice::Answer(true)),
                ("No, refuse it".to_owned(), Choice::Answer(false)),
            ],
            Some(partner) => {
                say(format!("[With {}]", social.name(partner)))?;
                let listen = is_character(partner).then(|| ("Listen".to_owned(), Choice::Listen(partner)));
                self.moves(partner).into_iter().chain(listen).chain([("Leave".to_owned(), Choice::Leave)]).collect()
            }
            None => {
                if let Some(room) = master.room().map(|room| game.room(room)) {
                    say(format!("[{}]", social.script().source(room.name)))?;
                    speak(room.description.map(|line| master.line(line)).as_slice(), master)?;
                }
                let approach = |object| {
                    (
                        format!("{} {}", if is_character(object) { "Talk to" } else { "Examine" }, social.name(object)),
                        Choice::Approach(object),
                    )
                };
                let go = |room| {
                    let there = game.world().objects().ids().filter(|&who| {
                        is_character(who) && game.place(who) == Some(room) && master.is_at_hand(who, Some(room))
                    });
                    let names = there.map(|who| social.name(who)).collect::<Vec<_>>().join(", ");
                    (
                        format!(
                            "Go: {}{}",
                            social.script().source(game.room(room).name),
                            if names.is_empty() { names } else { format!(" ({names})") }
                        ),
                        Choice::Go(room),
                    )
                };
                let actions = master.mediator().into_iter().flat_map(|mediator| {
                    mediator
                        .options()
                        .into_iter()
                        .map(|action| (mediator.scenario().command(action), Choice::Do(action)))
                });
                let rooms = game.rooms().ids().filter(|&room| Some(room) != master.room());
                master
                    .at_hand()
                    .map(approach)
                    .chain(self.moves(game.player()))
                    .chain(actions)
                    .chain(rooms.map(go))
                    .collect()
            }
        };
        self.partner = self.partner.filter(|&partner| self.master.is_at_hand(partner, self.master.room()));
        self.show(choices)
    }

    fn show(&mut self, choices: Vec<(String, Choice)>) -> Result<()> {
        self.choices = choices;
        list(self.choices.iter().map(|(label, _)| label.clone()))
    }

    fn why(&self) -> Result<()> {
        if self.latest.is_empty() {
            return say("Nothing has happened yet.");
        }
        self.latest.iter().try_for_each(|occurrence| match (&occurrence.what, self.master.mediator()) {
            (What::Move { exchange: Some(exchange), .. }, _) => {
                say(format!("{} scored {} with its responder:", exchange.id, exchange.score))?;
                exchange.reasons.iter().try_for_each(|reason| say(format!("  {:+} {}", reason.weight, reason.because)))
            }
            (What::World(response, _), Some(mediator)) => super::adventure::explain(response, mediator.scenario()),
            _ => Ok(()),
        })
    }

    fn director(&self) -> Result<()> {
        let (game, social) = (self.master.game(), self.master.social());
        self.master.active().iter().try_for_each(|&(point, score)| {
            say(format!("Active ({score:.2}): {}", social.name(game.knowledge(point))))
        })?;
        let proposals = self.master.proposals();
        proposals.iter().try_for_each(|offer| {
            say(format!(
                "{} would ask ({:.2}): {}",
                social.name(offer.parties()[0]),
                offer.score,
                social.script().source(game.quest(offer.quest).name)
            ))
        })?;
        say(format!("If it ended now, the ending would be: {}", self.master.likely_ending().name(game)))
    }
}
