//! The keys of the `magic` command.

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::dice::{BonusDice, Dice};
use crate::files::Keys;
use crate::files::spelling::{self, choice, feet, one_of, text, time};
use crate::rules::{Named, Roll, RuleSet};
use crate::table::play::magic::{Effect, Magic, SPELLS};

pub(super) fn read(keys: &mut Keys, rules: &RuleSet) -> Option<Effect> {
    let word = keys.need("effect", "\"breathes_water\"", |typed| one_of(typed, &SPELLS.map(|(word, _)| word)));
    let (name, left) = (keys.get("name", text), keys.get("rounds", time(1)));
    let magic = match word? {
        "breathes_water" => Magic::BreathesWater,
        "freedom_of_movement" => Magic::FreedomOfMovement,
        "swim_speed" => Magic::SwimSpeed { feet: keys.need("feet", "30", feet(1))? },
        "cold_resistance" => Magic::ColdResistance,
        "rises" => Magic::Rises { feet: keys.get("feet", feet(1)).unwrap_or(rules.water_walk) },
        "advantage" => Magic::Advantage { rolls: all_of(&keys.list("rolls", rolls)) },
        _ => bonus(all_of(&keys.list("rolls", rolls)), keys.need("bonus", "\"1d4\"", bonus_or_dice)?),
    };
    let usual = SPELLS.iter().find(|(spell, _)| Some(*spell) == word)?.1;
    Some(Effect { name: name.unwrap_or_else(|| usual.to_owned()), magic, left })
}

pub(super) fn write<S: Serializer>(effect: &Effect, to: S) -> Result<S::Ok, S::Error> {
    let mut keys = match &effect.magic {
        Magic::Bonus { rolls, flat, dice, sides } => {
            json!({ "effect": "bonus", "rolls": rolls, "bonus": Dice { count: *dice, sides: *sides, plus: *flat }.to_string() })
        }
        magic => json!(magic),
    };
    (keys["name"], keys["rounds"]) = (effect.name.clone().into(), effect.left.into());
    keys.serialize(to)
}

pub(super) fn bonus(rolls: Vec<Roll>, bonus: Dice) -> Magic {
    Magic::Bonus { rolls, flat: bonus.plus, dice: bonus.count, sides: bonus.sides }
}

pub(super) fn bonus_or_dice(typed: &str) -> Result<Dice, String> {
    let dice = match spelling::bonus(typed) {
        Ok(flat) => Dice::d6(0).plus(flat as i16),
        Err(_) => typed.trim_start_matches('+').parse()?,
    };
    if usize::from(dice.count) <= BonusDice::MOST {
        Ok(dice)
    } else {
        Err(format!("expected at most {} dice", BonusDice::MOST))
    }
}

/// A roll by name, or "saves", or "checks".
pub(super) fn rolls(typed: &str) -> Result<Vec<Roll>, String> {
    let those = |wanted: &dyn Fn(Roll) -> bool| Roll::ALL.iter().copied().filter(|&roll| wanted(roll)).collect();
    Ok(match spelling::key(typed).as_str() {
        "all" => those(&|_| true),
        "saves" => those(&Roll::is_save),
        "checks" => those(&|roll| !roll.is_save()),
        _ => vec![choice(typed)?],
    })
}

/// None named means all.
pub(super) fn all_of(named: &[Vec<Roll>]) -> Vec<Roll> {
    let named = named.concat();
    Roll::ALL.iter().copied().filter(|roll| named.is_empty() || named.contains(roll)).collect()
}
