//! Any PDDL story as a text adventure.

mod orders;

use anyhow::Result;
use orders::Order;

use super::Arguments;
use super::lines::{list, prompt, say};
use super::saves::SaveFile;
use crate::cli::mediation::director;
use crate::cli::output::print_line;
use crate::mediation::{ActionId, Director, Happening, Response, Save, Scenario, Status};

/// More options than this are reached by typing some of their words.
const MOST_LISTED: usize = 40;
const HELP: &str = "Type an option's number, or enough of its words. Also: wait, look, hint, save, quit. \
                    To see behind the scenes: why, plan.";

struct Adventure {
    director: Director,
    save_file: SaveFile,
    /// What the numbers on the screen stand for.
    listed: Vec<ActionId>,
    latest: Option<Response>,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    // Every story's file is called mediation.ron, so its saves are named after its folder.
    let folder = arguments.story.path.parent().filter(|folder| folder.file_name().is_some());
    let mut save_file = super::lines::save_file(arguments, folder.unwrap_or(&arguments.story.path))?;
    let mut director = director(&arguments.story, &arguments.thinking, arguments.strategy)?;
    if let Some(path) = &arguments.resume {
        save_file.resume(path, |json| Ok(director.load(&Save::from_json(json)?)?))?;
    }
    let scenario = director.mediator().scenario();
    [scenario.name()].into_iter().chain(scenario.intro()).chain([HELP]).try_for_each(say)?;
    let mut adventure = Adventure { director, save_file, listed: Vec::new(), latest: None };
    adventure.look()?;
    while adventure.director.mediator().status() != Status::Ended
        && let Some(line) = prompt()?
        && adventure.obey(&line)?
    {}
    adventure.save_file.log_leaving(&adventure.director)
}

impl Adventure {
    fn scenario(&self) -> &Scenario {
        self.director.mediator().scenario()
    }

    /// Says whether play goes on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let (mediator, scenario) = (self.director.mediator(), self.scenario());
        match Order::read(line, scenario, &mediator.options(), &self.listed) {
            Order::Quit => return Ok(false),
            Order::Help => say(HELP),
            Order::Look => self.look(),
            Order::Wait => self.turn(None),
            Order::Why => self.why(),
            Order::Save => self.save_file.save_on_request(&self.director),
            Order::Hint => say(match (mediator.hint(), mediator.status()) {
                (Some(step), _) => format!("You might try: {}.", scenario.command(step)),
                (None, Status::Running) => "You might wait, and let the others move.".to_owned(),
                (None, _) => "No way to the ending is known.".to_owned(),
            }),
            Order::Plan if mediator.plan().is_empty() => say("There is no plan."),
            Order::Plan => {
                say(mediator.plan().iter().map(|&step| scenario.narrate(step)).collect::<Vec<_>>().join("\n"))
            }
            Order::OneOf(actions) => match actions[..] {
                [] => say("You cannot do that here. Type look to see what you can do."),
                [action] => self.turn(Some(action)),
                _ => say("Which do you mean?").and_then(|()| self.list(actions)),
            },
        }?;
        Ok(true)
    }

    fn turn(&mut self, action: Option<ActionId>) -> Result<()> {
        let (was_lost, mut happenings) = (self.director.mediator().status() == Status::Lost, Vec::new());
        if let Some(action) = action {
            let (response, points) = self.director.act(action)?;
            happenings.extend([Happening::Event(response.event.clone())].into_iter().chain(points));
            self.latest = Some(response);
        }
        happenings.extend(self.director.advance().unwrap_or_default());
        let told: Vec<_> =
            happenings.iter().flat_map(|happening| self.scenario().narrate_happening(happening)).collect();
        say(if told.is_empty() { "Time passes.".to_owned() } else { told.join("\n") })?;
        if !was_lost && self.director.mediator().status() == Status::Lost {
            say("The story can no longer reach its ending. Type why for the reason.")?;
        }
        self.save_file.log_turn(&self.director)?;
        self.look()
    }

    fn look(&mut self) -> Result<()> {
        let (mediator, scenario) = (self.director.mediator(), self.scenario());
        print_line("")?;
        if mediator.status() == Status::Ended {
            let score = self.director.score().map(|score| format!(" The story scored {:.2}.", score.score));
            return say(format!("The end.{}", score.unwrap_or_default()));
        }
        scenario.whereabouts(mediator.state()).iter().try_for_each(|place| say(format!("[{place}]")))?;
        say(scenario.describe(mediator.state()).join(" "))?;
        self.list(mediator.options())
    }

    fn list(&mut self, mut actions: Vec<ActionId>) -> Result<()> {
        let unlisted = actions.len().saturating_sub(MOST_LISTED);
        actions.truncate(MOST_LISTED);
        list(actions.iter().map(|&action| self.scenario().command(action)))?;
        self.listed = actions;
        if unlisted > 0 { say(format!("And {unlisted} more: type a word to find them.")) } else { Ok(()) }
    }

    fn why(&self) -> Result<()> {
        self.latest
            .as_ref()
            .map_or_else(|| say("You have done nothing yet."), |response| explain(response, self.scenario()))
    }
}

pub(super) fn explain(response: &Response, scenario: &Scenario) -> Result<()> {
    say(format!("Your last action was {}.", format!("{:?}", response.kind).to_lowercase()))?;
    response.broken.iter().try_for_each(|link| say(format!("It broke {}.", scenario.explain_link(link))))?;
    response.remedy().iter().try_for_each(|remedy| say(format!("The answer was {remedy}.")))?;
    response.alibi.iter().try_for_each(|alibi| say(format!("The alibi: {}", scenario.explain_alibi(alibi))))
}
