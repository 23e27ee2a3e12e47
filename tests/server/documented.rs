//! `docs/api.md` is true. Other tests take their lists of routes and commands from it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::BOARDERS;
use crate::common::Server;

const PAGE: &str = include_str!("../../docs/api.md");

/// The code in the first column of each table.
fn first_cells() -> impl Iterator<Item = &'static str> {
    PAGE.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next())
}

/// Each method and path, without its query.
pub fn routes() -> Vec<(&'static str, &'static str)> {
    let routes = first_cells().filter_map(|cell| cell.split('?').next()?.split_once(' '));
    routes.filter(|(method, _)| ["GET", "POST", "DELETE"].contains(method)).collect()
}

/// An example of each command.
pub fn commands() -> Vec<Value> {
    first_cells()
        .filter(|cell| cell.starts_with("{\"do\""))
        .map(|cell| serde_json::from_str(cell).expect(cell))
        .collect()
}

#[test]
fn every_documented_route_answers() {
    let server = Server::start();
    assert!(routes().len() > 20);
    for (method, path) in routes() {
        let scene = server.open(BOARDERS);
        let path = path.replace("ID", scene.id()).replace("/watch/WATCH", &scene.watch());
        if path.ends_with("/events") {
            assert!(server.stream(&path).event().unwrap().contains("Brann"));
        } else {
            let reply = server.send(method, &path, []);
            assert!(
                reply.status < 500 && !reply.text.contains("nothing at this address"),
                "{method} {path}: {reply:?}"
            );
        }
    }
}

#[test]
fn every_command_is_documented_with_an_example_that_is_well_formed() {
    let server = Server::start();
    let mut scene = server.open(BOARDERS);
    let refusal = scene.attempt(serde_json::json!({ "do": "xxxxxxxx" })).error(400);
    let listed = refusal
        .split_once("expected")
        .expect(&refusal)
        .1
        .split(|letter: char| letter != '_' && !letter.is_alphabetic());
    let known: BTreeSet<&str> = listed.filter(|word| !["", "or", "one", "of"].contains(word)).chain(["type"]).collect();
    let commands = commands();
    assert_eq!(commands.iter().map(|command| command["do"].as_str().unwrap()).collect::<BTreeSet<_>>(), known);
    for command in commands {
        let reply = server.open(BOARDERS).attempt(command.clone());
        assert!(matches!(reply.status, 200 | 422), "{command}: {}", reply.text);
    }
}

#[test]
fn every_key_of_the_state_is_documented() {
    let mut scene = Server::start().open(BOARDERS);
    let state = scene.state.take();
    let (creature, prompt) = (&state["creatures"][0], &state["prompt"]);
    for part in [&state, creature, &creature["clocks"], prompt, &prompt["roll"]] {
        for key in part.as_object().unwrap().keys() {
            assert!(PAGE.contains(&format!("`{key}`")), "{key}");
        }
    }
}
