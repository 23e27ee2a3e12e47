//! Overboard in ten seconds.

use serde_json::json;

use crate::common::{Browser, Target};

on_both_targets!(
    a_new_character_is_in_the_water_after_two_fields_and_two_clicks,
    a_saved_character_is_in_the_water_after_two_clicks,
);

fn a_new_character_is_in_the_water_after_two_fields_and_two_clicks(browser: &Browser, _: &Target) {
    browser.fill("[name='add.creature.name']", "Brann");
    browser.fill("[name='add.creature.hp']", "28");
    browser.press("Heavy");
    browser.press("Pushed");
    assert_eq!(browser.text("#asking h2"), "Brann");
    assert!(browser.text("#creature-1").contains("heavy armor"));

    browser.keys("17\n");
    assert!(browser.text("#log .sum").contains("17 rolled"), "a roll is a number and Enter");
}

fn a_saved_character_is_in_the_water_after_two_clicks(browser: &Browser, _: &Target) {
    let party = json!({ "creatures": [{ "name": "Brann", "hp": 28 }, { "name": "Mira", "hp": 19 }] });
    browser.send("POST", "/api/party", Some(party));
    browser.reload();
    browser.press("Mira");
    browser.press("Fell");
    assert_eq!(browser.text(".creature h3"), "Mira");
    assert!(browser.text("#asking").contains("Dexterity"));
}
