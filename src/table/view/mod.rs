//! How a scene reads: prompts, narration, clocks, advice, the recap, and what players see.

pub mod advice;
pub mod changes;
pub mod chat;
pub mod clocks;
pub mod crowd;
pub mod digest;
pub mod log;
pub mod narrate;
pub mod players;
pub mod prompt;
pub mod recap;
pub mod rescues;
pub mod water;
