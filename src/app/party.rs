//! The saved party.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::Context;
use super::http::{Handled, Problem, Response};
use super::storage::key;
use crate::files::import::{self, Import, Imported};
use crate::files::{Object, creature, quoted};
use crate::pages;
use crate::rules::{Creature, Entry, HitPoints, Plan};

pub const MOST_MEMBERS: usize = 500;

pub fn saved(context: &Context) -> Handled<Vec<Creature>> {
    let members: Vec<Object> = context.get(key::PARTY)?.unwrap_or_default();
    Ok(members.iter().map(creature::from_object).collect::<Result<_, _>>()?)
}

pub fn save(context: &mut Context, members: &[Creature]) -> Handled<()> {
    if members.len() > MOST_MEMBERS {
        return Err(Problem::Status(422, format!("The party holds {MOST_MEMBERS} at most. Remove someone first.")));
    }
    context.put(key::PARTY.into(), &members.iter().map(creature::write).collect::<Vec<_>>())
}

fn place_of(members: &[Creature], name: &str) -> Option<usize> {
    members.iter().position(|member| member.name.to_lowercase() == name.to_lowercase())
}

fn named(context: &Context, members: &[Creature]) -> Handled<usize> {
    let name = context.request.query("name").unwrap_or_default();
    place_of(members, &name)
        .ok_or_else(|| Problem::Status(404, format!("Nobody in the party is called {}.", quoted(&name))))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Joining {
    #[serde(default)]
    creatures: Vec<Object>,
    /// The page's form: each creature under a key of its own, with `keep` ticked or not.
    #[serde(default)]
    reviewed: Object,
}

pub fn api(context: &mut Context, method: &str, rest: &[&str]) -> Handled {
    let mut members = saved(context)?;
    match (method, rest) {
        ("GET", []) => {}
        ("POST", []) => join(&mut members, context.body()?)?,
        ("POST", ["member"]) => {
            let member = creature::from_object(&context.body()?)?;
            let place = context.request.query("name").map(|_| named(context, &members)).transpose()?;
            match (place, place_of(&members, &member.name)) {
                (_, Some(namesake)) if Some(namesake) != place => {
                    return Err(Problem::Status(422, format!("The party already has {}.", quoted(&member.name))));
                }
                (Some(place), _) => members[place] = member,
                (None, _) => members.push(member),
            }
        }
        ("DELETE", ["member"]) => drop(members.remove(named(context, &members)?)),
        ("POST", ["read"]) => {
            let (_, read) = read(context, &members)?;
            let each = |read: &Imported| json!({ "creature": creature::write(&read.creature), "notes": read.notes });
            let (creatures, faults) = (read.creatures.iter().map(each), read.faults.iter().map(ToString::to_string));
            let (creatures, faults) = (creatures.collect::<Vec<_>>(), faults.collect::<Vec<_>>());
            return Ok(Response::json(&json!({ "format": read.format, "creatures": creatures, "faults": faults })));
        }
        _ => return Err(Problem::nowhere()),
    }
    if method != "GET" {
        save(context, &members)?;
    }
    Ok(Response::json(&json!({ "creatures": members.iter().map(creature::write).collect::<Vec<_>>() })))
}

/// Saves one of a scene's creatures, as it will be after a rest.
pub fn keep(context: &mut Context, id: &str, who: &str) -> Handled {
    let (play, mut members) = (context.scene(id)?.game.play, saved(context)?);
    let gone = || Problem::Status(404, "That creature has left the scene.".into());
    let creature = play.swimmer(who.parse().ok()).ok_or_else(gone)?.creature.clone();
    let hit_points = HitPoints { hp: creature.sheet.max_hp, temp: 0 };
    // A dive is planned for one water only.
    let plan = if matches!(creature.plan, Plan::Dive(_)) { Plan::Swim } else { creature.plan };
    let rested = Creature { hit_points, exhaustion: 0, entry: Entry::Fell, plan, ..creature };
    let answer = Response::json(&json!({ "creature": creature::write(&rested) }));
    match place_of(&members, &rested.name) {
        Some(place) => members[place] = rested,
        None => members.push(rested),
    }
    save(context, &members).map(|()| answer)
}

/// A namesake is the same character, brought up to date.
fn join(members: &mut Vec<Creature>, joining: Joining) -> Handled<()> {
    let reviewed = joining.reviewed.into_values().filter_map(|keys| match keys {
        Value::Object(mut keys) => (keys.remove("keep") == Some(true.into())).then_some(keys),
        _ => None,
    });
    let all: Vec<Object> = joining.creatures.into_iter().chain(reviewed).collect();
    if all.is_empty() {
        return Err(Problem::bad("Nobody is chosen to be saved."));
    }
    for keys in &all {
        let member = creature::from_object(keys)?;
        match place_of(members, &member.name) {
            Some(place) => members[place] = member,
            None if members.len() > MOST_MEMBERS => break,
            None => members.push(member),
        }
    }
    Ok(())
}

/// The file's name, and what is in it.
fn read(context: &Context, members: &[Creature]) -> Handled<(String, Import)> {
    let file = context.request.query("file").unwrap_or_else(|| "the file".into());
    let mut read = import::read(&file, &context.request.body)?;
    let known: FxHashMap<String, &Creature> =
        members.iter().map(|member| (member.name.to_lowercase(), member)).collect();
    // No other tool knows of these, so an update does not strip them.
    for Imported { creature, .. } in &mut read.creatures {
        if let Some(ours) = known.get(&creature.name.to_lowercase()) {
            creature.sheet.wetsuit |= ours.sheet.wetsuit;
            creature.sheet.grease |= ours.sheet.grease;
            if creature.plan == Plan::Swim {
                creature.plan = ours.plan;
            }
        }
    }
    Ok((file, read))
}

pub fn page(context: &mut Context, method: &str, rest: &[&str]) -> Handled {
    let members = saved(context)?;
    Ok(Response::html(match (method, rest) {
        ("GET", []) => pages::party::page(&members),
        ("GET", ["new"]) => pages::party::sheet(None),
        ("GET", ["edit"]) => pages::party::sheet(Some(&members[named(context, &members)?])),
        // One bad file among several is shown in its place, beside the good ones.
        ("POST", ["read"]) => match read(context, &members) {
            Ok((file, read)) => {
                pages::party::review(&file, &read, &context.token(), &|name| place_of(&members, name).is_some())
            }
            Err(Problem::Status(_, why)) => pages::party::unreadable(&why),
            Err(other) => return Err(other),
        },
        _ => return Err(Problem::nowhere()),
    }))
}
