//! Actors of Foundry VTT's dnd5e system, from 0.9 to 6. Few totals are stored, and none has its effects in it.

mod actor;
mod effects;
mod formula;
mod hit_points;
mod items;
mod movement;
mod rolls;

use super::breathing;
use super::draft::Draft;
use super::formats::Format;
use super::json::{Json, Read};
use super::words::Words;
use crate::files::quoted;
use actor::Actor;
use effects::Mode;

pub const FORMAT: Format = Format {
    name: "Foundry VTT",
    recognizes: |actor| actor.has("system.abilities") || actor.has("data.abilities") && actor.has("name"),
    read,
};

/// Where a document keeps its fields. It was `data` before 2.0.
fn system(document: Json) -> Json {
    document.first(&["system", "data"])
}

fn read(json: Json, draft: &mut Draft) -> Read<()> {
    if !matches!(json.text("type"), "character" | "npc") {
        return Err(json.wrong("type", "a character or an npc"));
    }
    let mut actor = Actor::new(json, draft)?;
    hit_points::read(&mut actor)?;
    movement::read(&mut actor)?;
    rolls::read(&mut actor)?;
    items::read(&mut actor)?;
    read_cold(&mut actor)?;
    let exhaustion = match actor.effects.exhaustion {
        Some(level) => level,
        None => actor.number(&["attributes.exhaustion"])?.unwrap_or(0.0),
    };
    actor.draft.number("exhaustion", exhaustion);
    breathing::read_kind(actor.draft, actor.system.first(&["details.type.value", "details.type"]).text(""));
    actor.effects.note_unread(actor.draft);
    Ok(())
}

fn read_cold(actor: &mut Actor) -> Read<()> {
    let is_cold = |kind: &str| kind.eq_ignore_ascii_case("cold") || kind == "ALL";
    let mut found = [false; 3];
    for (found, key) in found.iter_mut().zip(["traits.dr", "traits.di", "traits.dv"]) {
        let path = format!("{key}.value");
        *found = actor.system.list(&path)?.any(|kind| is_cold(kind.text("")));
        for change in actor.effects.take(&[&path]) {
            let value = change.value.trim_matches(['"', '[', ']', ' ']);
            match (value.strip_prefix('-'), change.mode) {
                (Some(kind), _) => *found &= !is_cold(kind.trim()),
                (None, Mode::Replace) => *found = is_cold(value),
                (None, _) => *found |= is_cold(value),
            }
        }
        let custom = actor.system.at(key).text("custom");
        if Words::of(custom).has("cold") {
            actor.draft.note(format!("Its own wording, {}, was not read. Check `cold`.", quoted(custom)));
        }
    }
    actor.draft.cold(found);
    Ok(())
}
