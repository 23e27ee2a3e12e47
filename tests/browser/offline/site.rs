//! The site: from a static host it goes on a home screen, and then opens with no network.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::{BOARDERS, on_the_page, revision, sit_down};
use crate::common::{Browser, Engine, Host, Target, wait_for};

/// A copy, for a test to change.
fn site(page: &Target) -> TempDir {
    let copy = TempDir::new().unwrap();
    for file in fs::read_dir(page.file().with_file_name("site")).expect("the site is built").flatten() {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

fn visit(browser: &Browser, host: &Host) {
    browser.go(&host.url(""));
    browser.sees("#about-site:not([hidden])", "opens with no network");
}

#[test]
fn chromium_finds_nothing_against_installing_it() {
    on_the_page(|browser, page| {
        let site = site(page);
        visit(browser, &Host::of(site.path()));
        assert_eq!(browser.devtools("Page.getInstallabilityErrors", json!({})), json!({ "installabilityErrors": [] }));
    });
}

#[test]
fn after_one_visit_it_opens_and_plays_with_the_host_gone_in_every_engine() {
    let Some(page) = Target::page() else { return };
    for browser in [Engine::Chromium, Engine::Firefox, Engine::WebKit].into_iter().filter_map(Browser::of) {
        let site = site(&page);
        let host = Host::of(site.path());
        visit(&browser, &host);
        let path = sit_down(&browser, BOARDERS);
        host.set_down(true);
        // The browser's own cache has neither of these addresses.
        for (moves, address) in [(1, "index.html"), (2, "?from=chat")] {
            browser.go(&host.url(&format!("{address}#{path}")));
            browser.keys("\n");
            browser.solved();
            assert_eq!(revision(&browser), moves);
        }
    }
}

#[test]
fn a_new_release_takes_the_old_ones_place_and_keeps_the_games() {
    on_the_page(|browser, page| {
        let site = site(page);
        let host = Host::of(site.path());
        visit(browser, &host);
        browser.run("return caches.open('another site').then(() => {})", &[]);
        sit_down(browser, BOARDERS);
        for (file, old, new) in [("index.html", "<body>", "<body id=new>"), ("worker.js", "OURS + \"", "OURS + \"new")]
        {
            let path = site.path().join(file);
            fs::write(&path, fs::read_to_string(&path).unwrap().replacen(old, new, 1)).unwrap();
        }
        browser.go(&host.url("#/"));
        let kept = wait_for("the new release to take the old one's place", || {
            let kept = browser.run("return caches.keys()", &[]);
            (kept.as_array()?.len() == 2 && kept[1].as_str()?.contains("/games/ new")).then_some(kept)
        });
        assert_eq!(kept[0], "another site");
        browser.go(&host.url("#/"));
        assert_eq!((browser.count("#new"), browser.count(".past a")), (1, 1));
    });
}
