//! A scene, or everything, out to a file and in again.

use serde_json::{Value, json};

use crate::common::{Scene, Server};
use crate::{ADRIFT, BOARDERS, game};

fn in_mid_game(server: &Server) -> Scene {
    let mut scene = server.open(BOARDERS);
    scene.say(&[
        "skip 1",
        "add Tam 40 aboard",
        "rope tam",
        "magic ilsa bonus 1d4 for 5",
        "skip 2",
        "remove mira",
        "undo",
    ]);
    scene
}

#[test]
fn a_scene_opens_whole_on_another_server_and_its_dice_fall_the_same() {
    let (here, there) = (Server::start(), Server::start());
    let mut ours = in_mid_game(&here);
    here.open(ADRIFT);
    let import = || there.post("/api/import", here.get(&ours.api("/export")).text).expect(200).json();
    let imported = import();
    assert_eq!(imported["message"], "Imported 1 new scene and 0 new characters.");
    assert_eq!(import()["message"], "All its scenes and characters are here already.");
    assert_eq!(imported["scenes"], json!([ours.id()]));
    let mut theirs = there.scene(ours.id());
    there.get(&ours.watch()).expect(200);
    for line in ["redo", "skip 1 min"].into_iter().chain(["undo"; 7]) {
        assert_eq!(game(&theirs.state), game(&ours.state));
        assert_eq!(there.get(&ours.api("/log")).text, here.get(&ours.api("/log")).text);
        ours.say(&[line]);
        theirs.say(&[line]);
    }
    assert_eq!(theirs.state["undo"], Value::Null);
}

#[test]
fn everything_comes_back_byte_for_byte_and_a_second_import_adds_nothing() {
    let (here, there) = (Server::start(), Server::start());
    in_mid_game(&here);
    here.open(ADRIFT).play(json!({ "do": "freeze" }));
    here.post_json("/api/party", &json!({ "creatures": [{ "name": "Zoë", "hp": 17, "wetsuit": true }] })).expect(200);
    here.post_json("/api/rules", &json!({ "cold_grace": true })).expect(200);
    let everything = here.get("/api/export").expect(200).text;
    for newcomers in [1, 0] {
        assert_eq!(there.post("/api/import", &everything).expect(200).json()["party"], newcomers);
        assert_eq!(there.get("/api/export").text, everything);
    }
}

#[test]
fn an_import_overwrites_nothing_and_what_differs_comes_in_as_a_copy() {
    let server = Server::start();
    let mut scene = in_mid_game(&server);
    let save =
        |hp: u32| server.post_json("/api/party", &json!({ "creatures": [{ "name": "Zoë", "hp": hp }] })).expect(200);
    save(17);
    let (backup, then) = (server.get("/api/export").text, game(&scene.state));
    scene.say(&["skip 1"]);
    save(24);
    let imported = server.post("/api/import", backup).expect(200).json();
    let copy = server.scene(imported["scenes"][0].as_str().unwrap());
    assert_eq!(game(&copy.state), then);
    assert_ne!(copy.watch(), scene.watch());
    assert_eq!(server.scene(scene.id()).state, scene.state);
    let party = server.get("/api/party").json();
    assert_eq!(party["creatures"], json!([{ "name": "Zoë", "hp": 24 }, { "name": "Zoë (2)", "hp": 17 }]));
}

#[test]
fn a_newer_cut_or_damaged_export_is_refused_whole() {
    let (here, there) = (Server::start(), Server::start());
    in_mid_game(&here);
    in_mid_game(&here);
    let (sound, empty) = (here.get("/api/export"), there.get("/api/export").text);
    assert!(there.post("/api/import", &sound.text[..sound.text.len() / 2]).error(400).contains("cut short"));
    let harms = [
        ("/overboard", json!(2), "newer overboard"),
        ("/scenes/1/moves", json!([]), "moves missing"),
        ("/scenes/1/scene/id", json!("../party"), "not one of ours"),
        ("/scenes/1/scene/game/play/swimmers/0/state/depth", json!(31), "impossible state"),
        ("/scenes/1/moves/1/swimmers/0/0/carrying", json!(77), "impossible state"),
    ];
    for (place, value, why) in harms {
        let mut harmed = sound.json();
        *harmed.pointer_mut(place).expect(place) = value;
        let error = there.post_json("/api/import", &harmed).error(400);
        assert!(error.contains(why), "{place}: {error}");
    }
    assert_eq!(there.get("/api/export").text, empty);
}

/// Where every number is.
fn numbers(value: &Value, at: &str) -> Vec<String> {
    match value {
        Value::Number(_) => vec![at.to_owned()],
        Value::Object(keys) => keys.iter().flat_map(|(key, inner)| numbers(inner, &format!("{at}/{key}"))).collect(),
        Value::Array(items) => {
            (0..items.len()).flat_map(|place| numbers(&items[place], &format!("{at}/{place}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn an_export_with_a_huge_number_anywhere_is_refused_or_plays() {
    let server = Server::start();
    let mut scene =
        server.open("drift = 5\n[[creature]]\nname = 'Ada'\nhp = 0\nmax_hp = 9\ndepth = 300\nentry = 'placed'");
    scene.say(&["add Bo 30 plate placed", "rope bo", "magic bo bonus 1d4 for 5"]);
    let sound = server.get(&scene.api("/export")).json();
    let game = "/scenes/0/scene/game";
    let places = numbers(sound.pointer(game).unwrap(), game).into_iter().filter(|place| !place.contains("/rules/"));
    for (place, huge) in places.flat_map(|place| [255, u32::MAX].map(|huge| (place.clone(), huge))) {
        let mut harmed = sound.clone();
        *harmed.pointer_mut(&place).unwrap() = huge.into();
        let imported = server.post_json("/api/import", &harmed);
        if imported.status == 400 {
            continue;
        }
        let id = imported.expect(200).json()["scenes"][0].take();
        assert_eq!(server.get(&format!("/scenes/{}", id.as_str().unwrap())).status, 200, "{place} = {huge}");
        let mut copy = server.scene(id.as_str().unwrap());
        for _ in 0..2 {
            assert_eq!(copy.attempt(json!({ "do": "skip", "rounds": 3 })).status, 200, "{place} = {huge}");
        }
    }
}
