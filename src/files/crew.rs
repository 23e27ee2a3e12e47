//! A crew that needs no file: a sailor of our own, and the numbers of nine SRD 5.1 stat blocks.

use super::spelling;
use crate::rules::{Armor, Creature, MINUTE, Roll};

pub fn all() -> Vec<Creature> {
    let member = |name: &str, hp, [strength, dexterity, constitution]: [i32; 3], armor, held: &[&str]| {
        let mut creature = Creature::new(name, hp);
        let sheet = &mut creature.sheet;
        (sheet.strength, sheet.dexterity, sheet.constitution) = (strength, dexterity, constitution);
        Creature { armor, held: held.iter().map(|&thing| thing.to_owned()).collect(), ..creature }
    };
    let trained = |mut creature: Creature, roll, bonus| {
        creature.sheet.training_mut(roll).bonus = Some(bonus);
        creature
    };
    let sea_dweller = |mut creature: Creature, speed| {
        let sheet = &mut creature.sheet;
        (sheet.speed, sheet.swim_speed, sheet.breathes_water, sheet.native) = (speed, 40, true, true);
        creature
    };
    let mut lizardfolk = member("Lizardfolk", 22, [15, 10, 13], Armor::None, &["shield", "heavy club"]);
    (lizardfolk.sheet.swim_speed, lizardfolk.sheet.hold_breath) = (30, Some(15 * MINUTE));
    vec![
        trained(member("Sailor", 11, [12, 12, 12], Armor::None, &[]), Roll::Athletics, 3),
        member("Commoner", 4, [10, 10, 10], Armor::None, &["club"]),
        member("Guard", 11, [13, 12, 12], Armor::Medium, &["shield", "spear"]),
        member("Bandit", 11, [11, 12, 12], Armor::Light, &["scimitar"]),
        trained(member("Bandit Captain", 65, [15, 16, 14], Armor::Light, &["scimitar", "dagger"]), Roll::Athletics, 4),
        trained(member("Veteran", 58, [16, 13, 14], Armor::Heavy, &["longsword", "shortsword"]), Roll::Athletics, 5),
        trained(member("Knight", 52, [16, 11, 14], Armor::Heavy, &["greatsword"]), Roll::ConSave, 4),
        sea_dweller(member("Merfolk", 11, [10, 13, 12], Armor::None, &["spear"]), 10),
        sea_dweller(member("Sahuagin", 22, [13, 11, 12], Armor::None, &["spear"]), 30),
        lizardfolk,
    ]
}

pub fn find(name: &str) -> Option<Creature> {
    named(name).ok()
}

/// As [`find`], with an error that lists the crew.
pub fn named(typed: &str) -> Result<Creature, String> {
    let crew = all();
    let names: Vec<String> = crew.iter().map(|member| member.name.to_lowercase()).collect();
    let name = spelling::one_of(typed, &names.iter().map(String::as_str).collect::<Vec<_>>())?;
    crew.into_iter().find(|member| member.name.eq_ignore_ascii_case(name)).ok_or_else(String::new)
}
