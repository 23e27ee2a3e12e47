//! Monsters of the Open5e API, in both of its versions.

use crate::files::import::draft::{Draft, modifier};
use crate::files::import::formats::Format;
use crate::files::import::gear::Gear;
use crate::files::import::json::{Json, Read};
use crate::rules::Roll;

pub const V1: Format = Format {
    name: "Open5e monsters (v1)",
    recognizes: |monster| monster.has("armor_desc") || monster.has("slug") && monster.has("hit_points"),
    read: read_v1,
};

pub const V2: Format = Format {
    name: "Open5e monsters (v2)",
    recognizes: |monster| monster.has("ability_scores") && (monster.has("key") || monster.has("hit_points")),
    read: read_v2,
};

const DEFENSES: [&str; 3] = ["damage_resistances", "damage_immunities", "damage_vulnerabilities"];

fn read_v1(monster: Json, draft: &mut Draft) -> Read<()> {
    super::scores(draft, monster, ["strength", "dexterity", "constitution"])?;
    super::cold(draft, monster, DEFENSES)?;
    super::traits(draft, monster, ["special_abilities", "name", "desc"], monster.text("type"))?;
    read_rest(monster, draft, ["constitution_save", "skills", "armor_desc"])
}

fn read_v2(monster: Json, draft: &mut Draft) -> Read<()> {
    let scores = ["ability_scores.strength", "ability_scores.dexterity", "ability_scores.constitution"];
    super::scores(draft, monster, scores)?;
    // Early releases of v2 had these at the top.
    super::cold(draft, monster.first(&["resistances_and_immunities", ""]), DEFENSES)?;
    super::traits(draft, monster, ["traits", "name", "desc"], monster.first(&["type.key", "type"]).text(""))?;
    read_rest(monster, draft, ["saving_throws.constitution", "skill_bonuses", "armor_detail"])
}

fn read_rest(monster: Json, draft: &mut Draft, [save, skills, armor]: [&str; 3]) -> Read<()> {
    super::hit_points(draft, monster, "hit_points")?;
    if let Some(total) = monster.number(save)? {
        draft.bonus(Roll::ConSave, total);
    }
    if !monster.at(skills).is_null() {
        for (name, total) in monster.table(skills)?.entries() {
            if let Some(roll) = super::roll_named(name)
                && let Some(total) = total.number("")?
            {
                draft.bonus(roll, total);
            }
        }
    }
    // Not `speed_all`, which gives everyone a swim speed of half the walk.
    super::speeds(draft, monster)?;
    let mut gear = Gear::default();
    // A 2024 stat block names no armor beside its Armor Class.
    let bare = 10.0 + modifier(monster.first(&["ability_scores.dexterity", "dexterity"]).need("")?);
    if monster.word(armor)?.is_empty() && monster.id("armor_class").is_some_and(|class| class as f64 > bare) {
        draft.note("The file does not say what raises its Armor Class, so it was taken to wear no armor.");
    }
    gear.describe(draft, &monster.word(armor)?);
    super::arm(draft, gear, monster, ["actions", "name"]);
    Ok(())
}
