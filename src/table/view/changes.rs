//! What an edit changed, in words. Both sides are read under their keys, so a new key is told of unasked.

use serde_json::Value;

use crate::files::{Object, metric, scene};
use crate::rules::Scene;
use crate::table::{Play, Swimmer};

/// A creature's or a scene's keys at one moment.
pub struct Snapshot(Object);

impl Snapshot {
    pub fn of_swimmer(play: &Play, swimmer: &Swimmer) -> Self {
        Self(play.settings(swimmer))
    }

    pub fn of_scene(scene: &Scene) -> Self {
        Self(scene::write(scene))
    }

    /// Each key that differs in `after`, as "depth 20 ft → 40 ft".
    pub fn changes(&self, after: &Self) -> Vec<String> {
        differences(&self.0, &after.0)
    }
}

fn differences(before: &Object, after: &Object) -> Vec<String> {
    let keys = after.keys().chain(before.keys().filter(|key| !after.contains_key(*key)));
    keys.flat_map(|key| match (before.get(key).unwrap_or(&Value::Null), after.get(key).unwrap_or(&Value::Null)) {
        (old, new) if old == new => Vec::new(),
        (Value::Object(old), Value::Object(new)) => differences(old, new),
        (_, Value::Array(bands)) if bands.iter().any(Value::is_object) => vec![format!("new {key} bands")],
        (_, Value::Bool(now)) => vec![format!("{} {}", if *now { "now" } else { "no longer" }, quality(key))],
        (old, new) => vec![format!("{} {} → {}", spoken(key), shown(key, old), shown(key, new))],
    })
    .collect()
}

fn spoken(key: &str) -> String {
    if key == "edge" { "way out".to_owned() } else { key.replace('_', " ") }
}

fn shown(key: &str, value: &Value) -> String {
    let listed = |parts: Vec<String>| if parts.is_empty() { "none".to_owned() } else { parts.join(", ") };
    match (value, metric::unit_of(key)) {
        (Value::Null, _) => "unset".to_owned(),
        (Value::String(text), _) => text.clone(),
        (Value::Number(number), Some(unit)) => format!("{number} {unit}"),
        (Value::Array(items), _) => listed(items.iter().map(|item| shown(key, item)).collect()),
        (Value::Object(keys), _) => {
            listed(keys.iter().map(|(key, value)| format!("{key} {}", shown(key, value))).collect())
        }
        (other, _) => other.to_string(),
    }
}

/// What a key that is true says of a creature or a scene.
fn quality(key: &str) -> String {
    match key {
        "native" => "a sea creature".into(),
        "auto" => "rolling for itself".into(),
        "breathes_water" => "breathing water".into(),
        "wetsuit" => "in a wet suit".into(),
        "grease" => "greased".into(),
        "hidden" | "lucky" => key.into(),
        _ => format!("with {}", key.replace('_', " ")),
    }
}
