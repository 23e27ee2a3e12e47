//! Stat blocks of Improved Initiative, and its saved characters, each of which wraps one.

use crate::files::import::draft::Draft;
use crate::files::import::formats::Format;
use crate::files::import::gear::Gear;
use crate::files::import::json::{Json, Read};
use crate::files::import::speeds;

pub const FORMAT: Format = Format {
    name: "Improved Initiative",
    recognizes: |entry| entry.has("Abilities") && entry.has("HP") || entry.has("StatBlock.Abilities"),
    read,
};

fn read(entry: Json, draft: &mut Draft) -> Read<()> {
    let monster = entry.first(&["StatBlock", ""]);
    super::scores(draft, monster, ["Abilities.Str", "Abilities.Dex", "Abilities.Con"])?;
    super::hit_points(draft, monster, "HP.Value")?;
    if let Some(hp) = entry.number("CurrentHP")? {
        draft.hit_points(hp, monster.need("HP.Value")?, 0.0);
    }
    for listed in monster.list("Saves")?.chain(monster.list("Skills")?) {
        if let Some(roll) = super::roll_named(listed.text("Name")) {
            draft.bonus(roll, listed.need("Modifier")?);
        }
    }
    let listed = monster.list("Speed")?.map(|speed| speed.word("")).collect::<Read<Vec<_>>>()?;
    speeds::read(draft, "Speed", &listed.join(", "))?;
    super::cold(draft, monster, ["DamageResistances", "DamageImmunities", "DamageVulnerabilities"])?;
    super::traits(draft, monster, ["Traits", "Name", "Content"], monster.text("Type"))?;
    let mut gear = Gear::default();
    gear.describe(draft, &monster.word("AC.Notes")?);
    super::arm(draft, gear, monster, ["Actions", "Name"]);
    Ok(())
}
