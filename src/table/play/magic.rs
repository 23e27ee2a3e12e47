//! Magic that lasts a while.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::files::limit;
use crate::rules::{ColdResponse, Feet, Named, Roll, Rounds, Sheet};

/// Each kind of effect by its word, with a name for people.
pub const SPELLS: [(&str, &str); 7] = [
    ("breathes_water", "Water breathing"),
    ("freedom_of_movement", "Freedom of movement"),
    ("swim_speed", "Swim speed"),
    ("cold_resistance", "Cold resistance"),
    ("rises", "Water walk"),
    ("bonus", "Bonus"),
    ("advantage", "Advantage"),
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
pub enum Magic {
    BreathesWater,
    FreedomOfMovement,
    SwimSpeed { feet: Feet },
    ColdResistance,
    Rises { feet: Feet },
    Bonus { rolls: Vec<Roll>, flat: i16, dice: u8, sides: u8 },
    Advantage { rolls: Vec<Roll> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub name: String,
    pub magic: Magic,
    /// Turns to go, or until ended.
    pub left: Option<Rounds>,
}

impl Magic {
    /// `natural` is the creature's own response to cold, so that two wards do no more than one.
    pub fn apply(&self, sheet: &mut Sheet, natural: ColdResponse, rises: &mut Feet) {
        match self {
            Self::BreathesWater => sheet.breathes_water = true,
            Self::FreedomOfMovement => sheet.freedom_of_movement = true,
            Self::SwimSpeed { feet } => sheet.swim_speed = sheet.swim_speed.max(*feet),
            Self::ColdResistance => sheet.cold = natural.resisted(),
            Self::Rises { feet } => *rises = (*rises).max(*feet),
            Self::Bonus { rolls, flat, dice, sides } => {
                for &roll in rolls {
                    let training = sheet.training_mut(roll);
                    training.boost += i32::from(*flat);
                    (0..*dice).for_each(|_| training.dice.add(*sides));
                }
            }
            Self::Advantage { rolls } => rolls.iter().for_each(|&roll| sheet.training_mut(roll).advantage = true),
        }
    }

    pub fn is_sound(&self) -> bool {
        match self {
            Self::SwimSpeed { feet } | Self::Rises { feet } => *feet <= limit::FEET,
            Self::Bonus { rolls, sides, .. } => rolls.len() <= Roll::ALL.len() && (2..=100).contains(sides),
            _ => true,
        }
    }

    /// The numbers that its name leaves out.
    fn detail(&self) -> Option<String> {
        let on = |rolls: &[Roll]| match rolls {
            _ if rolls.len() == Roll::ALL.len() => "every roll".to_owned(),
            [Roll::ConSave, Roll::DeathSave] => "saves".to_owned(),
            [Roll::Athletics, Roll::Acrobatics, Roll::DexterityCheck] => "checks".to_owned(),
            _ => rolls.iter().map(|roll| roll.title()).collect::<Vec<_>>().join(", "),
        };
        match self {
            Self::SwimSpeed { feet } => Some(format!("{feet} ft")),
            Self::Rises { feet } => Some(format!("rises {feet} ft a round")),
            Self::Bonus { rolls, flat, dice: 0, .. } => Some(format!("{flat:+} on {}", on(rolls))),
            Self::Bonus { rolls, flat, dice, sides } => {
                Some(format!("+{} on {}", Dice { count: *dice, sides: *sides, plus: *flat }, on(rolls)))
            }
            Self::Advantage { rolls } => Some(format!("on {}", on(rolls))),
            _ => None,
        }
    }
}

impl Effect {
    pub fn title(&self) -> String {
        self.magic.detail().map_or_else(|| self.name.clone(), |detail| format!("{} ({detail})", self.name))
    }
}
