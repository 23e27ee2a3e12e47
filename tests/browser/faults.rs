//! A form answers by its field, in its own words.

use serde_json::json;

use crate::common::{Browser, Target};
use crate::table::sit_down;

on_both_targets!(every_form_answers_by_its_field_in_its_own_words);

fn every_form_answers_by_its_field_in_its_own_words(browser: &Browser, target: &Target) {
    let refused = |fields: &[(&str, &str)], button: &str, at: &str, words: &str| {
        fields.iter().for_each(|(name, text)| browser.fill(&format!("[name='{name}']"), text));
        browser.press(button);
        let marked = "const field = document.activeElement;
            return [field.name, field.ariaInvalid, document.getElementById(field.getAttribute('aria-describedby'))?.textContent]";
        assert_eq!(browser.run(marked, &[]), json!([at, "true", words]));
        assert_eq!((browser.count(".fault"), browser.text("#notice")), (1, String::new()));
    };
    refused(&[("add.creature.name", "Ada")], "Fell", "add.creature.hp", "Hit points: this is needed.");
    let whole = "Hit points: expected a whole number from 0 to 2,000.";
    refused(&[("add.creature.hp", "lots")], "Fell", "add.creature.hp", whole);

    let add = json!({ "creature": { "name": "Ada", "hp": 9 }, "entry": "jumped" });
    sit_down(browser, target, 1, json!({ "preset": "harbor", "add": add }));
    browser.press("Edit Ada");
    let over = "Hit points: 12 is more than the maximum of 9. Raise that, or make the extra ones temporary.";
    refused(&[("set.hp", "12")], "Save", "set.hp", over);
    browser.choose("[name='set.plan']", "dive");
    let dive = [("set.hp", "9"), ("set.dive.until", "9"), ("set.dive.depth", "far")];
    let length = "Dive to, ft: expected a length, such as 60, \"60 ft\" or \"18 m\".";
    refused(&dive, "Save", "set.dive.depth", length);
    browser.press("Close");

    browser.click(".water");
    let temperature = "Surface, °F: expected -40 to 212 °F.";
    refused(&[("set.water.temperature", "900")], "Save", "set.water.temperature", temperature);
    browser.press("Close");

    browser.keys("water depth shallow\n");
    assert!(browser.text("#notice").starts_with("Depth: expected a length"), "{}", browser.text("#notice"));
}
