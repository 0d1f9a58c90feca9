//! A murder mystery, a line at a time.

use anyhow::Result;
use serde::Serialize;

use super::Arguments;
use super::lines::{fitting, list, numbered, prompt, say};
use super::saves::{SaveFile, Saveable};
use crate::cli::mystery::tell_solution;
use crate::mystery::{Happening, Inquiry, Investigation, PlayError};

const HELP: &str = "Type an option's number, or enough of its words, such as \"search scene\". To set two clues against \
                    each other: confront 3 9. Also: look, notes, think, accuse NAME, save, quit.";

#[derive(Clone, Copy)]
enum Choice {
    Interview(usize),
    Inquire(Inquiry),
    Accuse(usize),
}

struct Sitting {
    game: Investigation,
    save_file: SaveFile,
    /// What the numbers on the screen stand for.
    listed: Vec<Choice>,
}

impl Saveable for Investigation {
    fn record(&self) -> impl Serialize {
        self.save()
    }

    fn has_ended(&self) -> bool {
        self.accused().is_some()
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let mut save_file = super::lines::save_file(arguments, &arguments.story.path)?;
    let options = arguments.thinking.options(&arguments.story, arguments.strategy);
    let mut game = arguments.story.open(&options, |opener| opener.investigation(arguments.people))?;
    if let Some(path) = &arguments.resume {
        save_file.resume(path, |json| Ok(game.load(&crate::saves::from_json(json)?)?))?;
    }
    let case = game.case().clone();
    say(format!("{}, case {} (--seed gives another)\n", case.library().name(), case.seed))?;
    say(format!("{}\n\n{}\n\n{HELP}", case.intro().text, case.rules().text))?;
    let mut sitting = Sitting { game, save_file, listed: Vec::new() };
    sitting.look()?;
    while sitting.game.accused().is_none()
        && let Some(line) = prompt()?
        && sitting.obey(&line.to_lowercase())?
    {
        sitting.save_file.log_turn(&sitting.game)?;
    }
    let Some(verdict) = sitting.game.verdict() else { return Ok(()) };
    say(format!("{}\n\nWhat happened:", verdict.text))?;
    tell_solution(&case)
}

impl Sitting {
    /// Says whether play goes on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let words: Vec<_> = line.split([' ', ',']).filter(|word| !["", "and", "with"].contains(word)).collect();
        match words[..] {
            ["quit" | "q" | "exit"] => return Ok(false),
            ["help" | "?"] => say(format!("{}\n\n{HELP}", self.game.case().rules().text)),
            [] | ["look" | "l" | "back"] => self.look(),
            ["notes" | "notebook" | "n"] => self.notes(),
            ["think" | "deduce" | "hint"] => self.think(),
            ["save"] => self.save_file.save_on_request(&self.game),
            ["confront", one, other] if let (Ok(one), Ok(other)) = (one.parse(), other.parse()) => {
                let answer = self.game.confront(one, other);
                self.show(answer)
            }
            _ => match self.meanings(line)[..] {
                [] => say("You cannot do that. Type look to see what you can do."),
                [choice] => self.choose(choice),
                ref several => say("Which do you mean?").and_then(|()| self.offer(several.to_vec())),
            },
        }?;
        Ok(true)
    }

    fn meanings(&self, line: &str) -> Vec<Choice> {
        if let Some(place) = numbered(line) {
            return self.listed.get(place).into_iter().copied().collect();
        }
        let (case, game) = (self.game.case(), &self.game);
        let inquiries = game.options().into_iter().chain(game.made().iter().copied()).map(Choice::Inquire);
        // An accusation ends the game, so it has to be asked for by name.
        let accusations = case.suspects().map(Choice::Accuse).filter(|_| line.starts_with("accuse"));
        let choices: Vec<_> = case.suspects().map(Choice::Interview).chain(inquiries).chain(accusations).collect();
        let forms = |&choice: &Choice| match choice {
            Choice::Interview(who) => vec![self.label(choice), case.name(who), case.id_of(who).to_owned()],
            Choice::Inquire(Inquiry::Search { place }) if place == case.scene() => {
                vec![self.label(choice), "search scene".to_owned()]
            }
            _ => vec![self.label(choice)],
        };
        fitting(line, &choices.iter().map(forms).collect::<Vec<_>>()).into_iter().map(|place| choices[place]).collect()
    }

    fn label(&self, choice: Choice) -> String {
        let case = self.game.case();
        match choice {
            Choice::Interview(who) => format!("Interview {}", case.full_name(who)),
            Choice::Inquire(inquiry) => case.label(inquiry).text,
            Choice::Accuse(who) => format!("Accuse {}", case.full_name(who)),
        }
    }

    fn choose(&mut self, choice: Choice) -> Result<()> {
        match choice {
            Choice::Interview(who) => {
                say(self.game.case().introduce(who))?;
                let topics: Vec<_> = self.inquiries(Some(who)).collect();
                if topics.is_empty() { say("You have nothing new to ask.") } else { self.offer(topics) }
            }
            Choice::Inquire(inquiry) => {
                let answer = self.game.inquire(inquiry);
                self.show(answer)
            }
            Choice::Accuse(who) => Ok(self.game.accuse(who).map(drop)?),
        }
    }

    fn inquiries(&self, of: Option<usize>) -> impl Iterator<Item = Choice> {
        self.game.options().into_iter().filter(move |inquiry| inquiry.suspect().copied() == of).map(Choice::Inquire)
    }

    fn offer(&mut self, choices: Vec<Choice>) -> Result<()> {
        self.listed = choices;
        list(self.listed.iter().map(|&choice| self.label(choice)))
    }

    fn show(&self, answer: Result<Vec<Happening>, PlayError>) -> Result<()> {
        let tell = |happening| match (happening, self.game.tell(happening).text) {
            (Happening::Clue(number), text) => say(format!("[{number}] {text}")),
            (Happening::Hint(_) | Happening::Comes(_) | Happening::Free(_), text) => say(format!("\n{text}")),
            (_, text) => say(text),
        };
        match answer {
            Ok(happenings) => happenings.into_iter().try_for_each(tell),
            Err(refusal) => say(format!("You cannot: {refusal}.")),
        }
    }

    fn look(&mut self) -> Result<()> {
        let case = self.game.case().clone();
        say(format!("\nThe victim:\n  {}\nThe suspects:", case.introduce(case.victim)))?;
        case.suspects().try_for_each(|who| say(format!("  {}", case.introduce(who))))?;
        say("")?;
        self.offer(case.suspects().map(Choice::Interview).chain(self.inquiries(None)).collect())
    }

    fn notes(&self) -> Result<()> {
        match self.game.notebook().entries().len() {
            0 => say("Your notebook is empty."),
            count => self.show(Ok((1..=count).map(Happening::Clue).collect())),
        }
    }

    fn think(&self) -> Result<()> {
        let (case, notebook) = (self.game.case(), self.game.notebook());
        let cited = |clues: &[usize]| -> String {
            clues.iter().filter_map(|&clue| self.game.number_of(clue)).map(|number| format!(" [{number}]")).collect()
        };
        for who in case.suspects() {
            let unexplained = notebook.contradictions(who).next().filter(|_| !notebook.has_confessed(who));
            say(match (notebook.clearing(who), unexplained) {
                (Some(step), _) => format!("{}{}", case.tell_step(&step).text, cited(&step.clues)),
                (None, Some((claim, other))) => {
                    format!("{} could have done it, and is contradicted.{}", case.name(who), cited(&[claim, other]))
                }
                (None, None) => format!("{} could have done it.", case.name(who)),
            })?;
        }
        Ok(())
    }
}
