//! `overboard new` and `overboard examples`.

use super::Failure;
use super::output::Output;
use crate::files::examples::{self, EXAMPLES, STARTER};
use crate::files::quoted;

#[derive(clap::Args)]
pub struct Arguments {
    /// An example to start from, in place of the commented scene
    example: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let text = match &arguments.example {
        None => STARTER,
        Some(name) => examples::find(name).map(|example| example.text).ok_or_else(|| {
            let names = EXAMPLES.map(|example| example.name).join(", ");
            Failure::BadInput(format!("there is no example called {}. The examples are {names}.", quoted(name)))
        })?,
    };
    let mut out = Output::new();
    out.lines(text)?;
    out.flush()
}

pub fn list() -> Result<(), Failure> {
    let mut out = Output::new();
    EXAMPLES.iter().try_for_each(|example| out.line(&format!("{:<17}{}", example.name, example.about)))?;
    out.lines("\nGive a name to odds, run, play, compare or new.")?;
    out.flush()
}
