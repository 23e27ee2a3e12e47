//! Prep, and advice at the table.

use fantoccini::key::Key;
use serde_json::json;

use crate::common::{Browser, Target};

on_both_targets!(
    will_icy_water_kill_my_party_which_cold_rule_and_what_would_save_them,
    the_wreck_is_warned_of_beforehand_and_a_bad_field_is_named,
    the_dungeon_master_sees_the_odds_of_each_choice,
    choosing_an_action_ends_a_long_wait_for_the_best_plan,
);

fn will_icy_water_kill_my_party_which_cold_rule_and_what_would_save_them(browser: &Browser, _: &Target) {
    let party = json!({ "creatures": [
        { "name": "Aldo <b>", "hp": 28, "strength": 16, "constitution": 14, "athletics": 4, "armor": "chain mail" },
        { "name": "Pip", "hp": 17, "strength": 8, "dexterity": 16, "armor": "leather" },
    ] });
    browser.send("POST", "/api/party", Some(party));
    browser.press("Prep");
    browser.press("Icy lake");
    browser.solved();
    assert_eq!(browser.text(".prospect h3"), "Aldo <b>\nPip");
    assert_eq!(browser.text(".verdict h2"), "This will almost surely kill someone.");
    assert!(browser.text(".verdict .note").contains("34 °F"));
    assert!(browser.text(".prospect .warning").starts_with("Aldo <b> cannot make DC 25 to stay up"));
    assert_eq!(browser.count(".prospect .stacked"), 2);
    assert!(browser.text(".assumed").contains("no help but what the scene plans"));

    // What would save him is tried, and gives the chance that was promised.
    let best = |column| browser.text(&format!(".remedies:first-child tbody tr:first-child {column}"));
    let (remedy, promised) = (best("th"), best("b"));
    assert!(remedy.ends_with("armor"), "{remedy}");
    browser.run("document.querySelector('.member select').focus()", &[]);
    browser.keys(&remedy[..1]);
    browser.solved();
    assert_eq!(browser.text(".prospect:first-child .lives b"), promised);

    assert_eq!(browser.text(".reading:has(.tag) h3"), "Grace period nearest to life");
    assert!(browser.text(".endurance").contains("15–30 min"));
    let under_grace = browser.text(".reading:has(.tag) .lives b");
    assert_ne!(browser.text(".chances div:nth-child(2) dd"), under_grace);
    browser.click(".reading:has(.tag) button");
    browser.solved();
    assert_eq!(browser.text(".chances div:nth-child(2) dd"), under_grace);

    browser.run("document.querySelector('.slider [type=range]').focus()", &[]);
    browser.keys(&char::from(Key::Right).to_string().repeat(6));
    browser.solved();
    assert!(browser.text(".verdict .note").contains("A still ship · 40 °F"), "the odds follow the slider");

    browser.press("Party");
    browser.press("Prep");
    browser.solved();
    assert!(browser.text(".verdict .note").contains("A still ship · 40 °F"), "the settings outlast a look elsewhere");

    browser.press("Start this at the table");
    assert!(browser.text(".scene-name .water").contains("40 °F"));
    assert_eq!(browser.text(".creature h3"), "Aldo <b>\nPip");
    assert!(!browser.text("#creature-1").contains("heavy armor"));
    assert!(browser.text("#creature-2").contains("cold in 160"), "the grace period came along");
}

fn the_wreck_is_warned_of_beforehand_and_a_bad_field_is_named(browser: &Browser, _: &Target) {
    browser.press("Prep");
    browser.press("wreck dive");
    browser.solved();
    assert!(browser.text(".warning").contains("a Constitution save of +4 or less can never acclimate there"));

    browser.fill("[name='scene.water.depth']", "deep\n");
    browser.solved();
    assert!(browser.text("#forecast .refusal").starts_with("Bottom, ft: expected a length"));
    browser.fill("[name='scene.water.depth']", "90 m");
    browser.solved();
    assert!(browser.text(".verdict .note").contains("bottom at 300 ft"));
    assert_eq!(browser.count(".warning"), 0, "nobody can dive past the bottom");
}

fn the_dungeon_master_sees_the_odds_of_each_choice(browser: &Browser, _: &Target) {
    browser.press("An empty sea");
    browser.keys("water harbor\nadd Brann 30 heavy jumped\nset Brann constitution 20\n");
    browser.solved();
    assert!(browser.text("#odds summary").contains("no further help"));
    assert!(browser.text("#odds .warning").contains("Brann cannot make DC 25"));
    assert!(browser.text("#odds .sentence").starts_with("Brann dies"));
    assert!(browser.text(".weighed .top").starts_with("Doff"));

    browser.keys("doff\n");
    browser.solved();
    assert!(browser.text("#odds .sentence").starts_with("Brann ends up aboard"));
}

fn choosing_an_action_ends_a_long_wait_for_the_best_plan(browser: &Browser, _: &Target) {
    browser.press("An empty sea");
    browser.keys("water depth 300\nwater temperature 50\nwater drift 3\nadd Ada 38 medium jumped 10\n");
    browser.keys("set Ada constitution 14\nset Ada athletics 2\nset Ada plan best\n");
    browser.run("document.getElementById('answering').requestSubmit()", &[]);
    browser.wait_until("document.getElementById('notice').textContent.includes('Working out the best plan')");
    browser.press("Doff");
    assert!(browser.text("#prompt .ask").contains("Acrobatics DC 15"));
    assert_eq!(browser.text("#notice"), "");
}
