//! Exact chances: the solver, the best plan, comparisons and advice.

mod answer;
mod chances;
mod situation;
mod solver;

pub use answer::{Odds, RescueWindow, Window};
pub use chances::{Chances, percent};
pub use situation::{Effort, Situation, Stretch, Unsolved};
pub use solver::{Policy, solve, solve_with};
