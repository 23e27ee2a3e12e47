//! Exact chances: the solver, the best plan, comparisons and advice.

mod situation;

pub use situation::{Effort, Situation, Stretch, Unsolved};
