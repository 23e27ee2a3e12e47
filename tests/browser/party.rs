//! Characters, from their files to the party.

use std::path::Path;

use serde_json::json;

use crate::common::{Browser, Target};

on_both_targets!(
    a_file_is_read_corrected_and_saved_and_makes_no_twin,
    dropped_files_are_read_and_a_bad_one_does_not_cost_the_others,
    a_character_is_typed_in_changed_and_removed,
);

fn a_file_is_read_corrected_and_saved_and_makes_no_twin(browser: &Browser, _: &Target) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import/party.csv");
    browser.press("Party");
    browser.upload(".drop input", &file);
    assert_eq!(browser.text(".reviewed > label b"), "Brann\nZoë Åkesson\n波の子");
    assert!(browser.text(".reviewed").contains("21 of 28 hp · heavy armor"));
    assert_eq!(browser.count(".members article"), 0, "nothing is saved unseen");
    browser.press("Correct something");
    browser.fill(".reviewed [name$='.athletics']", "+8");
    browser.press("Wetsuit");
    browser.press("波の子");
    browser.press("Save to the party");
    assert_eq!(browser.count(".reviewed"), 0);
    browser.reload();
    assert_eq!(browser.text(".members h2"), "Brann\nZoë Åkesson");
    assert!(browser.text(".members article:first-child").contains("Athletics+8"));

    browser.upload(".drop input", &file);
    assert_eq!(browser.count(".reviewed .tag"), 2, "it says whom it will update");
    browser.press("Save to the party");
    assert_eq!(browser.text(".members h2"), "Brann\nZoë Åkesson\n波の子");
    let brann = browser.text(".members article:first-child");
    assert!(brann.contains("Athletics+5") && brann.contains("wetsuit"), "{brann}");
}

fn dropped_files_are_read_and_a_bad_one_does_not_cost_the_others(browser: &Browser, _: &Target) {
    browser.press("Party");
    let files =
        json!({ "cut.json": "{ \"name\": ", "tamsin.json": include_str!("../fixtures/import/foundry-character.json") });
    browser.run(
        "const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(arguments[0])) dataTransfer.items.add(new File([text], name));
        document.querySelector('.drop h2').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));",
        &[files],
    );
    browser.settle();
    assert!(browser.text("#review .refusal").contains("cut.json"));
    assert!(browser.text(".read").contains("Foundry"));
    browser.press("Save to the party");
    assert_eq!(browser.text(".members h2"), "Tamsin");
}

fn a_character_is_typed_in_changed_and_removed(browser: &Browser, _: &Target) {
    browser.press("Party");
    browser.press("New character");
    browser.keys("Mira\n");
    assert_eq!(browser.text("#panel .fault"), "Hit points: this is needed.");
    browser.keys("19\n");
    browser.press("Edit Mira");
    browser.fill("[name=name]", "Mira Vane");
    browser.fill("[name=constitution]", "16");
    browser.press("Save");
    assert_eq!(browser.text(".members h2"), "Mira Vane");
    assert!(browser.text(".members").contains("Con save+3"));
    browser.run("window.confirm = () => true", &[]);
    browser.press("Remove Mira Vane");
    assert_eq!(browser.count(".members article"), 0);
}
