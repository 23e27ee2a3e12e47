//! `overboard play`.

use crate::{Ran, folder_with, typing};

fn play(arguments: &[&str], lines: &[&str]) -> Ran {
    typing(&(lines.join("\n") + "\n"), folder_with(&[]), &[&["play", "--seed", "1"], arguments].concat())
}

#[test]
fn a_name_hit_points_and_armor_start_a_game_and_a_typo_only_asks_again() {
    let opening = ["Brann", "lots", "28", "plate", "4", "3", "9"];
    let game = ["swmi", "odds", "doff", "pass", "undo", "redo", "why", "rope Brann by Nobody", "skip 1 min", "quit"];
    insta::assert_snapshot!(play(&[], &[&opening[..], &game].concat()).told());
}

#[test]
fn undo_buys_no_reroll() {
    let ending = |lines: &[&str]| play(&["icy-boarders"], lines).told().rsplit("> quit").next().unwrap().to_owned();
    let straight = ending(&["skip 1 min", "quit"]);
    assert_eq!(ending(&["", "", "undo", "undo", "skip 1 min", "undo", "skip 1 min", "quit"]), straight);
    assert_ne!(ending(&["quit"]), straight);
}

#[test]
fn input_that_ends_in_mid_play_is_said_to() {
    let cut_short = play(&["icy-boarders"], &["12"]);
    assert_eq!(cut_short.status, Some(2));
    assert_eq!(cut_short.messages, "error: the input ended in mid-play. End it with \"quit\".\n");
    assert_eq!(play(&[], &["Brann"]).messages, "error: the input ended before the scene began.\n");
}

#[test]
fn rescues_ranks_the_ways_and_go_after_starts_the_best() {
    let lines = ["pass", "12", "fail", "rescues Brann", "go after Brann by Tove", "skip 2 min", "quit"];
    let told = play(&["going-after-him"], &lines).told();
    insta::assert_snapshot!(told[told.find("> rescues").unwrap()..]);
}

#[test]
fn with_metric_the_terminal_shows_and_takes_metres_and_json_stays_in_feet() {
    let folder = crate::folder_with(&[("scene.toml", "[[creature]]\nname = 'Ada'\nhp = 9\nheld = ['10 ft pole']")]);
    let told = crate::typing(
        "pass\n10\nmove ada 6\nwater temperature 5\nstatus\nquit\n",
        folder,
        &["play", "scene.toml", "--metric"],
    )
    .told();
    assert!(["6 m down, 3 m out", "5 °C", "10 ft pole"].iter().all(|words| told.contains(words)), "{told}");
    assert!(!told.replace("10 ft pole", "").contains(" ft") && !told.contains("°F"), "{told}");
    let run = |flag| crate::anywhere(&format!("run icy-boarders --seed 1 --json{flag}")).told();
    assert_eq!(run(" --metric"), run(""));
}
