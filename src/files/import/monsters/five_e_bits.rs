//! Monsters of the 5e-bits database and its API, in both editions.

use crate::files::import::draft::Draft;
use crate::files::import::formats::Format;
use crate::files::import::gear::Gear;
use crate::files::import::json::{Json, Read};

pub const FORMAT: Format = Format {
    name: "5e-bits monsters",
    recognizes: |monster| monster.has("index") && (monster.has("hit_points") || monster.has("armor_class")),
    read,
};

fn read(monster: Json, draft: &mut Draft) -> Read<()> {
    super::scores(draft, monster, ["strength", "dexterity", "constitution"])?;
    super::hit_points(draft, monster, "hit_points")?;
    for entry in monster.list("proficiencies")? {
        // "skill-athletics", or in early versions only "Skill: Athletics".
        let name = entry.first(&["proficiency.index", "proficiency.name", "name"]).text("");
        if let Some(roll) = name.rsplit(['-', ' ']).next().and_then(super::roll_named) {
            draft.bonus(roll, entry.need("value")?);
        }
    }
    super::speeds(draft, monster)?;
    super::cold(draft, monster, ["damage_resistances", "damage_immunities", "damage_vulnerabilities"])?;
    super::traits(draft, monster, ["special_abilities", "name", "desc"], monster.text("type"))?;

    let mut gear = Gear::default();
    if !monster.at("armor_class").is_list() {
        draft.note("The file gives only an Armor Class, so it was taken to wear no armor. Check `armor`.");
    }
    for class in monster.list("armor_class").into_iter().flatten() {
        for piece in class.list("armor")? {
            // The index stays English where the name is translated.
            gear.describe(draft, piece.first(&["index", "name"]).text(""));
        }
        if class.text("type") == "armor" {
            gear.describe(draft, class.text("desc"));
        }
    }
    super::arm(draft, gear, monster, ["actions", "name"]);
    Ok(())
}
