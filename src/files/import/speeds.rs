//! Speeds as a stat block prints them: "30 ft., fly 60 ft. (hover), swim 40 ft."

use super::draft::Draft;
use super::json::Read;
use super::words::Words;
use crate::files::{quoted, spelling};

/// `field` is where the text came from.
pub fn read(draft: &mut Draft, field: &str, text: &str) -> Read<()> {
    if text.trim_matches([',', ' ']).is_empty() {
        draft.note("No speed is given, so it was taken as 30 ft.");
        return Ok(());
    }
    let (mut walk, mut swim) = (None, None);
    for part in parts(draft, text) {
        let words = Words::of(&part);
        let slot = match words.as_str().split(' ').next() {
            Some("") => continue,
            _ if words.has_any(&["swim", "swimming"]) => &mut swim,
            _ if words.has_any(&["fly", "flying", "climb", "climbing", "burrow", "burrowing", "hover"]) => continue,
            _ => &mut walk,
        };
        let length = part.trim_start_matches(|c: char| c.is_alphabetic() || c == ':' || c.is_whitespace());
        // The number and its unit, without any words that follow.
        let starts = (1..=2).rev().map(|count| length.split_whitespace().take(count).collect::<Vec<_>>().join(" "));
        let feet = starts.enumerate().find_map(|(cut, start)| {
            let plain = cut == 0 || words.has_any(&["swim", "swimming", "walk", "walking"]);
            spelling::feet(0)(&start).ok().filter(|_| plain)
        });
        match feet {
            Some(feet) if slot.is_none() => *slot = Some(feet),
            None if slot.is_none() => {
                return Err(format!("`{field}` is {}: expected a speed, such as \"swim 30 ft.\"", quoted(part.trim())));
            }
            _ => draft.left_out("a speed", &part),
        }
    }
    draft.set("speed", walk.unwrap_or(0));
    if let Some(swim) = swim {
        draft.set("swim_speed", swim);
    }
    Ok(())
}

/// Splits at commas that are not within a number, and drops what is in brackets.
fn parts(draft: &mut Draft, text: &str) -> Vec<String> {
    const MOST: usize = 400;
    let mut plain = String::new();
    for (index, piece) in text.chars().take(MOST).collect::<String>().split('(').enumerate() {
        let (inside, outside) = if index == 0 { ("", piece) } else { piece.split_once(')').unwrap_or((piece, "")) };
        if inside.contains(|c: char| c.is_ascii_digit()) {
            draft.left_out("a speed", inside);
        }
        plain.push_str(outside);
    }
    let letters: Vec<char> = plain.chars().collect();
    let digit = |index: Option<usize>| index.and_then(|index| letters.get(index)).is_some_and(char::is_ascii_digit);
    let marked = letters.iter().enumerate().map(|(index, &letter)| {
        if letter == ',' && !(digit(index.checked_sub(1)) && digit(Some(index + 1))) { ';' } else { letter }
    });
    marked.collect::<String>().split([';', '/']).map(str::to_owned).collect()
}
