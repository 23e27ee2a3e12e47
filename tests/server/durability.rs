//! Nothing is ever lost.

use std::sync::Barrier;
use std::thread;
use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::common::{Scene, Server};
use crate::{ADRIFT, BOARDERS, game};

/// A command whose effect tells which revision it made.
fn counting(revision: u64) -> Value {
    json!({ "revision": revision, "do": "edit", "who": "Ada", "set": { "distance": revision + 1 } })
}

fn counted(scene: &Scene) -> u64 {
    scene.state["creatures"][0]["distance"].as_u64().unwrap()
}

#[test]
fn killing_the_process_at_random_moments_loses_no_acknowledged_command() {
    let mut server = Server::start();
    let (mut scene, mut random) = (server.open(ADRIFT), ChaCha8Rng::seed_from_u64(9));
    for _ in 0..25 {
        // One command is acknowledged at the least, however slow the machine.
        scene.play(counting(scene.revision()));
        let acknowledged = thread::scope(|scope| {
            let sender = scope.spawn(|| {
                let send = |&revision: &u64| {
                    let sent = scene.client.try_send("POST", &scene.api("/commands"), counting(revision).to_string());
                    sent.map(|reply| reply.expect(200)).is_err()
                };
                (scene.revision()..).find(send).unwrap()
            });
            thread::sleep(Duration::from_micros(random.next_u64() % 40_000));
            server.kill();
            sender.join().unwrap()
        });
        server.restart();
        scene = server.scene(scene.id());
        // The command that was under way may have been saved, but only whole.
        assert!((acknowledged..=acknowledged + 1).contains(&scene.revision()), "{acknowledged} were acknowledged");
        assert_eq!(counted(&scene), scene.revision());
    }
    for earlier in (0..counted(&scene)).rev() {
        scene.play(json!({ "do": "undo" }));
        assert_eq!(counted(&scene), earlier);
    }
}

#[test]
fn undo_and_redo_survive_a_restart() {
    let mut server = Server::start();
    let mut scene = server.open(BOARDERS);
    let mut states = vec![scene.state["creatures"].clone()];
    for line in ["14", "skip 1", "add Tam 40 aboard", "rope tam", "remove mira", "water harbor", "skip 1 min"] {
        scene.say(&[line]);
        states.push(scene.state["creatures"].clone());
    }
    scene.say(&["undo", "undo"]);
    server.restart();
    let mut again = server.scene(scene.id());
    assert_eq!(game(&again.state), game(&scene.state));
    again.say(&["redo", "redo"]);
    while let Some(creatures) = states.pop() {
        assert_eq!(again.state["creatures"], creatures);
        again.attempt(json!({ "do": "undo" })).expect(if states.is_empty() { 422 } else { 200 });
    }
}

/// Has every tab send a command at one instant, each at the scene's revision, and returns the state of the winner.
fn race(tabs: Vec<Scene>, command: &Value) -> Value {
    let start = Barrier::new(tabs.len());
    let send = |mut tab: Scene| {
        start.wait();
        tab.attempt(command.clone())
    };
    let mut replies: Vec<_> = thread::scope(|scope| {
        let sending: Vec<_> = tabs.into_iter().map(|tab| scope.spawn(|| send(tab))).collect();
        sending.into_iter().map(|tab| tab.join().unwrap()).collect()
    });
    replies.sort_by_key(|reply| reply.status);
    let statuses: Vec<u16> = replies.iter().map(|reply| reply.status).collect();
    assert!(statuses[0] == 200 && statuses[1..].iter().all(|&status| status == 409), "{statuses:?}");
    replies[0].json()
}

#[test]
fn of_tabs_that_send_the_same_revision_exactly_one_wins() {
    let server = Server::start();
    // The best plan is solved away from the store, which leaves the longest time to come between.
    for scene_file in [ADRIFT.to_owned(), format!("duration = 60\n{ADRIFT}\narmor = 'light'\nplan = 'best'")] {
        let mut scene = server.open(&scene_file);
        for round in 1..=8 {
            scene.state = race(vec![scene.clone(); 4], &json!({ "do": "skip", "rounds": 1 }));
            assert_eq!((scene.revision(), &scene.state["round"]), (round, &json!(round)));
            assert_eq!(server.scene(scene.id()).state, scene.state);
        }
    }
}

#[test]
fn of_two_programs_on_one_data_folder_exactly_one_wins() {
    let server = Server::start();
    let second = server.beside();
    let scene = server.open(ADRIFT);
    for _ in 0..10 {
        race(vec![server.scene(scene.id()), second.scene(scene.id())], &json!({ "do": "next" }));
    }
    assert_eq!(server.scene(scene.id()).state["round"], 10);
}
