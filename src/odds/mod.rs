//! The chances: the solver, played games, the best plan, comparisons and advice.

mod answer;
mod best_words;
mod chances;
mod circle;
mod cold;
mod compare;
mod forecast;
mod headcount;
mod outlook;
mod played;
mod remedies;
mod report;
mod situation;
mod solver;
mod target;
#[cfg(test)]
mod tests;
mod together;
mod warnings;

pub use answer::{Odds, RescueWindow, Window};
pub use best_words::BestPlan;
pub use chances::{Chances, margin, percent, shown};
pub use cold::{ColdComparison, Endurance, Reading};
pub use compare::{Variant, compare_plans, compare_rules};
pub use forecast::{Forecast, Party, Prospect, games_to_estimate};
pub use headcount::Headcount;
pub use outlook::{Detail, Outlook, chart_end, outcome_title};
pub use played::Position;
pub use remedies::{Remedies, Remedy, Tried, gear};
pub use situation::{Effort, Situation, Stretch, Unsolved};
pub use solver::{Policy, solve};
pub use target::Suggestions;
pub use together::{Question, answer_all};
pub use warnings::impossible_rolls;
