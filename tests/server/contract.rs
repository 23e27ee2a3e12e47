//! The routes and statuses that other programs rely on.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::Server;
use crate::{ADRIFT, BOARDERS, game};

#[test]
fn a_new_scene_is_answered_before_any_die_is_rolled() {
    let server = Server::start();
    let scene = server.open(BOARDERS);
    let state = &scene.state;
    assert_eq!((&state["revision"], &state["round"]), (&json!(0), &json!(0)));
    let wren = json!({ "name": "Wren", "outcome": "afloat", "round": 0, "hp": 21, "depth": 0, "distance": 0,
        "armor": "light", "exhaustion": 0, "held": ["rapier", "dagger"] });
    for (key, value) in wren.as_object().unwrap() {
        assert_eq!(&state["creatures"][1][key], value, "{key}");
    }
    assert!(state["prompt"]["text"].as_str().unwrap().starts_with("Brann: Dexterity check DC 10"));
    assert_eq!(&server.scene(scene.id()).state, state);
    for url in ["url", "player_url"] {
        let page = server.get(state[url].as_str().unwrap().strip_prefix(&server.base).unwrap()).expect(200);
        assert!(page.text.contains("<h1>Boarders in icy water</h1>"), "{url}");
    }
}

#[test]
fn next_with_a_seed_plays_the_story_that_run_tells() {
    let server = Server::start();
    let mut scene = server.open(BOARDERS);
    while !scene.state["prompt"].is_null() {
        let revision = scene.revision();
        scene.play(json!({ "do": "next" }));
        assert_eq!(scene.revision(), revision + 1);
    }
    let run =
        Command::new(env!("CARGO_BIN_EXE_overboard")).args(["run", "icy-boarders", "--seed", "1", "--json"]).output();
    let run: Value = serde_json::from_slice(&run.unwrap().stdout).unwrap();
    for (place, ran) in run["creatures"].as_array().unwrap().iter().enumerate() {
        for (key, value) in ran.as_object().unwrap() {
            assert_eq!(&scene.state["creatures"][place][key], value, "{key} of {}", ran["name"]);
        }
    }
    assert!(scene.attempt(json!({ "do": "next" })).error(422).contains("Nothing is due"));
}

#[test]
fn undo_and_redo_raise_the_revision_and_buy_no_reroll() {
    let server = Server::start();
    let mut scene = server.open(BOARDERS);
    assert!(scene.attempt(json!({ "do": "undo" })).error(422).contains("nothing to undo"));
    scene.play(json!({ "do": "skip", "rounds": 3 }));
    let skipped = game(&scene.state);
    for again in [json!({ "do": "redo" }), json!({ "do": "skip", "rounds": 3 })] {
        scene.play(json!({ "do": "undo" }));
        assert_eq!(scene.state["round"], 0);
        scene.play(again);
        assert_eq!(game(&scene.state), skipped);
    }
    assert_eq!(scene.revision(), 5);
    assert!(scene.attempt(json!({ "do": "redo" })).error(422).contains("nothing to redo"));
}

#[test]
fn a_revision_from_the_past_or_the_future_gets_409() {
    let server = Server::start();
    let mut scene = server.open(ADRIFT);
    scene.say(&["tread"]);
    for revision in [0, 2] {
        server.post_json(&scene.api("/commands"), &json!({ "revision": revision, "do": "next" })).error(409);
    }
    assert_eq!(server.scene(scene.id()).state, scene.state);
}

#[test]
fn an_unknown_id_gets_404() {
    let server = Server::start();
    let deleted = server.open(ADRIFT);
    server.send("DELETE", &deleted.api(""), []).expect(200);
    for id in ["nothing", deleted.id()] {
        server.get(&format!("/api/scenes/{id}")).error(404);
        server.post_json(&format!("/api/scenes/{id}/commands"), &json!({ "revision": 0, "do": "next" })).error(404);
        assert!(server.get(&format!("/scenes/{id}")).expect(404).text.contains("no such scene"));
    }
    server.get(&deleted.watch()).expect(404);
}

#[test]
fn a_bad_scene_gets_400_with_the_line_and_the_likely_fix() {
    let server = Server::start();
    let why = server.post("/api/scenes", format!("{ADRIFT}\narmr = 'plate'")).error(400);
    assert!(why.contains('6') && why.contains("`armor`"), "{why}");
    assert!(server.post("/api/scenes?seed=lucky", ADRIFT).error(400).contains("lucky"));
    assert_eq!(server.get("/api/scenes").json(), json!({ "scenes": [] }));
}

#[test]
fn an_objection_can_be_overruled() {
    let server = Server::start();
    let mut scene = server.open(&format!("{ADRIFT}\ndepth = 20"));
    assert_eq!(scene.attempt(json!({ "do": "rope", "who": "Ada" })).expect(422).json()["anyway"], true);
    scene.play(json!({ "do": "rope", "who": "Ada", "anyway": true }));
    assert_eq!(scene.state["creatures"][0]["clocks"]["help"], json!(["50 ft rope, hauling"]));
}

#[test]
fn a_command_that_needs_the_solver_is_carried_out_and_saved_like_any_other() {
    let mut server = Server::start();
    let mut scene = server.open(&format!("duration = 40\n{ADRIFT}\narmor = 'light'\nplan = 'best'"));
    scene.play(json!({ "do": "skip", "rounds": 1 }));
    let listening = server.with("Accept", "application/x-ndjson");
    let lines = listening.post_json(&scene.api("/commands"), &json!({ "revision": 1, "do": "skip", "rounds": 1 })).text;
    let last: Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
    assert_eq!(last["status"], 200, "{lines}");
    server.restart();
    let state = server.scene(scene.id()).state;
    assert_eq!((&state["revision"], &state["round"]), (&json!(2), &json!(2)));
}

#[test]
fn house_rules_hold_for_new_scenes_from_the_page_and_not_for_a_scene_file() {
    let server = Server::start();
    let earlier = server.post_json("/api/start", &json!({ "preset": "harbor" })).expect(201).json();
    server.post_json("/api/rules", &json!({ "edition": 2024 })).expect(200);
    let later = server.post_json("/api/start", &json!({ "preset": "harbor" })).expect(201).json();
    let edition = |state: &Value| state["scene"]["rules"]["edition"].to_string().replace('"', "");
    assert_eq!(edition(&later), "2024");
    assert_eq!(edition(&server.scene(earlier["id"].as_str().unwrap()).state), "2014");
    assert_eq!(edition(&server.open(ADRIFT).state), "2014");
}
