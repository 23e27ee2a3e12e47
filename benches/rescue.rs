//! How long played games take: 10,000 of one rescue, and the ranked list of ways, served and in the one-file page.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use common::{Browser, Server, Target};
use serde_json::json;

const SCENE: &str = include_str!("../scenes/going-after-him.toml");
const SIXTH: &str = "[[creature]]\nname = 'Korga'\nhp = 50\nstrength = 18\nconstitution = 16\nentry = 'aboard'\n";
const PAIR: &str = "[water]\ndepth = 300\n\
    [[creature]]\nname = 'Brann'\nhp = 44\nconstitution = 14\nathletics = 5\narmor = 'plate'\nentry = 'pushed'\n\
    [[creature]]\nname = 'Tove'\nhp = 40\nstrength = 16\nconstitution = 14\nathletics = 6\nentry = 'aboard'\n\
    plan = 'rescue'\nrescue = { who = 'Brann', rope = 150, ballast = 'heavy' }\n";
const RUNS: usize = 7;

/// The median, in milliseconds.
fn timed(mut work: impl FnMut()) -> f64 {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1e3
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

fn main() {
    let pair = overboard::Scene::from_toml(PAIR).expect("a scene");
    let games = timed(|| assert_eq!(pair.odds().expect("odds")[0].games(), Some(10_000)));
    let report = |what: &str, time: f64| println!("{what:<44}{time:>7.0}{:>8.1}", time / games);
    println!("{:<44}{:>7}{:>8}", "", "ms", "ratio");
    report("10,000 games of the rescue", games);

    let server = Server::start();
    let page = Target::page().and_then(|page| Some((page, Browser::start()?)));
    for (when, lines) in [("at the splash", &["pass", "12"][..]), ("20 ft down", &["pass", "12", "fail"])] {
        let mut scene = server.open(&format!("{SCENE}\n{SIXTH}"));
        scene.say(lines);
        let list = scene.api("/rescues?who=Brann");
        report(&format!("the list {when}, served"), timed(|| drop(server.get(&list).expect(200))));
        if let Some((page, browser)) = &page {
            browser.go(&page.url("/rules"));
            browser.send("POST", "/api/import", Some(server.get(&scene.api("/export")).json()));
            let ask = || assert_eq!(browser.send("GET", &list, None)["name"], json!("Brann"));
            report(&format!("the list {when}, in the one-file page"), timed(ask));
        }
    }
}
