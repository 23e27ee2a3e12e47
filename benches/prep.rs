//! How soon the Prep page has each answer after a change, for six characters in each preset water.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use common::Server;
use serde_json::{Value, json};

/// In the order in which the page asks.
const ANSWERS: [&str; 5] = ["estimate", "forecast", "prospects", "suggestions", "help"];
const RUNS: usize = 3;

fn waters() -> [(&'static str, Value); 9] {
    let water = |depth: u32, surface: u32| json!({ "depth": depth, "temperature": surface, "bottom_temperature": 37 });
    let with = |mut water: Value, key: &str, value: Value| {
        water[key] = value;
        water
    };
    [
        ("harbor", json!({ "ship": "still", "water": { "depth": 30, "temperature": 66 } })),
        ("open sea", json!({ "water": water(2000, 70) })),
        ("icy lake", json!({ "ship": "still", "water": water(80, 34) })),
        ("wreck", json!({ "ship": "still", "water": water(450, 70) })),
        ("under sail", json!({ "drift": 20, "water": water(2000, 70) })),
        ("storm", json!({ "drift": 10, "water": with(water(2000, 70), "waves", "storm".into()) })),
        ("river", json!({ "ship": "shore", "water": { "depth": 15, "temperature": 60, "current": 10 } })),
        ("through the ice", json!({ "ship": "ice", "water": with(water(40, 33), "current", 10.into()) })),
        ("icy lake, 1 h", json!({ "duration": "1 h", "ship": "still", "water": water(80, 34) })),
    ]
}

fn form(scene: &Value) -> Value {
    let sheets = [
        json!({ "name": "Brann", "hp": 44, "constitution": 14, "athletics": 5, "armor": "plate" }),
        json!({ "name": "Mira", "hp": 38, "constitution": 14, "athletics": 4, "armor": "scale mail" }),
        json!({ "name": "Wren", "hp": 27, "dexterity": 17, "armor": "leather" }),
        json!({ "name": "Ilsa", "hp": 22, "strength": 8 }),
        json!({ "name": "Tove", "hp": 40, "strength": 16, "athletics": 6 }),
        json!({ "name": "Odo", "hp": 33, "constitution": 12, "athletics": 1, "armor": "breastplate" }),
    ];
    let rows = sheets.map(|sheet| json!({ "chosen": true, "set": { "hp": sheet["hp"] }, "sheet": sheet }));
    json!({ "scene": scene, "target": "10%", "creatures": rows })
}

/// Milliseconds from the change to each answer. A new server remembers no odds.
fn times(form: &Value) -> [f64; ANSWERS.len()] {
    let server = Server::start();
    let start = Instant::now();
    ANSWERS.map(|part| {
        server.post_json(&format!("/prep/{part}"), form).expect(200);
        start.elapsed().as_secs_f64() * 1e3
    })
}

fn main() {
    println!(
        "{:<16}{:>14}{:>8}{:>8}{:>13}{:>10}",
        "best, in ms", "first verdict", "exact", "ratio", "suggestions", "remedies"
    );
    for (name, scene) in waters() {
        let runs = [&form(&scene); RUNS].map(times);
        let [first, exact, _, suggestions, remedies] =
            std::array::from_fn(|part| runs.iter().map(|run| run[part]).fold(f64::MAX, f64::min));
        println!("{name:<16}{first:>14.0}{exact:>8.0}{:>8.1}{suggestions:>13.0}{remedies:>10.0}", exact / first);
    }
}
