//! Nothing hidden is in any byte sent to a player.

use serde_json::json;

use crate::common::{Client, Events, Scene, Server};

const AMBUSH: &str = "
ship = 'none'
[rules]
medium_dc = 87
[[creature]]
name = 'Mira'
hp = 1777
athletics = 80
armor = 'medium'
entry = 'placed'
[[creature]]
name = 'Wren'
hp = 0
max_hp = 1888
entry = 'placed'";

/// A player with nothing but the link.
struct Player {
    client: Client,
    link: String,
    events: Events,
}

impl Player {
    fn of(server: &Server, scene: &Scene) -> Self {
        let (client, link) = (Client::new(server.port), scene.watch());
        Self { events: client.stream(&format!("{link}/events")), client, link }
    }

    /// The page and the JSON, with their headers but for the date.
    fn fetches(&self) -> String {
        let fetch = |path: String| {
            let mut reply = self.client.get(&path).expect(200);
            reply.headers.remove("date");
            let mut headers: Vec<String> = reply.headers.iter().map(|header| format!("{header:?}")).collect();
            headers.sort();
            // The link is random, and could have any number in it.
            (headers.concat() + &reply.text).replace(&self.link, "")
        };
        fetch(self.link.clone()) + &fetch(format!("/api{}", self.link))
    }

    fn hears(&mut self) -> String {
        self.events.event().expect("the stream goes on").replace(&self.link, "")
    }

    /// Everything that it is sent, up to a change of the title.
    fn hears_until_retitled(&mut self, scene: &mut Scene, title: &str) -> Vec<String> {
        scene.play(json!({ "do": "scene", "set": { "title": title } }));
        std::iter::repeat_with(|| self.hears()).take_while(|event| !event.contains(title)).collect()
    }
}

fn hide_a_lurker(scene: &mut Scene) {
    let lurker = json!({ "name": "Lurker", "hp": 1999, "held": ["trident"], "entry": "placed", "depth": 913 });
    scene.play(json!({ "do": "add", "creature": lurker, "hidden": true }));
}

#[test]
fn hit_points_dcs_death_saves_and_hidden_creatures_are_in_no_byte_until_revealed() {
    let server = Server::shared();
    let mut scene = server.open(AMBUSH);
    let mut player = Player::of(&server, &scene);
    hide_a_lurker(&mut scene);
    let mut sent = String::new();
    for line in
        ["damage mira 111", "fail", "4", "carry wren by lurker anyway", "let go wren", "rope wren by lurker anyway"]
    {
        scene.say(&[line]);
        sent += &player.fetches();
    }
    sent += &player.hears_until_retitled(&mut scene, "Dusk").concat();
    let revealable = ["1777", "1666", "DC 87", "death saves", "\"failures\":1", "dying</", "Lurker", "1999"];
    for secret in revealable.into_iter().chain(["trident", "revision", scene.id(), server.token.as_ref().unwrap()]) {
        assert!(!sent.contains(secret), "{secret} was sent");
    }

    scene.play(json!({ "do": "reveal", "hit_points": true, "death_saves": true, "rolls": true }));
    assert!(!player.fetches().contains("Lurker"));
    scene.say(&["set lurker hidden false"]);
    let sent = player.fetches();
    for secret in revealable {
        assert!(sent.contains(secret), "{secret} was not revealed");
    }
}

#[test]
fn a_hidden_creature_comes_acts_and_goes_and_nothing_is_sent() {
    let server = Server::start();
    let mut scene = server.open(AMBUSH);
    let mut player = Player::of(&server, &scene);
    let (before, _) = (player.fetches(), player.hears());
    hide_a_lurker(&mut scene);
    for line in ["turn lurker", "swim", "damage lurker 5", "undo", "redo", "magic lurker swim 40", "remove lurker"] {
        scene.say(&[line]);
        assert_eq!(player.fetches(), before, "after {line}");
    }
    assert_eq!(scene.state["round"], 1, "it began a round");
    assert_eq!(player.hears_until_retitled(&mut scene, "Dusk"), [""; 0]);
}

#[test]
fn a_frozen_view_shows_nothing_of_a_mistake_even_after_a_restart() {
    let mut server = Server::start();
    let mut scene = server.open(AMBUSH);
    let before = Player::of(&server, &scene).fetches();
    scene.play(json!({ "do": "freeze" }));
    scene.say(&["damage mira 2000"]);
    server.restart();
    let (mut scene, mut player) = (server.scene(scene.id()), Player::of(&server, &scene));
    assert_eq!(player.fetches(), before);
    assert!(player.hears().contains("unhurt"));
    scene.say(&["undo", "damage mira 1000"]);
    assert_eq!(player.fetches(), before);
    scene.play(json!({ "do": "freeze", "on": false }));
    assert!(player.hears().contains("bloodied"));
}

#[test]
fn a_link_hears_of_its_own_scene_alone_and_of_its_deletion() {
    let server = Server::start();
    let (mut ours, mut other) = (server.open(AMBUSH), server.open(crate::BOARDERS));
    let mut player = Player::of(&server, &ours);
    player.hears();
    other.say(&["skip 1"]);
    assert_eq!(player.hears_until_retitled(&mut ours, "Dusk"), [""; 0]);
    server.send("DELETE", &ours.api(""), []).expect(200);
    assert!(player.hears().contains("This link shows no scene"));
}
