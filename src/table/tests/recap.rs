//! The recap tells the whole story.

use super::table;

#[test]
fn it_says_what_was_lost_and_how_deep_it_lies_and_names_stay_text() {
    let page = table("[water];depth=60", &["armor='medium'; held=['<b>*lute*']"]).types("fail").recap();
    assert!(page.contains(r"- Ada's \<b\>\*lute\*, lost in round 1 at 10 ft: it lies at 60 ft"), "{page}");
}

#[test]
fn what_was_lost_stays_where_it_lies_when_its_owner_leaves_or_the_water_changes() {
    let mut t = table("[water];depth=60", &["armor='medium'; held=['lute']", ""]);
    let page = t.types("fail, water depth 500, remove ada").recap();
    assert!(page.contains("- Ada's lute, lost in round 1 at 10 ft: it lies at 60 ft"), "{page}");
}

#[test]
fn it_has_the_dead_and_not_the_skips() {
    let page = table("[water];depth=60", &["depth=50"]).types("skip, damage ada 99").recap();
    assert!(page.contains("- Ada's body, last at 30 ft") && !page.contains("Skipped"), "{page}");
}

#[test]
fn it_tells_the_rise_between_two_sinkings() {
    let page = table("", &["armor='medium'"]).types("fail, fail, pass, fail").recap();
    let places = ["to 20 ft", "rises 15 ft, to 5 ft", "sinks 10 ft, to 15 ft"].map(|words| page.find(words));
    assert!(places.is_sorted() && places[0].is_some(), "{page}");
}

#[test]
fn an_hours_dive_is_summed_up_in_a_few_lines() {
    let diver = "breathes_water=true; athletics=20; plan='dive'; dive={depth=150,until=600,ballast='heavy'}";
    let page = table("ship='still'", &[diver]).types("skip 2 h").recap();
    for words in ["dives for 6 rounds, to 150 ft", "stays there for 59 min", "to the surface", "climbs aboard"] {
        assert!(page.contains(words), "{words}: {page}");
    }
    assert!(page.lines().count() < 30, "{page}");
}
