//! Planned help, waves, current and the way out: one rule to a test, played by `run` with the dice that it names.

use serde_json::Value;

use crate::on;

/// Ada after so many rounds, with `;` for a line break. `run` refuses dice that are too few or too many.
fn after(rounds: u32, top: &str, keys: &str, rolls: &str) -> Value {
    let usual = |key, line| if keys.contains(key) { "" } else { line };
    let (hp, entry) = (usual("hp=", "hp=20"), usual("entry=", "entry='placed'"));
    let scene = format!("duration={rounds};{top};[[creature]];name='Ada';{hp};{entry};{keys}").replace(';', "\n");
    let dice = if rolls.is_empty() { "--seed 1".to_owned() } else { format!("--rolls {rolls}") };
    let mut run = on(&scene, &format!("run scene.toml --json {dice}")).json();
    assert_eq!(run["rolls"].to_string(), format!("[{rolls}]"));
    run["creatures"][0].take()
}

/// Her outcome, depth and distance.
fn stands(rounds: u32, top: &str, keys: &str, rolls: &str) -> String {
    let ada = after(rounds, top, keys, rolls);
    format!("{} {} {}", ada["outcome"].as_str().unwrap(), ada["depth"], ada["distance"])
}

const DYING: &str = "hp=0;max_hp=20";

#[test]
fn a_ship_that_heaves_to_has_no_drift_and_no_wake_but_the_current_goes_on() {
    assert_eq!(stands(4, "drift=10;help.heave_to=3;water.current=1", "plan='tread'", ""), "afloat 0 24");
    assert_eq!(stands(1, "help.heave_to=1", "", "15"), "aboard 0 0");
}

#[test]
fn a_boat_takes_anyone_at_the_surface_awake_or_not_and_needs_no_ship() {
    assert_eq!(stands(1, "ship='none';help.boat=2", "", ""), "afloat 0 0");
    assert_eq!(stands(2, "ship='none';help.boat=2", "", ""), "aboard 0 0");
    assert_eq!(stands(9, "help.boat=1", DYING, "5"), "aboard 0 0", "the deck gives first aid");
    assert_eq!(stands(1, "help.boat=1", "depth=10", ""), "afloat 0 0", "it comes before the action");
}

#[test]
fn a_line_lands_on_10_and_then_she_acts_and_is_hauled() {
    let (line, out) = ("help.line={from=1,bonus=3}", "distance=40");
    assert_eq!(stands(1, line, out, "6"), "afloat 0 25");
    assert_eq!(stands(1, line, out, "7"), "afloat 0 15");
    assert_eq!(stands(1, line, "distance=40;advantage=['athletics'];lucky=true", "1"), "afloat 0 25");
}

#[test]
fn a_line_is_first_thrown_in_round_2_and_only_to_someone_awake_at_the_surface_within_its_length() {
    assert_eq!(stands(2, "help.line=true", "distance=50;plan='tread'", "10"), "afloat 0 40");
    assert_eq!(stands(2, "help.line=true", "distance=51;plan='tread'", ""), "afloat 0 51");
    assert_eq!(stands(2, "help.line=true", "depth=60", ""), "submerged 20 0");
    assert_eq!(stands(2, "help.line=true", DYING, "10,10"), "unconscious 0 0");
}

#[test]
fn a_lifeline_limits_the_landing_and_hauls_plate_aboard_with_no_check() {
    let plate = "armor='plate';lifeline=12;entry='pushed'";
    assert_eq!(stands(0, "drift=30", plate, "10,6,6"), "afloat 0 12");
    assert_eq!(stands(3, "drift=30", plate, "10,6,6"), "aboard 0 0");
}

#[test]
fn flotsam_bears_plate_but_only_if_it_starts_at_the_surface() {
    assert_eq!(stands(5, "", "armor='plate';flotsam=true", ""), "afloat 0 0");
    assert_eq!(stands(1, "", "armor='plate';flotsam=true;depth=5", ""), "submerged 25 0");
}

#[test]
fn a_diver_is_busy_and_gets_no_boat_and_her_slack_rope_drifts_to_its_end() {
    let diver = "plan='dive';dive={depth=0,until=3};lifeline=25";
    assert_eq!(stands(3, "drift=10;help.boat=1", diver, ""), "afloat 0 25");
    assert_eq!(stands(4, "drift=10;help.boat=1", diver, ""), "aboard 0 0");
}

#[test]
fn waves_set_the_least_dc_at_the_surface_even_in_no_armor() {
    for (waves, armor, dc) in [("rough", "none", 10), ("storm", "none", 15), ("storm", "light", 15)] {
        let (top, keys) = (format!("water.waves='{waves}'"), format!("distance=40;armor='{armor}'"));
        assert_eq!(stands(1, &top, &keys, &(dc - 1).to_string()), "afloat 0 40");
        assert_eq!(stands(1, &top, &keys, &dc.to_string()), "afloat 0 25");
    }
    assert_eq!(stands(1, "water.waves='rough'", "armor='medium';distance=40", "14"), "submerged 10 40");
}

#[test]
fn waves_spare_a_swim_speed_flotsam_and_the_depths() {
    let storm = "water.waves='storm'";
    assert_eq!(stands(1, storm, "distance=40;swim_speed=20", ""), "afloat 0 20");
    assert_eq!(stands(1, storm, "distance=40;flotsam=true", ""), "afloat 0 25");
    assert_eq!(stands(1, storm, "depth=30", ""), "submerged 10 0");
}

#[test]
fn waves_raise_the_dc_of_the_wake_and_of_a_line() {
    assert_eq!(stands(1, "water.waves='storm'", "distance=10;flotsam=true", "14"), "afloat 0 5");
    let (line, afloat) = ("water.waves='storm';help.line={from=1}", "distance=40;flotsam=true;plan='tread'");
    assert_eq!([stands(1, line, afloat, "14"), stands(1, line, afloat, "15")], ["afloat 0 40", "afloat 0 30"]);
}

#[test]
fn a_pier_has_no_wake_and_a_shore_no_climb() {
    assert_eq!(stands(1, "edge='pier'", "distance=10", "14"), "afloat 0 0");
    assert_eq!(stands(1, "edge='shore'", "distance=10", ""), "aboard 0 0");
}

#[test]
fn plate_walks_the_bottom_in_and_then_up_the_bank_and_the_current_leaves_it_alone() {
    let (river, plate) = ("edge='shore';water.depth=20;water.current=10", "armor='plate';depth=20;distance=20");
    let walk = [1, 2, 3, 4].map(|rounds| stands(rounds, river, plate, ""));
    assert_eq!(walk, ["submerged 20 5", "submerged 20 0", "submerged 5 0", "aboard 0 0"]);
}

#[test]
fn a_fall_through_the_ice_takes_no_roll_and_ends_in_the_hole() {
    let ada = after(0, "edge='ice'", "entry='pushed'", "");
    assert_eq!((&ada["hp"], &ada["distance"]), (&20.into(), &0.into()));
}

#[test]
fn under_the_ice_there_is_no_air_line_or_boat_but_she_still_swims_for_the_hole() {
    let ice = "edge='ice';help.boat=1;help.line={from=1};water.current=15";
    assert_eq!(stands(9, ice, "distance=30", ""), "submerged 0 30");
    assert_eq!(stands(10, ice, "distance=30", ""), "unconscious 0 30");
    assert_eq!(stands(1, "edge='ice'", "distance=20;plan='tread'", ""), "afloat 0 5");
    assert_eq!(stands(1, "edge='ice'", &format!("{DYING};distance=6"), "20"), "unconscious 0 6");
}
