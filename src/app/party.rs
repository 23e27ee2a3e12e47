//! The saved party.

use serde::Deserialize;
use serde_json::json;

use super::http::{Handled, Problem, Response};
use super::routes::nowhere;
use super::shelf::key;
use super::visit::Visit;
use crate::files::{Object, creature};
use crate::rules::Creature;

pub const MOST_MEMBERS: usize = 500;

pub fn saved(visit: &Visit) -> Handled<Vec<Creature>> {
    let members: Vec<Object> = visit.get(key::PARTY)?.unwrap_or_default();
    Ok(members.iter().map(creature::from_object).collect::<Result<_, _>>()?)
}

pub fn save(visit: &mut Visit, members: &[Creature]) -> Handled<()> {
    if members.len() > MOST_MEMBERS {
        return Err(Problem::Status(422, format!("The party holds {MOST_MEMBERS} at most. Remove someone first.")));
    }
    visit.put(key::PARTY.into(), &members.iter().map(creature::write).collect::<Vec<_>>())
}

#[derive(Deserialize)]
struct Joining {
    creatures: Vec<Object>,
}

pub fn api(visit: &mut Visit, method: &str, rest: &[&str]) -> Handled {
    let mut members = saved(visit)?;
    match (method, rest) {
        ("GET", []) => {}
        ("POST", []) => {
            for keys in visit.body::<Joining>()?.creatures {
                let member = creature::from_object(&keys)?;
                match members.iter_mut().find(|ours| ours.name.to_lowercase() == member.name.to_lowercase()) {
                    Some(ours) => *ours = member,
                    None => members.push(member),
                }
            }
            save(visit, &members)?;
        }
        _ => return Err(nowhere()),
    }
    Ok(Response::json(&json!({ "creatures": members.iter().map(creature::write).collect::<Vec<_>>() })))
}

pub fn page(_: &mut Visit, _: &str, _: &[&str]) -> Handled {
    Err(nowhere())
}
