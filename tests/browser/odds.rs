//! The odds panel, where the solver needs more than a moment.

use crate::common::{Browser, Target};

on_both_targets!(played_odds_stand_in_until_the_exact_ones_come);

fn played_odds_stand_in_until_the_exact_ones_come(browser: &Browser, _: &Target) {
    browser.press("An empty sea");
    browser.keys("water depth 300\nwater temperature 60\nwater drift 10\nadd Ada 45 light jumped 10\n");
    browser.keys("set Ada athletics 5\n");
    browser.solved();
    let watch = "new MutationObserver(() => (window.standIn ??= document.querySelector('#odds[data-then]')?.innerText))
        .observe(document.getElementById('advice'), { subtree: true, childList: true, attributes: true })";
    browser.run(watch, &[]);
    browser.keys("set Ada plan best\nset Ada constitution 14\n");
    browser.solved();
    let stand_in = browser.run("return window.standIn", &[]);
    assert!(stand_in.as_str().is_some_and(|text| text.contains("lives about") && !text.contains('★')), "{stand_in}");
    let exact = browser.text("#odds");
    assert!(exact.contains("Best plan: swim") && !exact.contains("lives about"), "{exact}");
}
