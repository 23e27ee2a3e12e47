//! What only the one-file page has to prove. The games themselves are played against both targets.

mod formats;
mod jobs;
mod network;
mod parity;
mod players;
mod site;
mod storage;

use serde_json::Value;

use crate::common::{Browser, Target};

const BOARDERS: &str = include_str!("../../scenes/icy-boarders.toml");

fn on_the_page(test: impl FnOnce(&Browser, &Target)) {
    if let Some(page) = Target::page() {
        page.try_out(test);
    }
}

/// Posts a file's text through the page's own `send()`, and gives the JSON that comes back.
#[track_caller]
fn post_file(browser: &Browser, path: &str, text: &str) -> Value {
    let reply = browser.run("return send('POST', arguments[0], new Blob([arguments[1]]))", &[path.into(), text.into()]);
    assert!(reply["status"] == 200 || reply["status"] == 201, "POST {path}: {reply}");
    serde_json::from_str(reply["text"].as_str().expect("a body")).expect("JSON")
}

/// Opens a scene file at the table, with the dice of `Server::open`, and gives its path.
#[track_caller]
fn sit_down(browser: &Browser, scene_file: &str) -> String {
    let path = post_file(browser, "/api/scenes?seed=1", scene_file)["url"].as_str().expect("a path").to_owned();
    browser.run("location.hash = arguments[0]", &[path.as_str().into()]);
    browser.wait_until("document.querySelector('#page.table')");
    browser.settle();
    path
}

fn revision(browser: &Browser) -> u64 {
    browser
        .run("return Number(document.getElementById('page').dataset.revision)", &[])
        .as_u64()
        .expect("the page shows a scene")
}

/// How many rows the browser's database has.
fn rows(browser: &Browser) -> u64 {
    let count = "return new Promise((counted) => {
        indexedDB.open('overboard').onsuccess = ({ target: { result: database } }) => {
            database.transaction('records').objectStore('records').count().onsuccess = ({ target }) => counted(target.result);
            database.close();
        };
    })";
    browser.run(count, &[]).as_u64().expect("a count")
}

/// Presses a button that saves a file, and gives the file's text.
fn download(browser: &Browser, button: &str, name: &str) -> String {
    let folder = tempfile::tempdir().expect("a download folder");
    let behavior = serde_json::json!({ "behavior": "allow", "downloadPath": folder.path() });
    browser.devtools("Browser.setDownloadBehavior", behavior);
    browser.press(button);
    crate::common::wait_for(name, || {
        std::fs::read_to_string(folder.path().join(name)).ok().filter(|text| !text.is_empty())
    })
}
