//! The command line. Each command only translates between its arguments and the library.

mod audit;
mod brainstorm;
mod bundle;
mod check;
mod compare;
mod dungeon;
mod fit;
mod import;
mod mediation;
mod mystery;
mod new;
mod options;
mod output;
mod plan;
mod play;
mod playtest;
mod prepare;
mod serve;
mod social;
mod solve;
mod studio;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::content::{Diagnostics, printable};
use crate::session::OpenError;

/// A drama manager: it looks ahead and says what the world should do so that the story comes out well.
#[derive(Parser)]
#[command(name = "storyhelm", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a commented starter story into a folder
    New(new::Arguments),
    /// Find every fault in stories, maps, PDDL and dialogue sheets
    Check(check::Arguments),
    /// See, edit and test a folder's stories in the browser
    Studio(studio::Arguments),
    /// Work out a small story's exact expected score, unmanaged and at best
    Solve(solve::Arguments),
    /// Simulate a story under several strategies
    Compare(compare::Arguments),
    /// Learn a large story's policy ahead of time, into a small file
    Prepare(prepare::Arguments),
    /// Fit a player model to logged playthroughs
    Fit(fit::Arguments),
    /// Play content of any kind in the terminal
    Play(play::Arguments),
    /// Let simulated players play, and sum up what they met with
    Playtest(playtest::Arguments),
    /// Find a plan for a PDDL problem, or prove that there is none
    Plan(plan::Arguments),
    /// List the ways in which the player can break a PDDL story, and their repairs
    Audit(audit::Arguments),
    /// Print what every character in a social world wants
    Volitions(social::VolitionsArguments),
    /// Print every line of a social world or an adventure by id, as a table to translate
    Lines(social::LinesArguments),
    /// Make a murder mystery that can be solved, and tell it or write its case file
    Mystery(mystery::Arguments),
    /// Find ideas for quests: a concept's neighbours, or paths from it to a goal
    Brainstorm(brainstorm::Arguments),
    /// Manage a story for a game, one JSON request a line on standard input
    Serve(serve::Arguments),
    /// Convert another tool's files
    Import(import::Arguments),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::New(arguments) => new::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Studio(arguments) => studio::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Prepare(arguments) => prepare::run(arguments),
        Command::Fit(arguments) => fit::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Playtest(arguments) => playtest::run(arguments),
        Command::Plan(arguments) => plan::run(arguments),
        Command::Audit(arguments) => audit::run(arguments),
        Command::Volitions(arguments) => social::volitions(arguments),
        Command::Lines(arguments) => social::lines(arguments),
        Command::Mystery(arguments) => mystery::run(arguments),
        Command::Brainstorm(arguments) => brainstorm::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Import(arguments) => import::run(arguments),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) {
        // Whoever was reading has all that they want.
        return ExitCode::SUCCESS;
    }
    match (error.downcast_ref::<Diagnostics>(), error.downcast_ref()) {
        (Some(diagnostics), _) | (_, Some(OpenError::Content(diagnostics))) => eprintln!("{diagnostics}"),
        _ => eprintln!("error: {}", printable(&format!("{error:#}"))),
    }
    ExitCode::FAILURE
}
