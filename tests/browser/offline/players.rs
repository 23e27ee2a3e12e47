//! The players' view, in a second window.

use serde_json::json;

use super::{BOARDERS, on_the_page, sit_down};

#[test]
fn the_second_window_follows_through_reloads_and_is_sent_no_secret() {
    on_the_page(|browser, page| {
        let (table, path) = (browser.window(), sit_down(browser, BOARDERS));
        browser.press("Players");
        assert!(browser.text("#panel").contains("Sharing to phones needs the installed program"));
        let players = browser.opened_by(|| browser.press("Open a window for the TV"));
        browser.reload();
        browser.switch_to(&players);
        browser.sees(".roster", "Brann");
        browser.reload();
        browser.sees(".roster", "Brann");
        let eavesdrop_and_pry = "window.heard = '';
            const hear = ({ data }) => (heard += JSON.stringify(data));
            addEventListener('message', hear);
            (window.channel = new BroadcastChannel('overboard')).onmessage = hear;
            setInterval(() => opener.postMessage({ wants: arguments[0] }, '*'), 50)";
        browser.run(eavesdrop_and_pry, &[path.as_str().into()]);

        browser.switch_to(&table);
        let add = json!({ "do": "add", "revision": 0, "creature": { "name": "Lurker", "hp": 9 }, "hidden": true });
        browser.send("POST", &format!("/api{path}/commands"), Some(add));
        browser.reload();
        browser.keys("add Tam 11\n");
        assert!(browser.text(".roster").contains("Lurker"));
        browser.switch_to(&players);
        browser.sees(".roster", "Tam");
        let heard = browser.run("return heard", &[]).to_string();
        assert!(heard.contains("Tam") && !heard.contains("Lurker"), "{heard}");

        browser.switch_to(&table);
        browser.run("location = 'about:blank'", &[]);
        browser.switch_to(&players);
        browser.wait_until("document.body.classList.contains('cut-off')");
        browser.switch_to(&table);
        browser.go(&page.url(&path));
        browser.keys("add Pell 11\n");
        browser.switch_to(&players);
        browser.sees(".roster", "Pell");
        assert_eq!(browser.count(".cut-off"), 0);
    });
}
