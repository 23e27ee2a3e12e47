//! What people type in a cell, turned into what a scene file would say.

use super::headers::Column;
use crate::files::creature::TRAITS;
use crate::files::import::draft::Draft;
use crate::files::import::gear::{armor_named, is_shield};
use crate::files::import::json::Read;
use crate::files::import::speeds;
use crate::files::import::words::{Words, aside};
use crate::files::{quoted, spelling};
use crate::rules::{Armor, Named};

/// A spreadsheet drops the plus from +3, which then reads as a score.
const HIGHEST_MODIFIER: u8 = 5;

/// Without the spaces around it, or the quotes that those spaces hid from the CSV reader.
pub fn tidy(cell: &str) -> &str {
    let bare = cell.trim();
    let inside = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| cell.starts_with(' ') && !inside.contains('"')).map_or(bare, str::trim)
}

pub fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—") || cell.eq_ignore_ascii_case("n/a")
}

fn tick(cell: &str) -> Result<bool, String> {
    match cell.to_lowercase().as_str() {
        "x" | "y" | "1" | "✓" | "✔" => Ok(true),
        "n" | "0" | "none" => Ok(false),
        other => spelling::flag(other),
    }
}

pub fn read<'a>(draft: &mut Draft, cells: impl Iterator<Item = (&'a Column, &'a str)>) -> Read<()> {
    let (mut shield, mut held, mut low_scores) = (false, Vec::new(), 0);
    for (column, cell) in cells {
        let wrong = |expected: &str| format!("{} is {}: {expected}.", quoted(&column.header), quoted(cell));
        let with_unit = match column.unit {
            Some(unit) if cell.ends_with(|c: char| c.is_ascii_digit()) => &format!("{cell} {unit}"),
            _ => cell,
        };
        match column.key.unwrap_or("name") {
            "name" => {}
            "hp" => match aside(cell).0.split_once('/') {
                Some((hp, max_hp)) => [("hp", hp), ("max_hp", max_hp)].into_iter().for_each(|(k, n)| draft.set(k, n)),
                None => draft.set("hp", aside(cell).0),
            },
            "strength" | "dexterity" | "constitution" if cell.starts_with(['+', '-']) => {
                return Err(wrong("that is a modifier. Give the score, such as 16"));
            }
            key @ ("strength" | "dexterity" | "constitution") => {
                low_scores += u8::from(aside(cell).0.trim().parse().is_ok_and(|score: u8| score <= HIGHEST_MODIFIER));
                draft.set(key, aside(cell).0);
            }
            "max_hp" => draft.set("max_hp", aside(cell).0),
            "speed" => speeds::read(draft, &column.header, with_unit)?,
            "swim_speed" if tick(cell) == Ok(false) => {}
            "armor" => shield |= armor(draft, cell).map_err(|expected| wrong(&expected))?,
            "shield" => shield |= is_shield(cell) || tick(cell).map_err(|expected| wrong(&expected))?,
            "held" if Words::of(cell).has_any(&["none", "nothing"]) => {}
            "held" => held.extend(cell.split([',', ';', '|']).map(str::trim).filter(|thing| !thing.is_empty())),
            "cold" => draft.set("cold", cold(column, cell)),
            "reliable" if tick(cell) == Ok(false) => {}
            key @ ("advantage" | "disadvantage" | "reliable") => draft.set(key, cell.replace(';', ",")),
            key if TRAITS.iter().any(|(name, _)| *name == key) => {
                draft.set(key, tick(cell).map_err(|expected| wrong(&expected))?);
            }
            key => draft.set(key, with_unit),
        }
    }
    match low_scores {
        0 => {}
        3 => {
            return Err("its Strength, Dexterity and Constitution look like modifiers. Give scores, such as 16.".into());
        }
        _ => {
            draft.note(format!("A number of {HIGHEST_MODIFIER} or less was taken as an ability score, not a modifier."))
        }
    }
    if let (None, Some(max_hp)) = (draft.get("hp"), draft.get("max_hp").cloned()) {
        draft.set("hp", max_hp);
    }
    held.iter_mut().filter(|thing| thing.eq_ignore_ascii_case("shield")).for_each(|thing| *thing = "shield");
    if shield && !held.contains(&"shield") {
        held.insert(0, "shield");
    }
    draft.set("held", held);
    Ok(())
}

/// Reads "Chain mail + shield", and says whether there was a shield.
fn armor(draft: &mut Draft, cell: &str) -> Result<bool, String> {
    let lowered = cell.to_lowercase();
    let parts = lowered.split([',', ';', '+', '&', '/', '(', ')']).flat_map(|part| part.split(" and "));
    let (shields, others): (Vec<&str>, Vec<&str>) = parts.take(10).map(str::trim).partition(|part| is_shield(part));
    let class = |part: &&str| {
        let natural = Words::of(part).has_any(&["natural", "mage armor", "unarmored", "robe", "robes", "clothes"]);
        spelling::armor(part).ok().or_else(|| armor_named(part)).or(natural.then_some(Armor::None))
    };
    let worn = match others.iter().chain(&shields).find_map(class) {
        Some(worn) => worn,
        None if others.iter().all(|part| part.is_empty() || tick(part) == Ok(false)) => Armor::None,
        None => spelling::armor(cell).map_err(|expected| expected.trim_end_matches('?').to_owned())?,
    };
    draft.set("armor", worn.name());
    Ok(!shields.is_empty())
}

fn cold<'a>(column: &Column, cell: &'a str) -> &'a str {
    match (cell.to_lowercase().as_str(), tick(cell)) {
        ("resistance" | "resist", _) => "resistant",
        ("immunity", _) => "immune",
        ("vulnerability", _) => "vulnerable",
        (_, Ok(false)) => "normal",
        (_, Ok(true)) if column.header.to_lowercase().contains("resist") => "resistant",
        _ => cell,
    }
}
