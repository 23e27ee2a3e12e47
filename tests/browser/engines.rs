//! One short game in each of the three engines, served and from a file.

use fantoccini::key::Key;

use crate::common::{Browser, Engine, Target};

macro_rules! in_each {
    ($($name:ident: $engine:expr),+) => {$(
        mod $name {
            use super::*;

            #[test]
            fn served() {
                a_short_game($engine, &Target::served());
            }

            #[test]
            fn as_one_file() {
                if let Some(page) = Target::page() {
                    a_short_game($engine, &page);
                }
            }
        }
    )+};
}

in_each!(chromium: Engine::Chromium, firefox: Engine::Firefox, webkit: Engine::WebKit);

/// What Ctrl+V puts in a new text box.
pub fn pasted(browser: &Browser) -> String {
    let add = "const within = document.querySelector('dialog[open]') ?? document.getElementById('page');
        (window.box = within.appendChild(document.createElement('textarea'))).focus()";
    browser.run(add, &[]);
    browser.chord(&[Key::Control.into(), 'v']);
    browser.wait_until("box.value");
    browser.run("box.remove(); return box.value", &[]).as_str().expect("text").to_owned()
}

fn a_short_game(engine: Engine, target: &Target) {
    let Some(browser) = Browser::of(engine) else { return };
    browser.go(&target.url("/"));
    let table = browser.window();
    browser.fill("[name='add.creature.name']", "Ada");
    browser.fill("[name='add.creature.hp']", "20");
    browser.press("Fell");
    browser.sees("#asking", "Dexterity check");
    browser.press("Players");
    let players = browser.opened_by(|| browser.press("Open a window for the TV"));
    browser.press("Close");

    for (typed, then_asked) in [("3", "1d6 damage"), ("4", "1d6+5 ft"), ("9", "Athletics")] {
        browser.fill("#answer", &format!("{typed}{}", char::from(Key::Enter)));
        browser.sees("#asking", then_asked);
    }
    browser.solved();
    // The odds come from a worker in the one file.
    browser.sees("#page", "%");
    let before = browser.text("#asking, #log");
    browser.reload();
    assert_eq!(browser.text("#asking, #log"), before);
    assert_eq!(browser.count("#unsaved:not([hidden])"), 0);

    browser.fill("#answer", &format!("add Tam 11{}", char::from(Key::Enter)));
    browser.sees(".roster", "Tam");
    browser.switch_to(&players);
    browser.sees(".roster", "Tam");
    let seen = browser.text("#page");
    assert!(seen.contains("Ada") && !seen.contains("16/20"), "{seen}");

    browser.switch_to(&table);
    browser.press("Recap");
    browser.press("Copy as Markdown");
    browser.sees("#notice", "Copied.");
    let recap = pasted(&browser);
    assert!(recap.starts_with("# ") && recap.contains("Ada") && recap.contains("takes 4"), "{recap}");
}
