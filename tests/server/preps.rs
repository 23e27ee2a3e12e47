//! Saved prep, as the page sends it.

use serde_json::{Value, json};

use crate::common::Server;

fn form(title: &str, then: &str) -> Value {
    let wren = json!({ "chosen": true, "sheet": { "name": "Wren", "hp": 21 }, "set": { "hp": "6" } });
    let scene = json!({ "title": title, "duration": "3", "ship": "pier", "water": { "waves": "storm" } });
    json!({ "then": then, "scene": scene, "creatures": [wren] })
}

/// Gives its address.
fn save(server: &Server, form: &Value) -> String {
    server.post_json("/prep", form).expect(200).json()["url"].as_str().unwrap().to_owned()
}

fn file(server: &Server, address: &str) -> String {
    server.get(&format!("{address}/file")).expect(200).text
}

#[test]
fn a_saved_prep_is_a_scene_file_whatever_its_name() {
    let server = Server::start();
    for name in ["The gale", "..", "file", "a/b?c=d&e+f%20#g", "<b>Zoë</b>"] {
        let file = file(&server, &save(&server, &form(name, "save")));
        let scene = server.open(&file);
        assert!(file.contains(&format!("title = \"{name}\"")), "{file}");
        let wren = &scene.state["creatures"][0]["settings"];
        assert_eq!((&wren["hp"], &wren["max_hp"]), (&6.into(), &21.into()));
        assert_eq!(server.post("/api/prep/odds", &file).json()["rounds"], 30);
    }
}

#[test]
fn saved_prep_is_exported_and_an_import_neither_doubles_nor_replaces_it() {
    let (here, there) = (Server::start(), Server::start());
    let address = save(&here, &form("The gale", "save"));
    let export = here.get("/api/export").json();
    let mut other = form("The gale", "save");
    other["scene"]["duration"] = "7".into();
    save(&there, &other);
    let own = file(&there, &address);
    for _ in 0..2 {
        there.post_json("/api/import", &export).expect(200);
    }
    let preps = there.get("/api/export").json()["preps"].take();
    assert_eq!(preps.as_array().unwrap().len(), 2);
    assert_eq!(preps[1]["form"], export["preps"][0]["form"]);
    assert_eq!(file(&there, &address), own);
}

#[test]
fn what_is_not_yet_right_is_kept_but_neither_saved_by_name_nor_started() {
    let server = Server::start();
    let wrong = |then| {
        let mut form = form("The gale", then);
        form["scene"]["duration"] = "all night".into();
        form
    };
    server.post_json("/prep", &wrong("keep")).expect(200);
    assert!(server.get("/prep").text.contains("value=\"all night\""));
    for then in ["save", "start", "aboard"] {
        assert!(server.post_json("/prep", &wrong(then)).error(400).contains("all night"), "{then}");
    }
    assert!(server.post_json("/prep/~Gone", &form("Gone", "keep")).error(404).contains("No prep is saved"));
}
