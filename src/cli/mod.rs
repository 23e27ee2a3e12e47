//! Arguments and the terminal.

mod compare;
mod import;
mod input;
mod odds;
mod output;
mod schema;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::Failure;

/// Plays fifth-edition house rules for falling in the water, and gives their exact odds.
#[derive(Parser)]
#[command(name = "overboard", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Give each creature's exact chances
    Odds(odds::Arguments),
    /// Set the odds side by side under other cold rules, plans or rule files
    Compare(compare::Arguments),
    /// Read characters and monsters from other tools' files
    Import(import::Arguments),
    /// Print the JSON Schema of a scene file, for an editor
    Schema(schema::Arguments),
}

pub fn main() -> ExitCode {
    let done = match Arguments::parse().command {
        Command::Odds(arguments) => odds::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Import(arguments) => import::run(arguments),
        Command::Schema(arguments) => schema::run(arguments),
    };
    done.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
