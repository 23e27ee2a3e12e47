//! The solver: gives the rules every answer at once, each with its chance.
//!
//! `walk` makes the edges of a `graph` of `nodes`, after `forget` has merged the states that play alike. `forward`
//! carries chances along them. For the `best` plan, `survey` and `backward` first work out the `choices`.

mod backward;
mod budget;
mod choices;
mod forget;
mod forward;
mod graph;
mod nodes;
mod policy;
mod schedule;
mod survey;
mod vitality;
mod walk;
mod worths;

use backward::Backward;
use budget::{Budget, Halt};
use choices::Choices;
use forward::Forward;
use graph::Graph;
use nodes::Id;
pub use policy::Policy;
use survey::Survey;

use super::{Effort, Odds, Situation, Unsolved};
use crate::rules::{Action, Plan};

/// The exact odds of one creature on its plan.
pub fn solve(situation: &Situation, effort: Effort) -> Result<Odds, Unsolved> {
    Ok(solve_with(situation, &[], effort)?.swap_remove(0))
}

/// The odds on its plan, and then the odds if its next choice is each of `firsts` instead. At most 256 are taken.
pub fn solve_with(situation: &Situation, firsts: &[Action], effort: Effort) -> Result<Vec<Odds>, Unsolved> {
    let budget = Budget::new(effort);
    let solved = Graph::new(situation, firsts, &budget).and_then(|mut graph| {
        let owed = [None].into_iter().chain((0..=u8::MAX).map(Some).take(firsts.len()));
        let starts = owed.map(|owes| graph.start(owes)).collect::<Result<Vec<_>, _>>()?;
        let has_choice = situation.plan == Plan::Best && situation.settings().any(|at| at.can_doff(&situation.state));
        let chosen = if has_choice { 0.95 } else { 0.0 };
        let choices = has_choice.then(|| choose(&mut graph, &starts, chosen)).transpose()?.map(|(_, choices)| choices);
        let mut forward = Forward::new(&mut graph, choices.as_ref(), None);
        let done = |starts_done| chosen + (1.0 - chosen) * starts_done as f64 / starts.len() as f64;
        starts.iter().enumerate().map(|(place, &start)| forward.run(start, done(place)..done(place + 1))).collect()
    });
    solved.map_err(|halt| explained(halt, situation, effort))
}

/// Works out the `best` plan, which is the first `share` of the whole solve.
fn choose(graph: &mut Graph, starts: &[Id], share: f64) -> Result<(Survey, Choices), Halt> {
    let survey = Survey::take(graph, starts, 0.0..share * 0.3)?;
    let choices = Backward::run(graph, &survey, share * 0.3..share)?;
    Ok((survey, choices))
}

fn explained(halt: Halt, situation: &Situation, effort: Effort) -> Unsolved {
    match halt {
        Halt::CalledOff => Unsolved::CalledOff,
        Halt::OutOfMemory => Unsolved::too_big(situation, effort.memory),
    }
}
