//! What version 1 of the format saved opens whole, for ever. The fixtures are never to be made again.

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::Server;

#[test]
fn a_database_of_version_1_opens_whole() {
    let data = TempDir::new().unwrap();
    let sql = include_str!("../fixtures/format-1/database.sql");
    Connection::open(data.path().join("overboard.sqlite")).unwrap().execute_batch(sql).unwrap();
    has_the_campaign(&Server::start_in(data, &[]));
}

#[test]
fn an_export_of_version_1_opens_whole() {
    let server = Server::start();
    server.post("/api/import", include_str!("../fixtures/format-1/export.json")).expect(200);
    has_the_campaign(&server);
}

/// Later versions may add keys, and may not lose or change one.
#[track_caller]
fn holds(now: &Value, then: &Value, at: &str) {
    match then {
        Value::Object(keys) => keys.iter().for_each(|(key, then)| holds(&now[key], then, &format!("{at}/{key}"))),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{at}");
            items.iter().enumerate().for_each(|(place, then)| holds(&now[place], then, &format!("{at}/{place}")));
        }
        _ => assert_eq!(now, then, "{at}"),
    }
}

fn has_the_campaign(server: &Server) {
    let then: Value = serde_json::from_str(include_str!("../fixtures/format-1/expected.json")).unwrap();
    let mut scene = server.scene(then["id"].as_str().unwrap());
    holds(&server.get("/api/party").json(), &then["party"], "party");
    holds(&server.get("/api/rules").json(), &then["rules"], "rules");
    holds(&server.get(&scene.api("/log")).json(), &then["log"], "log");
    holds(&server.get(&format!("/api{}", scene.watch())).json(), &then["frozen view"], "frozen view");
    holds(&scene.state, &then["state"], "state");
    for (word, end) in [("undo", "first"), ("redo", "last")] {
        while !scene.state[word].is_null() {
            scene.play(json!({ "do": word }));
            server.get(&format!("/scenes/{}", scene.id())).expect(200);
        }
        holds(&scene.state, &then[end], end);
    }
    scene.say(&["skip 1 min"]);
}
