//! Plays fifth-edition house rules for falling in the water, and gives their exact odds.

mod app;
#[cfg(feature = "native")]
mod cli;
mod dice;
mod files;
mod odds;
#[cfg(feature = "offline")]
mod offline;
mod pages;
mod rules;
#[cfg(feature = "native")]
mod server;
#[cfg(feature = "native")]
mod store;
mod table;

/// Runs the `overboard` program on the process's own arguments.
#[cfg(feature = "native")]
pub fn main() -> std::process::ExitCode {
    cli::main()
}
