//! A scene in play: commands, prompts, the log, undo, and what players may see.
//!
//! Nothing here knows of a terminal or a browser. Both send a [`Command`] to a [`Game`] and show its [`Prompt`].

pub mod card;
mod command;
mod history;
mod play;
mod presets;
mod view;

pub use command::{Aid, Command, Deed, EFFECTS, Patch, Refusal, Revealing, ScenePatch, Verb, words};
pub use history::{Game, Journal, Move, MoveLog};
pub use play::planner::Planner;
pub use play::swimmer::Swimmer;
pub use play::{Play, Reveal, story};
pub use presets::{PRESETS, Preset};
pub use view::clocks::Clocks;
pub use view::log::{Line, Log, Tone};
pub use view::players::{Condition, PlayersView, Seen};
pub use view::prompt::{Asks, Prompt};
pub use view::water::Water;
pub use view::{advice, chat, crowd, narrate, recap, rescues};

#[cfg(test)]
mod tests;
