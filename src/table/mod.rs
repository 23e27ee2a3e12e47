//! A scene in play: commands, prompts, the log, undo, and what players may see.
//!
//! Nothing here knows of a terminal or a browser. Both send a [`Command`] to a [`Game`] and show its [`Prompt`].

pub mod advice;
mod answer;
pub mod card;
mod choose;
mod clocks;
mod command;
mod driver;
mod game;
mod log;
mod magic;
mod narrate;
mod order;
mod overrides;
mod planner;
mod play;
mod players;
mod presets;
mod prompt;
pub mod recap;
mod record;
mod rescue;
mod skip;
pub mod story;
mod swimmer;
pub mod words;

pub use clocks::{Clocks, whereabouts};
pub use command::{Command, Refusal};
pub use game::{Game, Journal, Move, MoveLog};
pub use log::{Line, Log, Tone};
pub use magic::SPELLS;
pub use planner::Planner;
pub use play::{Play, Reveal};
pub use players::{PlayersView, Seen};
pub use presets::{PRESETS, Preset};
pub use prompt::{Asks, Prompt};
pub use swimmer::Swimmer;

#[cfg(test)]
mod tests;
