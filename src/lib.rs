//! Plays fifth-edition house rules for falling in the water, and gives their exact odds.

#[cfg(feature = "native")]
mod cli;
mod dice;
mod files;
mod odds;
mod rules;
mod table;

/// Runs the `overboard` program on the process's own arguments.
#[cfg(feature = "native")]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
