//! Play is kept, or the page says at once that it is not.

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{BOARDERS, download, on_the_page, revision, sit_down};
use crate::common::{Browser, Target};

fn warning(browser: &Browser) -> String {
    browser.text("#unsaved:not([hidden]) p")
}

/// How many moves the first scene has in the export that the warning offers.
fn moves_exported(browser: &Browser) -> usize {
    let export: Value = serde_json::from_str(&download(browser, "Export everything", "overboard.json")).unwrap();
    export["scenes"][0]["moves"].as_array().expect("a scene with its history").len()
}

fn set_quota(browser: &Browser, bytes: u64) {
    browser.devtools("Storage.overrideQuotaForOrigin", json!({ "origin": "file://", "quotaSize": bytes }));
}

#[test]
fn a_scene_and_its_undo_history_outlive_the_browser() {
    let (Some(page), profile) = (Target::page(), TempDir::new().unwrap()) else { return };
    let Some(browser) = Browser::with_profile(profile.path()) else { return };
    browser.go(&page.url("/"));
    sit_down(&browser, BOARDERS);
    browser.keys("\n\n\n");
    let after_three = browser.text("#log");
    browser.keys("\n");
    let after_four = browser.text("#log");
    assert_ne!(after_three, after_four);
    drop(browser);

    let browser = Browser::with_profile(profile.path()).unwrap();
    browser.go(&page.url("/"));
    browser.click(".past a");
    assert_eq!(browser.text("#log"), after_four);
    browser.keys("undo\n");
    assert_eq!(browser.text("#log"), after_three);
    assert_eq!(warning(&browser), "");
}

#[test]
fn of_two_tabs_that_send_the_same_revision_exactly_one_wins() {
    on_the_page(|browser, page| {
        let (first, path) = (browser.window(), sit_down(browser, BOARDERS));
        // Each tab sends every revision in turn as fast as it can, once it hears the signal.
        let race = "const signal = new BroadcastChannel('race');
            window.won = new Promise((heard) => (signal.onmessage = heard)).then(async () => {
                const won = [];
                for (let revision = 0; revision < 30; revision++) {
                    const { status } = await send('POST', `/api${arguments[0]}/commands`, { do: 'next', revision });
                    if (status !== 409) won.push(revision);
                }
                return won;
            })";
        browser.run(race, &[path.as_str().into()]);
        browser.new_window();
        browser.go(&page.url(&path));
        browser.run(race, &[path.as_str().into()]);
        let mut won = vec![browser.run("new BroadcastChannel('race').postMessage(0); return won", &[])];
        browser.switch_to(&first);
        won.push(browser.run("return won", &[]));

        let mut won: Vec<u64> = won.iter().flat_map(|won| won.as_array().unwrap()).filter_map(Value::as_u64).collect();
        won.sort_unstable();
        assert_eq!(won, (0..30).collect::<Vec<_>>());
        browser.reload();
        assert_eq!(revision(browser), 30);
    });
}

#[test]
fn full_storage_is_said_at_once_and_nothing_played_meanwhile_is_lost() {
    on_the_page(|browser, _| {
        set_quota(browser, 1);
        sit_down(browser, BOARDERS);
        assert!(warning(browser).contains("storage is full"), "{}", warning(browser));
        browser.keys("\n\n");
        assert_eq!(moves_exported(browser), 3);
        browser.press("Try again");
        assert!(warning(browser).contains("storage is full"));

        set_quota(browser, 1 << 30);
        browser.press("Try again");
        browser.wait_until("document.getElementById('unsaved').hidden");
        browser.keys("\n");
        browser.reload();
        assert_eq!(revision(browser), 3);
    });
}

#[test]
fn a_tab_that_could_not_save_does_not_overwrite_one_that_could() {
    on_the_page(|browser, page| {
        let (first, path) = (browser.window(), sit_down(browser, BOARDERS));
        browser.run(
            "const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = () => {
                IDBObjectStore.prototype.put = put;
                throw new DOMException('', 'QuotaExceededError');
            }",
            &[],
        );
        browser.keys("\n\n\n");
        let second = browser.new_window();
        browser.go(&page.url(&path));
        browser.keys("\n");

        browser.switch_to(&first);
        browser.press("Try again");
        browser.sees("#unsaved", "Another tab");
        assert_eq!(moves_exported(browser), 4);
        browser.switch_to(&second);
        browser.reload();
        assert_eq!(revision(browser), 1);
    });
}

#[test]
fn forbidden_storage_is_said_before_any_play_and_the_export_works() {
    let (Some(page), profile) = (Target::page(), TempDir::new().unwrap()) else { return };
    // Chromium's setting "Don't allow sites to save data on your device".
    let preferences = json!({ "profile": { "default_content_setting_values": { "cookies": 2 } } });
    std::fs::create_dir(profile.path().join("Default")).unwrap();
    std::fs::write(profile.path().join("Default/Preferences"), preferences.to_string()).unwrap();
    let Some(browser) = Browser::with_profile(profile.path()) else { return };
    browser.go(&page.url("/"));
    assert!(warning(&browser).contains("does not let the page store"), "{}", warning(&browser));

    sit_down(&browser, BOARDERS);
    browser.keys("\n\n");
    assert_eq!(moves_exported(&browser), 3);
    assert_eq!(browser.script_errors(), [""; 0]);
}

#[test]
fn games_saved_by_a_newer_page_are_left_untouched() {
    on_the_page(|browser, _| {
        let rows_in_a_newer_format = "return new Promise((counted) => {
            indexedDB.open('overboard', 1000).onsuccess = ({ target: { result: database } }) => {
                const counting = database.transaction('records').objectStore('records').count();
                counting.onsuccess = () => counted(counting.result);
                database.close();
            };
        })";
        sit_down(browser, BOARDERS);
        let rows = browser.run(rows_in_a_newer_format, &[]);
        assert!(warning(browser).contains("newer overboard"), "an open tab is told");
        browser.reload();
        assert!(warning(browser).contains("newer overboard"), "and so is a fresh one");
        sit_down(browser, BOARDERS);
        assert_eq!(browser.run(rows_in_a_newer_format, &[]), rows);
    });
}
