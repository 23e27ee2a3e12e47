//! An oversized or malformed request gets a 4xx and changes nothing.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::{Value, json};

use crate::common::Server;
use crate::documented::{commands, routes};
use crate::{ADRIFT, BOARDERS};

#[test]
fn a_body_over_the_limit_gets_413() {
    let server = Server::start();
    let scene = server.open(ADRIFT);
    let before = server.get("/api/export").text;
    let padded = |text: &str, bytes: usize| text.to_owned() + &" ".repeat(bytes - text.len());
    assert!(server.post("/api/scenes", padded(ADRIFT, (1 << 20) + 1)).error(413).contains("1 MB"));
    server.post(&scene.api("/commands"), padded(r#"{ "revision": 0, "do": "next" }"#, 3 << 20)).error(413);
    assert!(server.post("/api/party/read", padded("Name,HP\nAda,9", (32 << 20) + 1)).error(413).contains("32 MB"));
    assert_eq!(server.get("/api/export").text, before);
    server.post("/api/scenes", padded(ADRIFT, 1 << 20)).expect(201);
}

#[test]
fn a_malformed_body_gets_400_on_every_route_that_takes_one() {
    let server = Server::start();
    let scene = server.open(ADRIFT);
    let before = server.get("/api/export").text;
    let deep = "[".repeat(100_000);
    let nested = format!("{{\"a\": {deep}");
    let bodies: [&[u8]; 9] =
        [b"{", b"null", b"[]", b"[{}]", b"7", b"{\"no\": 1}", b"\xff\x00\xfe\x01", deep.as_bytes(), nested.as_bytes()];
    for (_, path) in routes().into_iter().filter(|(method, path)| *method == "POST" && !path.contains("/keep/")) {
        for body in bodies {
            let reply = server.post(&path.replace("ID", scene.id()), body);
            let shown = String::from_utf8_lossy(&body[..body.len().min(20)]);
            // A list of characters may have one bad entry, and is still read.
            let read = path.ends_with("/read") && reply.status == 200 && reply.json()["creatures"] == json!([]);
            assert!(read || (reply.status == 400 && reply.json()["error"].is_string()), "{path} {shown}: {reply:?}");
        }
    }
    for revision in [json!(null), json!("0"), json!(-1), json!(0.5)] {
        server.post_json(&scene.api("/commands"), &json!({ "revision": revision, "do": "next" })).error(400);
    }
    assert_eq!(server.get("/api/export").text, before);
}

/// The command with each value in turn, however deep, replaced by `wild`.
fn spoiled(command: &Value, wild: &Value) -> Vec<Value> {
    let with = |key: &String, value: Value| {
        let mut command = command.clone();
        command[key] = value;
        command
    };
    let keys = command.as_object().into_iter().flatten().filter(|(key, _)| *key != "do");
    keys.flat_map(|(key, value)| spoiled(value, wild).into_iter().chain([wild.clone()]).map(|value| with(key, value)))
        .collect()
}

#[test]
fn a_wild_value_in_any_command_is_refused_or_leaves_a_scene_that_still_plays_and_exports() {
    let server = Server::start();
    let mut scene = server.open(BOARDERS);
    scene.say(&["skip 1", "add Tam 40 aboard"]);
    let wild = json!([null, -1, 0, 40_000, u32::MAX, 1e300, "", "é".repeat(300), true, [[]], { "a": {} }]);
    for command in
        commands().iter().flat_map(|sound| wild.as_array().unwrap().iter().flat_map(|wild| spoiled(sound, wild)))
    {
        let before = scene.state.clone();
        let reply = scene.attempt(command.clone());
        if reply.status != 200 {
            assert!(matches!(reply.status, 400 | 422), "{command}: {reply:?}");
            assert_eq!(server.scene(scene.id()).state, before, "{command}");
            continue;
        }
        assert!(matches!(scene.attempt(json!({ "do": "next" })).status, 200 | 422), "after {command}");
        assert_eq!(server.get(&format!("/scenes/{}", scene.id())).status, 200, "after {command}");
        let imported = server.post("/api/import", server.get(&scene.api("/export")).text);
        assert_eq!(imported.status, 200, "after {command}: {}", imported.text);
        while scene.state["undo"] != before["undo"] {
            scene.play(json!({ "do": "undo" }));
        }
    }
}

#[test]
fn a_request_that_is_cut_short_or_is_not_http_changes_nothing() {
    let server = Server::start();
    let cut_short = format!("POST /api/scenes HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\n{ADRIFT}");
    for request in [cut_short.as_str(), "ahoy\r\n\r\n", "GET / HTTP/1.1\r\n\r\n"] {
        let (mut stream, mut reply) = (TcpStream::connect(("127.0.0.1", server.port)).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let _ = stream.read_to_string(&mut reply);
        assert!(reply.is_empty() || reply.starts_with("HTTP/1.1 4"), "{reply}");
    }
    assert_eq!(server.get("/api/scenes").json(), json!({ "scenes": [] }));
}

#[test]
fn a_scene_sent_to_the_server_never_makes_it_read_a_file() {
    let server = Server::start();
    let scene = server.open(ADRIFT);
    let file = |name: &str, text: &str| {
        std::fs::write(server.data.path().join(name), text).unwrap();
        server.data.path().join(name).display().to_string()
    };
    let (party, rules) = (file("party.csv", "Name,HP\nStowaway,9\n"), file("house.toml", "edition = 2024\n"));
    for keys in [json!({ "party": party }), json!({ "rules": rules }), json!({ "rules": { "file": rules } })] {
        let scene_file = toml::to_string(&keys).unwrap() + "\n[[creature]]\nname = 'Ada'\nhp = 9";
        let replies = [
            server.post("/api/scenes", scene_file),
            server.post_json("/api/start", &json!({ "scene": keys })),
            server.post_json(&scene.api("/commands"), &json!({ "revision": 0, "do": "scene", "set": keys })),
        ];
        for reply in replies {
            assert!(reply.error(400).contains("only the command line follows paths"), "{keys}");
        }
    }
    server.post_json("/api/rules", &json!({ "file": rules })).error(400);
    server.post_json("/api/start", &json!({ "example": file("scene.toml", ADRIFT) })).error(400);
    server.get("/assets/..%2FCargo.toml").expect(404);
}
