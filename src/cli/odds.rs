//! `overboard odds`.

use std::path::PathBuf;

use serde_json::json;

use super::output::Output;
use super::{Failure, input};
use crate::odds::{Effort, Situation, percent, solve};
use crate::rules::Named;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, or the name of an example
    scene: PathBuf,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let (scene, mut out, mut creatures) = (input::scene(&arguments.scene)?, Output::new(), Vec::new());
    for creature in &scene.creatures {
        let odds = solve(&Situation::at_start(&scene, creature), Effort::default())
            .map_err(|why| Failure::BadInput(why.to_string()))?;
        let (name, plan, outcomes) = (&creature.name, creature.plan.name(), odds.outcomes());
        if arguments.json {
            creatures.push(json!({ "name": name, "plan": plan, "outcomes": outcomes, "by_round": odds.by_round }));
        } else {
            let parts: Vec<_> = outcomes.iter().map(|(one, p)| format!("{} {}", one.name(), percent(p))).collect();
            out.line(&format!("{name}: {}", parts.join(", ")))?;
        }
    }
    if arguments.json {
        out.json(&json!({ "rounds": scene.duration, "creatures": creatures }))?;
    }
    out.flush()
}
