//! The page and the native program agree, and a campaign moves between them.

use serde_json::{Value, json};

use super::{BOARDERS, download, on_the_page, post_file};
use crate::common::{Browser, Server};

const EXAMPLES: [&str; 4] = [
    BOARDERS,
    include_str!("../../../scenes/plate-overboard.toml"),
    include_str!("../../../scenes/wreck-dive.toml"),
    include_str!("../../../scenes/adrift.toml"),
];

/// Plays lines of the prompt's words in the page, and gives the scene's state.
fn say(browser: &Browser, mut state: Value, lines: &[&str]) -> Value {
    for line in lines {
        let commands = format!("/api/scenes/{}/commands", state["id"].as_str().unwrap());
        state =
            browser.send("POST", &commands, Some(json!({ "do": "type", "text": line, "revision": state["revision"] })));
    }
    state
}

fn log(browser: &Browser, state: &Value) -> Value {
    browser.send("GET", &format!("/api/scenes/{}/log", state["id"].as_str().unwrap()), None)
}

#[test]
fn the_same_seed_tells_the_same_story() {
    on_the_page(|browser, _| {
        let server = Server::start();
        // The last two do not fit a word of WebAssembly, and the last not a number of JavaScript.
        for (scene_file, seed) in EXAMPLES.into_iter().zip([1, 20_260_101, 1 << 40, u64::MAX]) {
            let open = format!("/api/scenes?seed={seed}");
            let mut native = server.scene(server.post(&open, scene_file).expect(201).json()["id"].as_str().unwrap());
            let mut state = post_file(browser, &open, scene_file);
            for _ in 0..12 {
                if native.attempt(json!({ "do": "type", "text": "skip 10 min" })).status == 200 {
                    state = say(browser, state, &["skip 10 min"]);
                }
            }
            let story = server.get(&native.api("/log")).json();
            assert!(story["events"].as_array().unwrap().len() > 20, "seed {seed} tells a story");
            assert_eq!(log(browser, &state), story, "seed {seed}");
            assert_eq!(state["creatures"], native.state["creatures"], "seed {seed}");
        }
    });
}

/// Asserts that two answers agree, and gives how many chances were in them.
fn chances_agreeing(page: &Value, native: &Value, place: &str) -> usize {
    match (page, native) {
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            ours.iter().zip(theirs).map(|(ours, theirs)| chances_agreeing(ours, theirs, place)).sum()
        }
        (Value::Object(ours), Value::Object(theirs)) if ours.keys().eq(theirs.keys()) => {
            ours.iter().map(|(key, ours)| chances_agreeing(ours, &theirs[key], &format!("{place}.{key}"))).sum()
        }
        _ => match page.as_f64().zip(native.as_f64()) {
            Some((ours, theirs)) => {
                assert!((ours - theirs).abs() <= 1e-12, "{place}: {ours} in the page, and {theirs} natively");
                usize::from(0.0 < ours && ours < 1.0)
            }
            None => {
                assert_eq!(page, native, "{place}");
                0
            }
        },
    }
}

#[test]
fn the_same_scene_has_the_same_odds() {
    on_the_page(|browser, _| {
        let server = Server::start();
        let cases = include_str!("../../cases/odds.jsonl").lines().step_by(4);
        let cases = cases.chain(include_str!("../../cases/best.jsonl").lines().step_by(2));
        let cases =
            cases.map(|line| serde_json::from_str::<Value>(line).unwrap()["scene"].as_str().unwrap().to_owned());
        let mut chances = 0;
        for scene_file in cases.chain(EXAMPLES.map(String::from)) {
            let native = server.post("/api/prep/odds", &scene_file).expect(200).json();
            chances += chances_agreeing(&post_file(browser, "/api/prep/odds", &scene_file), &native, &scene_file);
        }
        assert!(chances > 200, "only {chances} chances were compared");

        let mut native = server.open(BOARDERS);
        let lines = ["set Wren plan best", "skip", "skip", "skip"];
        native.say(&lines);
        let state = say(browser, post_file(browser, "/api/scenes?seed=1", BOARDERS), &lines);
        let advice = browser.send("GET", &format!("/api/scenes/{}/advice", state["id"].as_str().unwrap()), None);
        assert!(chances_agreeing(&advice, &server.get(&native.api("/advice")).json(), "advice in mid-game") > 4);
    });
}

#[test]
fn a_campaign_moves_from_the_server_to_the_page_and_back_with_its_undo_history() {
    on_the_page(|browser, _| {
        let server = Server::start();
        server.post_json("/api/party", &json!({ "creatures": [{ "name": "Žofie 🌊", "hp": 17 }] })).expect(200);
        server.post_json("/api/rules", &json!({ "cold_advantage": true })).expect(200);
        let mut native = server.open(BOARDERS);
        native.say(&["17", "", "skip 1 min", "damage Wren 3", "undo"]);
        let (export, folder) = (server.get("/api/export").expect(200), tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join("campaign.json"), &export.text).unwrap();

        browser.upload("[data-upload='/api/import']", &folder.path().join("campaign.json"));
        browser.reload();
        assert_eq!(download(browser, "Export everything", "overboard.json"), export.text);
        let mut state = browser.send("GET", &native.api(""), None);
        for line in ["redo", "undo", "undo", "undo", "skip", "heal Brann 1", "undo"] {
            native.say(&[line]);
            state = say(browser, state, &[line]);
            assert_eq!(log(browser, &state), server.get(&native.api("/log")).json(), "after {line}");
        }

        let (export, other) = (download(browser, "Export everything", "overboard.json"), Server::start());
        other.post("/api/import", &export).expect(200);
        assert_eq!(other.get("/api/export").text, export);
        let mut returned = other.scene(native.id());
        for line in ["redo", "undo", "undo", "undo"] {
            native.say(&[line]);
            returned.say(&[line]);
            assert_eq!(other.get(&native.api("/log")).text, server.get(&native.api("/log")).text, "after {line}");
        }
    });
}
