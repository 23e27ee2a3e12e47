//! The keys for the ship and the water.

use serde_json::json;

use super::spelling::{self, choice, degrees, feet, written_degrees};
use super::{Keys, Object};
use crate::rules::{Sea, Ship};

const SHALLOWEST: u32 = 5;

/// Reads `ship`, `drift` and `[water]` from the top of a scene.
pub fn read(keys: &mut Keys) -> Sea {
    let mut sea = Sea::default();
    keys.set("ship", &mut sea.ship, choice);
    keys.set("drift", &mut sea.drift, feet(0));
    if sea.drift > 0 && sea.ship != Ship::Moving {
        keys.fault("drift", "only a moving ship has `drift`. Remove it, or set ship = \"moving\".");
    }
    if let Some(node) = keys.node("water") {
        let mut water = Keys::new(node, "[water]", keys.faults);
        let bottom = |typed: &str| match spelling::key(typed).as_str() {
            "bottomless" => Ok(None),
            _ => feet(SHALLOWEST)(typed).map(Some),
        };
        water.set("depth", &mut sea.bottom, bottom);
        water.set("temperature", &mut sea.temperature, degrees);
        sea.bottom_temperature = water.get("bottom_temperature", degrees);
        if sea.bottom_temperature.is_some() && sea.bottom.is_none() && water.sound() {
            water.fault("bottom_temperature", "`bottom_temperature` needs a bottom. Give the water a `depth`.");
        }
        water.finish();
    }
    sea
}

pub fn write(sea: &Sea) -> Object {
    let mut water = Object::new();
    water.extend(sea.bottom.map(|depth| ("depth".into(), depth.into())));
    water.insert("temperature".into(), written_degrees(sea.temperature));
    water.extend(sea.bottom_temperature.map(|degrees| ("bottom_temperature".into(), written_degrees(degrees))));
    Object::from_iter([
        ("ship".into(), json!(sea.ship)),
        ("drift".into(), sea.drift.into()),
        ("water".into(), water.into()),
    ])
}
