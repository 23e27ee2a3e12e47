//! What each version of the page stored opens whole, for ever.

use serde_json::{Value, json};

use super::{on_the_page, rows};
use crate::common::{Browser, FORMATS, Server, fixture};

/// Puts the rows in a database of this version, in place of the page's own.
fn plant(browser: &Browser, format: u32, rows: &Value) {
    let script = "const [version, rows] = arguments;
        indexedDB.deleteDatabase('overboard');
        const opening = indexedDB.open('overboard', version);
        opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore('records', { keyPath: 'key' });
            store.createIndex('stamp', 'stamp');
            for (const row of rows) store.put(row);
        };
        return new Promise((planted) => (opening.onsuccess = () => planted(opening.result.close())))";
    browser.run(script, &[format.into(), rows.clone()]);
}

/// `tests/server/formats.rs` shows that the server opens the same campaign whole.
#[test]
fn a_store_of_any_version_holds_what_the_server_finds_in_its_export() {
    for format in FORMATS {
        on_the_page(|browser, page| {
            let stored: Value = serde_json::from_str(&fixture(format, "browser.json")).unwrap();
            plant(browser, format, &stored);
            browser.go(&page.url("/"));
            let server = Server::start();
            server.post("/api/import", fixture(format, "export.json")).expect(200);
            let export = server.get("/api/export").json();
            assert_eq!(browser.send("GET", "/api/export", None), export);
            if export["overboard"] != format {
                let records = stored.as_array().unwrap().iter().filter(|row| !row["record"].is_null());
                assert_eq!(rows(browser), records.count() as u64, "deleted records leave no rows");
            }

            browser.click(".past a[href*='/scenes/']");
            let mut scene = server.scene(export["scenes"][0]["scene"]["id"].as_str().unwrap());
            while !scene.state["undo"].is_null() {
                scene.play(json!({ "do": "undo" }));
                browser.keys("undo\n");
            }
            scene.say(&["skip 1"]);
            browser.keys("skip 1\n");
            browser.reload();
            assert_eq!(browser.send("GET", &scene.api(""), None)["creatures"], scene.state["creatures"]);
        });
    }
}
