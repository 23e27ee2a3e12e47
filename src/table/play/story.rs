//! A scene played to its end by the program, each creature on its plan.

use serde::Serialize;

use super::Play;
use super::driver::Driver;
use super::planner::Planner;
use super::swimmer::Swimmer;
use crate::dice::Cup;
use crate::rules::{Armor, Feet, Outcome, Rounds, Scene, Step};
use crate::table::command::Refusal;
use crate::table::view::log::Log;

/// A creature as its last turn left it.
#[derive(Debug, Serialize)]
pub struct Standing<'a> {
    pub name: &'a str,
    pub outcome: Outcome,
    pub round: Rounds,
    pub hp: u32,
    pub depth: Feet,
    pub distance: Feet,
    pub armor: Armor,
    pub exhaustion: u8,
    pub held: &'a [String],
}

impl Swimmer {
    pub fn standing(&self, scene: &Scene) -> Standing<'_> {
        Standing {
            name: self.name(),
            outcome: scene.outcome(&self.state),
            round: self.round,
            hp: self.hit_points.hp,
            depth: self.state.depth,
            distance: self.state.distance,
            armor: self.state.armor,
            exhaustion: self.state.exhaustion,
            held: &self.held,
        }
    }
}

pub fn run(scene: &Scene, cup: &mut dyn Cup, planner: &mut Planner, log: &mut dyn Log) -> Result<Play, Refusal> {
    let mut play = Play::empty(scene);
    let mut driver = Driver { play: &mut play, cup, planner, log };
    for creature in &scene.creatures {
        let place = driver.join(creature);
        driver.play.swimmers[place].auto = true;
        driver.enter(place, creature.entry);
        driver.play_out(place)?;
    }
    let mut in_the_water: Vec<usize> = (0..scene.creatures.len()).collect();
    for round in 1..=scene.duration {
        in_the_water.retain(|&place| driver.play.swimmers[place].state.in_the_water());
        let mut drifts = vec![false; scene.creatures.len()];
        for &place in &in_the_water {
            driver.begin_turn(place, round);
            while driver.play.swimmers[place].state.step != Step::Rest {
                drifts[place] = driver.play.swimmers[place].state.step.drifts_if_killed();
                driver.answer_by_itself(place)?;
            }
            drifts[place] |= driver.play.swimmers[place].state.in_the_water();
        }
        driver.move_the_water(|place| drifts[place]);
    }
    Ok(play)
}
