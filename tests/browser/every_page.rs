//! Every page and panel, on a laptop and on a phone.

use std::path::Path;

use serde_json::json;

use crate::axe::Axe;
use crate::common::{Browser, Target};
use crate::table::{Tv, sit_down};

on_both_targets!(
    axe_finds_nothing_serious_and_nothing_scrolls_sideways,
    a_crowd_hides_nobody,
    the_rules_card_prints_on_one_sheet
);

fn axe_finds_nothing_serious_and_nothing_scrolls_sideways(browser: &Browser, target: &Target) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let Some(axe) = Axe::installed() else { return };
    let mut faults = Vec::new();
    let mut check = |what: &str| {
        browser.solved();
        for (width, height) in [(360, 740), (1440, 800)] {
            browser.resize(width, height);
            faults.extend(axe.faults(browser).iter().map(|fault| format!("{what}, {width} px: {fault}")));
        }
    };
    let unfold =
        || browser.run("document.querySelectorAll('details').forEach((details) => (details.open = true))", &[]);

    check("a first visit");
    browser.press("Party");
    browser.upload(".drop input", &root.join("tests/fixtures/import/party.csv"));
    unfold();
    check("what was read");
    browser.press("Save to the party");
    browser.press("New character");
    check("a new character");
    browser.press("Close");
    for page in ["Party", "Prep", "Rules"] {
        browser.press(page);
        unfold();
        check(page);
    }
    browser.go(&target.url("/scenes/gone"));
    check("a missing scene");

    sit_down(browser, target, 1, json!({ "example": "icy-boarders" }));
    browser.keys("skip 1\nadd Tam 40 aboard\nrope wren\nset ilsa hidden true\ndamage mira 24\ndamage brann 99\n177\n");
    browser.click("#log summary");
    check("the table");
    browser.press("Dismiss");
    for panel in
        [".water", "#add", "button.keys", "[data-open$=share]", "#creature-4 .rescue", "[aria-label='Edit Mira']"]
    {
        browser.click(panel);
        browser.run("document.querySelectorAll('#panel details').forEach((details) => (details.open = true))", &[]);
        check(panel);
        browser.press("Close");
    }
    Tv::open(browser).look(|| check("the players' view"));
    browser.press("Recap");
    check("the recap");
    browser.click(".brand");
    unfold();
    check("a later visit");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn a_crowd_hides_nobody(browser: &Browser, target: &Target) {
    let faults = "
        const boxes = (css) => [...document.querySelectorAll(css)].filter((found) => found.getClientRects().length).map((found) => found.getBoundingClientRect());
        const [tokens, [picture], [answer]] = [boxes('.token .body'), boxes('.picture'), boxes('#answering')];
        const overlap = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < one.width;
        return {
            tokens: tokens.length,
            overlapping: tokens.filter((one, place) => tokens.slice(0, place).some((other) => overlap(one, other))).length,
            outside: tokens.filter((token) => token.top < picture.top || token.bottom > picture.bottom || token.right > picture.right).length,
            promptInSight: picture.top >= 0 && answer.bottom <= innerHeight,
            cardsInSight: innerWidth < innerHeight || tokens.length > 8 || boxes('.creature').every((card) => card.bottom <= innerHeight),
        };";
    browser.devtools(
        "Emulation.setEmulatedMedia",
        json!({ "features": [{ "name": "prefers-reduced-motion", "value": "reduce" }] }),
    );
    for (count, depth) in [(1, 0), (4, 0), (8, 0), (12, 0), (1, 450), (4, 450), (12, 450)] {
        let diver = |letter| json!({ "name": format!("Bartholomew {letter}"), "hp": 9, "armor": "plate" });
        let divers: Vec<_> = ('A'..).take(count).map(diver).collect();
        let add = json!({ "creatures": divers, "entry": "placed", "depth": depth, "distance": 10 });
        sit_down(browser, target, 1, json!({ "preset": "wreck", "add": add }));
        browser.solved();
        for (width, height) in [(1440, 900), (1366, 700), (360, 740)] {
            browser.resize(width, height);
            let sound =
                json!({ "tokens": count, "overlapping": 0, "outside": 0, "promptInSight": true, "cardsInSight": true });
            assert_eq!(browser.run(faults, &[]), sound, "{count} at {depth} ft, {width} px");
        }
    }
}

fn the_rules_card_prints_on_one_sheet(browser: &Browser, _: &Target) {
    browser.press("Rules");
    for (width, height) in [(8.5, 11.0), (8.27, 11.69)] {
        let pdf = browser.devtools("Page.printToPDF", json!({ "paperWidth": width, "paperHeight": height }));
        let sheets =
            browser.run(r"return atob(arguments[0]).match(/\/Type\s*\/Page\b/g).length", &[pdf["data"].clone()]);
        assert_eq!(sheets, 1, "on {width} by {height} in");
    }
}
