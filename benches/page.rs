//! The one-file page in headless Chromium: how soon it is ready, and its solver against the native one.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use common::{Browser, Server, Target};
use serde_json::json;

const RUNS: usize = 7;
const MOVES_SAVED: usize = 5000;

/// A name, the scene, and its one creature. With only one, the native solver takes a single thread.
const SCENES: [(&str, &str, &str); 4] = [
    ("plate, doffing, 300 ft", "water = { depth = 300, temperature = 50 }", "armor = 'heavy'\nplan = 'doff'"),
    ("breastplate, swimming", "water = { depth = 300, temperature = 50 }", "armor = 'medium'\nplan = 'swim'"),
    ("plate, no bottom", "water = { temperature = 50 }", "armor = 'heavy'\nathletics = 11\ncon_save = 9"),
    ("breastplate, best plan", "water = { depth = 300, temperature = 50 }", "armor = 'medium'\nplan = 'best'"),
];

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// From the start of loading to the first frame after the page is drawn.
fn report_ready(browser: &Browser, what: &str, address: &str) {
    let load = |_| {
        browser.go(address);
        browser.run("return ready", &[]).as_f64().expect("a time")
    };
    let times: Vec<f64> = (0..RUNS).map(load).collect();
    let (first, slowest) = (times[0], times.iter().copied().fold(0.0, f64::max));
    println!("{what:<28}{first:>9.0}{:>9.0}{slowest:>9.0}", median(times));
}

fn readiness(browser: &Browser, page: &Target) {
    let stopwatch = "window.ready = new Promise((ready) => new MutationObserver(() => {
        if (document.querySelector('#page .masthead')) requestAnimationFrame(() => setTimeout(() => ready(performance.now())));
    }).observe(document, { childList: true, subtree: true }))";
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": stopwatch }));
    println!("{:<28}{:>9}{:>9}{:>9}", "ready, in ms", "first", "median", "slowest");
    report_ready(browser, "the first page", &page.url("/"));

    let server = Server::start();
    let mut scene = server.open(include_str!("../scenes/icy-boarders.toml"));
    for _ in 0..MOVES_SAVED / 2 {
        scene.say(&["damage Brann 1", "heal Brann 1"]);
    }
    browser.send("POST", "/api/import", Some(server.get("/api/export").json()));
    report_ready(browser, &format!("a scene of {MOVES_SAVED} moves"), &page.url(&format!("/scenes/{}", scene.id())));
}

/// Milliseconds natively and in the page, for the same request.
fn race(server: &Server, browser: &Browser, scene_file: &str) -> (f64, f64) {
    let start = Instant::now();
    server.post("/api/prep/odds", scene_file).expect(200);
    let native = start.elapsed().as_secs_f64() * 1e3;
    let timed = "const start = performance.now();
        return send('POST', '/api/prep/odds', new Blob([arguments[0]])).then(({ status }) => status === 200 && performance.now() - start)";
    (native, browser.run(timed, &[scene_file.into()]).as_f64().expect("the page solves it"))
}

fn solving(browser: &Browser, page: &Target) {
    let server = Server::start();
    println!("\n{:<28}{:>9}{:>9}{:>9}{:>13}{:>9}", "odds, in ms", "native", "page", "ratio", "page, first", "ratio");
    for (name, sea, creature) in SCENES {
        browser.go(&page.url("/rules"));
        // Both remember their answers, so each run has a hit point more.
        let run = |hp| {
            let sheet = format!("name = 'Ada'\nhp = {hp}\nstrength = 14\nconstitution = 14\nentry = 'pushed'");
            race(&server, browser, &format!("duration = '10 min'\n{sea}\n[[creature]]\n{sheet}\n{creature}"))
        };
        let (_, first) = run(60);
        let (native, later): (Vec<_>, Vec<_>) = (61..).take(RUNS).map(run).unzip();
        let (native, later) = (median(native), median(later));
        println!("{name:<28}{native:>9.1}{later:>9.1}{:>9.2}{first:>13.1}{:>9.2}", later / native, first / native);
    }
}

fn main() {
    let Some(page) = Target::page() else { return };
    let Some(browser) = Browser::start() else { return };
    readiness(&browser, &page);
    solving(&browser, &page);
}
