//! An online game, in a narrow window beside a chat.

use crate::common::{Browser, Target};
use crate::engines::pasted;

on_both_targets!(the_prompt_and_the_round_are_copied_from_the_panel_and_then_from_under_the_prompt);

fn copied_by(browser: &Browser, button: &str) -> String {
    browser.run("say('')", &[]);
    browser.press(button);
    browser.sees("#notice", "Copied.");
    pasted(browser)
}

fn the_prompt_and_the_round_are_copied_from_the_panel_and_then_from_under_the_prompt(browser: &Browser, _: &Target) {
    browser.resize(400, 800);
    browser.press("Boarders in icy water");
    assert_eq!(browser.run("return document.querySelector('#prompt .chat').checkVisibility()", &[]), false);
    browser.press("Players");
    assert_eq!(copied_by(browser, "Copy the prompt"), "**Brann**, roll Dexterity check to land well.");
    browser.reload();
    browser.keys("land all\n");
    let round = copied_by(browser, "Copy the last round");
    assert!(round.starts_with("**Boarders in icy water**") && round.contains("\n- **Mira**: "), "{round}");

    // A shared table has no `navigator.clipboard` on another device.
    browser.run("Object.defineProperty(navigator, 'clipboard', { configurable: true })", &[]);
    let prompt = copied_by(browser, "Copy the prompt");
    assert!(prompt.starts_with("**Brann**"), "{prompt}");

    browser.reload();
    browser.keys("set brann hidden true\n");
    browser.press("Copy the prompt");
    browser.sees("#notice", "Brann is hidden");
    assert_eq!(pasted(browser), prompt);
}
