//! The saved party.

use serde_json::json;

use crate::common::Server;

#[test]
fn a_namesake_is_the_same_character_brought_up_to_date() {
    let mut server = Server::start();
    server.post_json("/api/party", &json!({ "creatures": [{ "name": "Zoë", "hp": 9 }, { "name": "Bo", "hp": 5 }] }));
    server.post_json("/api/party", &json!({ "creatures": [{ "name": "ZOË", "hp": 17 }] })).expect(200);
    server.restart();
    assert_eq!(
        server.get("/api/party").json()["creatures"],
        json!([{ "name": "ZOË", "hp": 17 }, { "name": "Bo", "hp": 5 }])
    );
}

#[test]
fn a_member_is_renamed_or_removed_but_takes_nobody_elses_name() {
    let server = Server::start();
    for name in ["Ada", "Bo & Co"] {
        server.post_json("/api/party/member", &json!({ "name": name, "hp": 9 })).expect(200);
    }
    server.post_json("/api/party/member", &json!({ "name": "ada", "hp": 1 })).error(422);
    server.post_json("/api/party/member?name=Ada", &json!({ "name": "Bo & Co", "hp": 1 })).error(422);
    server.post_json("/api/party/member?name=Ada", &json!({ "name": "Cy", "hp": 1 })).expect(200);
    server.send("DELETE", "/api/party/member?name=Ada", []).error(404);
    let left = server.send("DELETE", "/api/party/member?name=Bo+%26+Co", []).expect(200).json();
    assert_eq!(left["creatures"], json!([{ "name": "Cy", "hp": 1 }]));
}

#[test]
fn one_bad_character_saves_none() {
    let server = Server::start();
    let why = server
        .post_json("/api/party", &json!({ "creatures": [{ "name": "Ada", "hp": 9 }, { "name": "Bo" }] }))
        .error(400);
    assert!(why.contains("Bo") && why.contains("hp"), "{why}");
    assert_eq!(server.get("/api/party").json()["creatures"], json!([]));
}

#[test]
fn reading_a_file_saves_nothing_and_keeps_the_gear_that_no_other_tool_knows_of() {
    let server = Server::start();
    let saved =
        server.post_json("/api/party", &json!({ "creatures": [{ "name": "Ada", "hp": 9, "wetsuit": true }] })).json();
    let read = server.post("/api/party/read?file=crew.csv", "Name,HP\nAda,16\nBo,many\n").expect(200).json();
    assert_eq!(read["creatures"][0]["creature"], json!({ "name": "Ada", "hp": 16, "wetsuit": true }));
    assert!(read["faults"][0].as_str().unwrap().contains("crew.csv"));
    assert_eq!(server.get("/api/party").json(), saved);
}
