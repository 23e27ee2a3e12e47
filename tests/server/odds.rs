//! Solves, which must never get in the table's way.

use serde_json::json;
use tempfile::TempDir;

use crate::BOARDERS;
use crate::common::Server;

/// Sixty different swimmers, each with a day to choose between swimming and doffing: minutes of work.
fn endless() -> String {
    let swimmer =
        |hp| format!("[[creature]]\nname = 'S{hp}'\nhp = {hp}\narmor = 'medium'\nathletics = 4\nplan = 'best'\n");
    format!(
        "duration = '24 h'\n[water]\ndepth = 300\ntemperature = 60\n{}",
        (1900..1960).map(swimmer).collect::<String>()
    )
}

#[test]
fn the_prep_routes_answer_what_the_page_shows() {
    let server = Server::start();
    let ask = |part| server.post(&format!("/api/prep/{part}"), BOARDERS).expect(200).json();
    let (odds, cold, help) = (ask("odds"), ask("cold"), ask("help"));
    let wren = &odds["creatures"][1];
    assert!(wren["sentence"].as_str().unwrap().starts_with("Wren ends up aboard 50% of the time"));
    assert_eq!(&cold["variants"][0]["creatures"][1], wren);
    assert_eq!(help["creatures"][1]["outcomes"], wren["outcomes"]);
    assert_eq!(help["creatures"][1]["remedies"][0]["name"], "line");
    assert!(server.post("/api/prep/odds", "[[creature]]\nname = 'Ada'").error(400).contains("`hp` is missing"));
}

#[test]
fn advice_starts_from_the_odds_of_the_scene_and_follows_the_game() {
    let server = Server::start();
    let mut scene = server.open(BOARDERS);
    let dead = |outcomes: &serde_json::Value| outcomes["outcomes"]["dead"].as_f64().unwrap();
    let beforehand = dead(&server.post("/api/prep/odds", BOARDERS).json()["creatures"][1]);
    assert!((dead(&server.get(&scene.api("/advice")).json()["creatures"][1]["odds"]) - beforehand).abs() < 1e-9);

    scene.say(&["pass", "9", "pass", "9", "pass", "9", "pass", "9", "board Wren"]);
    let advice = server.get(&scene.api("/advice")).expect(200).json();
    assert_eq!((&advice["revision"], &advice["chooser"]), (&json!(scene.revision()), &json!(1)));
    assert_eq!(advice["creatures"].as_array().unwrap().len(), 3);
    let best = advice["choices"].as_array().unwrap().iter().find(|choice| choice["best"] == true);
    assert_eq!(best.unwrap()["word"], "doff");
}

#[test]
fn a_solve_past_the_memory_limit_is_refused_and_the_server_goes_on() {
    let server = Server::start_in(TempDir::new().unwrap(), &["--memory", "8MB"]);
    let drifting = format!("drift = 3\n{}", endless());
    assert!(server.post("/api/prep/odds", drifting).error(422).contains("shorten the duration"));
    server.post("/api/prep/odds", BOARDERS).expect(200);
}

#[test]
fn a_long_solve_shows_progress_holds_up_no_command_and_stops_when_nobody_waits() {
    let server = Server::start();
    let mut scene = server.open(&endless());
    let mut advice = server.with("Accept", "application/x-ndjson").stream(&scene.api("/advice"));
    assert!(advice.line().unwrap().starts_with("{\"progress\""));
    scene.say(&["pass", "undo"]);
    assert!(advice.line().unwrap().starts_with("{\"progress\""));

    // Solves take turns, so this one is answered only if that one is called off.
    drop(advice);
    server.post("/api/prep/odds", BOARDERS).expect(200);
}

#[test]
fn the_best_rescue_is_started_by_its_commands_and_asking_changes_nothing() {
    let server = Server::start();
    let mut scene = server.open(include_str!("../../scenes/going-after-him.toml"));
    scene.say(&["pass", "12", "fail"]);
    let ask = |query: &str| server.get(&scene.api(&format!("/rescues{query}")));
    assert!(ask("").error(400).contains("?who=") && ask("?who=Zed").error(404).contains("Nobody here"));
    assert!(ask("?who=Brann&rope=lots").error(400).contains("rope at hand"));
    assert_eq!(ask("?who=Tove").expect(200).json()["options"], json!([]));
    let rescues = ask("?who=Brann").expect(200).json();
    let best = &rescues["options"][0];
    assert!(rescues["alone"].as_f64() < Some(0.05) && best["lives"].as_f64() > Some(0.9), "{rescues}");
    assert_eq!((&best["rescuer"], &rescues["horizon"]), (&json!("Tove"), &json!(100)));
    best["commands"].as_array().unwrap().iter().for_each(|command| scene.play(command.clone()));
    assert_eq!((&scene.state["prompt"]["name"], scene.revision()), (&json!("Tove"), 4));
}
