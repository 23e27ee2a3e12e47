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
            held: self.in_hand(),
        }
    }
}

pub fn run(scene: &Scene, cup: &mut dyn Cup, planner: &mut Planner, log: &mut dyn Log) -> Result<Play, Refusal> {
    let mut play = Play::empty(scene);
    let mut driver = Driver { play: &mut play, cup, planner, log };
    driver.gather(scene);
    for (place, creature) in scene.creatures.iter().enumerate() {
        driver.play.swimmers[place].auto = true;
        driver.enter(place, creature.entry);
        driver.play_out(place)?;
    }
    for round in 1..=scene.duration {
        if !driver.play.swimmers.iter().any(|swimmer| swimmer.state.in_the_water()) {
            break;
        }
        let mut drifts = vec![false; scene.creatures.len()];
        for (place, drifts) in drifts.iter_mut().enumerate() {
            // The deck gives first aid, so nobody there makes death saves.
            let swimmer = &driver.play.swimmers[place];
            if (swimmer.state.aboard && !swimmer.waiting()) || !driver.play.has_turn_in(swimmer, round) {
                continue;
            }
            driver.begin_turn(place, round);
            while driver.play.swimmers[place].state.step != Step::Rest {
                *drifts = driver.play.swimmers[place].state.step.drifts_if_killed();
                driver.answer_by_itself(place)?;
            }
            *drifts |= driver.play.swimmers[place].state.in_the_water();
        }
        driver.close_the_round(|place| drifts[place]);
    }
    Ok(play)
}
