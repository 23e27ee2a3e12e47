//! What lives in the water, to fight or to turn into: the numbers of some SRD 5.1 stat blocks.

use super::{crew, spelling};
use crate::rules::{Creature, Dc, Feet, MINUTE, Rounds};

pub struct Beast {
    pub name: &'static str,
    hp: u32,
    /// Strength, Dexterity and Constitution.
    scores: [i32; 3],
    /// Walking and swimming.
    speeds: [Feet; 2],
    /// Minutes, or `None` if it breathes water.
    holds_breath: Option<Rounds>,
    /// The DC to escape it, where its stat block has one.
    grip: Option<Dc>,
}

const fn gilled(name: &'static str, hp: u32, scores: [i32; 3], speeds: [Feet; 2]) -> Beast {
    Beast { name, hp, scores, speeds, holds_breath: None, grip: None }
}

/// The shapes that Wild Shape and Polymorph can give.
pub const BEASTS: [Beast; 9] = [
    gilled("Reef Shark", 22, [14, 13, 13], [0, 40]),
    gilled("Hunter Shark", 45, [18, 13, 15], [0, 40]),
    gilled("Giant Shark", 126, [23, 11, 21], [0, 50]),
    Beast { grip: Some(16), ..gilled("Giant Octopus", 52, [17, 13, 13], [10, 60]) },
    Beast { holds_breath: Some(15), grip: Some(12), ..gilled("Crocodile", 19, [15, 10, 13], [20, 30]) },
    Beast { holds_breath: Some(30), grip: Some(16), ..gilled("Giant Crocodile", 85, [21, 9, 17], [30, 50]) },
    Beast { holds_breath: Some(30), ..gilled("Killer Whale", 90, [19, 10, 13], [0, 60]) },
    Beast { grip: Some(10), ..gilled("Octopus", 3, [4, 15, 11], [5, 30]) },
    gilled("Giant Sea Horse", 16, [12, 15, 11], [0, 40]),
];
const FIERCE: usize = 6;
const MERROW: Beast = gilled("Merrow", 45, [18, 10, 15], [10, 40]);

impl Beast {
    pub fn creature(&self) -> Creature {
        let mut creature = Creature::new(self.name, self.hp);
        let sheet = &mut creature.sheet;
        [sheet.strength, sheet.dexterity, sheet.constitution] = self.scores;
        [sheet.speed, sheet.swim_speed] = self.speeds;
        sheet.hold_breath = self.holds_breath.map(|minutes| minutes * MINUTE);
        sheet.breathes_water = self.holds_breath.is_none();
        // A crocodile is no creature of the deep or the cold.
        sheet.native = !self.name.ends_with("Crocodile");
        creature
    }
}

pub fn foes() -> Vec<Creature> {
    BEASTS[..FIERCE].iter().chain([&MERROW]).map(Beast::creature).chain(crew::find("sahuagin")).collect()
}

/// A beast or a foe by its name. A plain "shark" is the reef shark.
pub fn named(typed: &str) -> Result<Creature, String> {
    let all: Vec<Creature> = foes().into_iter().chain(BEASTS[FIERCE..].iter().map(Beast::creature)).collect();
    let names: Vec<String> = all.iter().map(|one| one.name.to_lowercase()).collect();
    let typed = if typed.trim().eq_ignore_ascii_case("shark") { BEASTS[0].name } else { typed };
    let name = spelling::one_of(typed, &names.iter().map(String::as_str).collect::<Vec<_>>())?;
    all.into_iter().find(|one| one.name.eq_ignore_ascii_case(name)).ok_or_else(String::new)
}

/// The escape DC in the stat block of this name.
pub fn grip(name: &str) -> Option<Dc> {
    BEASTS.iter().find(|beast| beast.name.eq_ignore_ascii_case(name))?.grip
}
