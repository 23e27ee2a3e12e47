//! Monster lists. They print totals, so the formats differ only in where each one is.

pub mod five_e_bits;
pub mod improved_initiative;
pub mod open5e;

use super::breathing;
use super::draft::Draft;
use super::gear::{Gear, is_weapon};
use super::json::{Json, Read};
use super::words::{Words, aside};
use crate::files::spelling;
use crate::rules::Roll;

/// `paths` lead to Strength, Dexterity and Constitution.
fn scores(draft: &mut Draft, monster: Json, paths: [&str; 3]) -> Read<()> {
    draft.scores([monster.need(paths[0])?, monster.need(paths[1])?, monster.need(paths[2])?]);
    Ok(())
}

fn hit_points(draft: &mut Draft, monster: Json, path: &str) -> Read<()> {
    let hp = monster.need(path)?;
    if hp < 1.0 {
        return Err(monster.wrong(path, "at least 1"));
    }
    draft.number("hp", hp);
    Ok(())
}

/// The roll that a skill or a save of this name is.
fn roll_named(name: &str) -> Option<Roll> {
    match name.trim().to_lowercase().as_str() {
        "athletics" => Some(Roll::Athletics),
        "acrobatics" => Some(Roll::Acrobatics),
        "con" | "constitution" => Some(Roll::ConSave),
        _ => None,
    }
}

/// Reads `speed.walk` and `speed.swim`. A monster that lists no walking speed has none.
fn speeds(draft: &mut Draft, monster: Json) -> Read<()> {
    let speeds = monster.table("speed")?;
    for (key, field) in [("speed", "walk"), ("swim_speed", "swim")] {
        let word = speeds.word(field)?;
        let (length, condition) = aside(if word.is_empty() { "0" } else { &word });
        let unit = if speeds.text("unit").starts_with('m') { " m" } else { "" };
        draft.set(key, spelling::feet(0)(&format!("{length}{unit}")).map_err(|_| speeds.wrong(field, "a length"))?);
        if !condition.is_empty() {
            draft.left_out("a speed", condition);
        }
    }
    if !speeds.text("notes").is_empty() {
        draft.left_out("a speed", speeds.text("notes"));
    }
    Ok(())
}

/// `paths` lead to resistances, immunities and vulnerabilities: one text, or a list of texts or of named things.
fn cold(draft: &mut Draft, monster: Json, paths: [&str; 3]) -> Read<()> {
    let mut found = [false; 3];
    for (found, path) in found.iter_mut().zip(paths) {
        let mut read = |text: &str| {
            for kind in text.split([',', ';']).filter(|kind| Words::of(kind).has("cold")) {
                // "Cold iron" is a metal that gets past a resistance to weapons.
                if !Words::of(kind).has_any(&["cold iron", "cold forged"]) {
                    *found = true;
                    if Words::of(kind).has_any(&["while", "when", "only", "from", "form", "if"]) {
                        draft.note(format!("{} was taken to apply in the water.", crate::files::quoted(kind.trim())));
                    }
                }
            }
        };
        if monster.at(path).is_list() {
            monster.list(path)?.for_each(|kind| read(kind.first(&["key", "index", "name", ""]).text("")));
        } else {
            read(&monster.word(path)?);
        }
    }
    draft.cold(found);
    Ok(())
}

/// `fields` are the list of traits, and the name and the text of each.
fn traits(draft: &mut Draft, monster: Json, [list, name, text]: [&str; 3], kind: &str) -> Read<()> {
    for entry in monster.list(list).into_iter().flatten() {
        breathing::read_trait(draft, entry.text(name), entry.text(text));
        if Words::of(entry.text(name)).as_str() == "freedom of movement" {
            draft.set("freedom_of_movement", true);
        }
    }
    let prose = monster.text(list).trim();
    if !prose.is_empty() {
        return Err(monster.wrong(list, "a list"));
    }
    breathing::read_kind(draft, kind);
    Ok(())
}

/// A monster's weapons are those of its attacks.
fn arm(draft: &mut Draft, mut gear: Gear, monster: Json, [list, name]: [&str; 2]) {
    let names = monster.list(list).into_iter().flatten().map(|action| aside(action.text(name)).0);
    gear.weapons = names.filter(|name| is_weapon(name)).map(str::to_lowercase).collect();
    gear.write(draft);
}
