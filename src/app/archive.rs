//! The export file: a scene, or everything, with its whole history.

use std::collections::BTreeMap;

use serde::ser::{Error, SerializeSeq};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use serde_json::value::RawValue;

use super::context::Context;
use super::http::{Handled, Problem, Response};
use super::storage::{FORMAT, SavedScene, key};
use super::{party, scenes};
use crate::files::{Object, creature, limit, quoted, rule_keys};
use crate::rules::Creature;
use crate::table::Move;

pub const MOST_BYTES: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Archive<S, M> {
    overboard: u32,
    #[serde(default)]
    party: Vec<Object>,
    #[serde(default)]
    rules: Option<Object>,
    scenes: Vec<Archived<S, M>>,
    /// The records of scenes that cannot be read, as text: kept for mending, and passed over by an import.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    damaged: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Archived<S, M> {
    scene: S,
    moves: M,
}

/// Records go out as they are stored.
type Raw = Box<RawValue>;

/// A scene's moves, read as they are written out, so that a long history is not in memory twice.
struct History<'a> {
    context: &'a Context<'a>,
    id: String,
    last: u32,
}

impl History<'_> {
    fn moves(&self) -> impl Iterator<Item = Handled<Raw>> {
        (0..=self.last).map(|number| self.context.need(&key::made(&self.id, number)))
    }
}

impl Serialize for History<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for made in self.moves() {
            list.serialize_element(&made.map_err(|_| S::Error::custom("A saved move cannot be read."))?)?;
        }
        list.end()
    }
}

impl<'a> Archive<Raw, History<'a>> {
    fn new() -> Self {
        Self { overboard: FORMAT, party: Vec::new(), rules: None, scenes: Vec::new(), damaged: BTreeMap::new() }
    }

    fn add(&mut self, context: &'a Context, id: &str) -> Handled<()> {
        let moves = History { context, id: id.to_owned(), last: context.scene(id)?.game.last };
        // Damage has to be found now, while the scene can still be left out.
        moves.moves().try_for_each(|made| made.map(drop))?;
        self.scenes.push(Archived { scene: context.need(&key::scene(id))?, moves });
        Ok(())
    }

    fn sent(&self) -> Handled {
        serde_json::to_string(self).map(Response::json_text).map_err(|error| Problem::Status(500, error.to_string()))
    }
}

pub fn export_scene(context: &Context, id: &str) -> Handled {
    let mut archive = Archive::new();
    archive.add(context, id)?;
    archive.sent()
}

pub fn export_all(context: &Context) -> Handled {
    let (party, rules) = (context.get(key::PARTY)?.unwrap_or_default(), context.get(key::RULES)?);
    let mut archive = Archive { party, rules, ..Archive::new() };
    for id in context.scene_ids()? {
        if archive.add(context, &id).is_err() {
            for key in context.keys_of_scene(&id)? {
                archive.damaged.extend(context.record(&key)?.map(|record| (key, record)));
            }
        }
    }
    archive.sent()
}

#[derive(Deserialize)]
struct Version {
    overboard: u32,
}

/// Adds to what is here, and overwrites nothing: a scene or a character that differs comes in as a copy.
pub fn import(context: &mut Context) -> Handled {
    let not_ours = |_| {
        Problem::bad("This is not an overboard export, or it is cut short. Characters are imported on the Party page.")
    };
    let Version { overboard } = context.body().map_err(not_ours)?;
    if overboard > FORMAT {
        return Err(Problem::bad(format!(
            "This export is in format {overboard}, from a newer overboard. Update this one to open it."
        )));
    }
    let archive: Archive<SavedScene, Vec<Move>> = context.body()?;
    let (mut ids, mut added) = (Vec::new(), 0);
    for Archived { scene: mut saved, moves } in archive.scenes {
        let title = quoted(saved.game.play.title());
        let named = [&saved.id, &saved.watch]
            .iter()
            .all(|token| token.len() == 32 && token.bytes().all(|byte| byte.is_ascii_hexdigit()));
        let sound = if named && saved.format == overboard {
            saved.game.verify(&moves)
        } else {
            Err("its id is not one of ours".into())
        };
        sound.map_err(|why| Problem::bad(format!("The scene {title} is damaged: {why}. Nothing was imported.")))?;
        let here = context.get::<SavedScene>(&key::scene(&saved.id))?;
        if here.as_ref() != Some(&saved) {
            if here.is_some() || context.record(&key::watch(&saved.watch))?.is_some() {
                (saved.id, saved.watch) = (context.token(), context.token());
            }
            scenes::keep(context, &saved, &moves)?;
            added += 1;
        }
        ids.push(saved.id);
    }
    let joined = merge_party(context, &archive.party)?;
    if let (Some(rules), None) = (archive.rules, context.record(key::RULES)?) {
        context.put(key::RULES.into(), &rule_keys::write(&rule_keys::from_object(&rules)?))?;
    }
    let new = |count: usize, thing| format!("{count} new {thing}{}", if count == 1 { "" } else { "s" });
    let message = match (added, joined) {
        (0, 0) => "All its scenes and characters are here already.".to_owned(),
        _ => format!("Imported {} and {}.", new(added, "scene"), new(joined, "character")),
    };
    Ok(Response::json(&json!({ "scenes": ids, "party": joined, "message": message })))
}

fn merge_party(context: &mut Context, theirs: &[Object]) -> Handled<usize> {
    let mut members = party::saved(context)?;
    let before = members.len();
    for keys in theirs {
        let member = creature::from_object(keys)?;
        let stem: String = member.name.chars().take(limit::LETTERS - 8).collect();
        let names = std::iter::once(member.name.clone()).chain((2..).map(|number| format!("{stem} ({number})")));
        for copy in names.map(|name| Creature { name, ..member.clone() }) {
            match members.iter().find(|ours| ours.name.to_lowercase() == copy.name.to_lowercase()) {
                Some(ours) if *ours != copy => continue,
                Some(_) => {}
                None => members.push(copy),
            }
            break;
        }
        if members.len() > party::MOST_MEMBERS {
            break;
        }
    }
    if members.len() > before {
        party::save(context, &members)?;
    }
    Ok(members.len() - before)
}
