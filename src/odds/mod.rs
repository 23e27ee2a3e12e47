//! Exact chances: the solver, the best plan, comparisons and advice.

mod chances;
mod plain;
mod situation;

pub use chances::{Chances, percent};
pub use plain::{Odds, Policy, solve};
pub use situation::{Effort, Situation, Stretch, Unsolved};
