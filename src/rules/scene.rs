//! A scene: the water, the ship, the rules in force and who goes in.

use super::{Creature, Degrees, Feet, MINUTE, Rounds, RuleSet, named};

named! {
    pub enum Ship { Moving = "moving", Still = "still", None = "none" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sea {
    pub ship: Ship,
    /// Feet a round that the ship pulls away.
    pub drift: Feet,
    pub bottom: Option<Feet>,
    pub temperature: Degrees,
    pub bottom_temperature: Option<Degrees>,
}

impl Default for Sea {
    fn default() -> Self {
        Self { ship: Ship::Moving, drift: 0, bottom: None, temperature: Degrees::whole(70), bottom_temperature: None }
    }
}

impl Sea {
    /// The greatest depth that anyone can reach.
    pub fn floor(&self) -> Feet {
        self.bottom.unwrap_or(Feet::MAX)
    }

    /// Rounded down, which compares with the edge of a band just as the unrounded value does.
    pub fn temperature_at(&self, depth: Feet) -> Degrees {
        let (Some(bottom), Some(coldest)) = (self.bottom, self.bottom_temperature) else {
            return self.temperature;
        };
        let fall = (coldest.0 - self.temperature.0) * i64::from(depth.min(bottom));
        Degrees(self.temperature.0 + fall.div_euclid(bottom.into()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub title: Option<String>,
    pub duration: Rounds,
    pub sea: Sea,
    pub rules: RuleSet,
    pub creatures: Vec<Creature>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            title: None,
            duration: 10 * MINUTE,
            sea: Sea::default(),
            rules: RuleSet::default(),
            creatures: Vec::new(),
        }
    }
}
