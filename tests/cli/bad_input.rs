//! Bad input gets exit status 2, no result, and a message that names the place and the cause.

use crate::{anywhere, folder_with, on, overboard};

const ADA: &str = "duration = 0\n[[creature]]\nname = 'Ada'\nhp = 9\n";
const COMMANDS: [&str; 5] = ["run", "odds", "play", "advise", "compare --cold"];

#[test]
fn every_command_refuses_a_bad_scene_alike() {
    let scenes = [
        ("", "the scene has no creature"),
        ("\0\u{1}\u{2}PNG", "scene.toml"),
        ("[[creature]]\nname = 'Ada'\nhp = 9\narmr = 'heavy'", "Did you mean `armor`?"),
        ("[water]\ndepth = 30\n[[creature]]\nname = 'Ada'\nhp = 9\nentry = 'placed'\ndepth = 40", "scene.toml, line 7"),
        (&"#".repeat((1 << 20) + 1), "over 1 MB"),
    ];
    for (scene, cause) in scenes {
        for command in COMMANDS {
            let message = on(scene, &format!("{command} scene.toml")).refusal();
            assert!(message.contains(cause), "{command}: {message}");
        }
    }
}

#[test]
fn a_missing_file_is_answered_with_the_examples() {
    assert!(anywhere("odds nowhere.toml").refusal().contains("Give a file, or an example: going-after-him"));
    assert!(overboard(folder_with(&[]), &["odds", "game"]).refusal().contains("cannot read game"));
}

#[test]
fn wrong_rolls_say_which_face_and_why() {
    let refusals = ["15", "15,3,4", "15,7", "21,3", "0,3", "15,x", "-1"]
        .map(|rolls| on(ADA, &format!("run scene.toml --rolls {rolls}")).refusal());
    insta::assert_snapshot!(refusals.concat());
}

#[test]
fn a_solve_past_the_memory_limit_says_what_to_shorten() {
    let scene = "duration = '1 h'\n[water]\ntemperature = 40\n[[creature]]\nname = 'Ada'\nhp = 2000\narmor = 'medium'\n\
                 athletics = 5\nhold_breath = '1 h'\nplan = 'best'";
    let message = on(scene, "odds scene.toml --memory 1MB").refusal();
    for part in ["Ada: the odds need more than 1 MB", "shorten the duration from 1 h", "--memory raises the limit"] {
        assert!(message.contains(part), "{message}");
    }
    assert!(on(ADA, "odds scene.toml --memory 4").refusal().contains("as in 512MB or 4GB"));
}

#[test]
fn compare_wants_one_thing_to_compare() {
    assert!(on(ADA, "compare scene.toml").refusal().contains("--cold"));
    assert!(on(ADA, "compare scene.toml --cold --plans").refusal().contains("cannot be used with"));
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let scene = "title = \"\\u001b[2J\"\n[water]\ntemperature = 40\n[[creature]]\nname = \"\\u001b]0;Ada\\u0007\\n\\u009b\"\nhp = 9";
    for command in ["run --seed 1", "odds", "advise", "compare --cold", "compare --plans"] {
        let told = on(scene, &format!("{command} scene.toml")).told();
        assert!(
            told.contains("Ada") && !told.contains(|letter: char| letter.is_control() && letter != '\n'),
            "{command}"
        );
    }
}

#[test]
fn nothing_that_a_terminal_would_obey_is_printed_and_json_still_reads_the_same() {
    let scene = "title = \"T\\u009b2J\"\nduration = 3\n[[creature]]\nname = \"A\\u009b31m\\u001b\\u007f\\u2028\\u202e\"\nhp = 9";
    for command in ["run", "odds", "compare --cold", "advise"] {
        for flag in ["", " --json"] {
            let ran = on(scene, &format!("{command} scene.toml{flag}"));
            assert!(flag.is_empty() || ran.json().is_object());
            let told = ran.told();
            assert!(
                !told.contains(['\u{9b}', '\u{1b}', '\u{7f}', '\u{202e}', '\u{2028}']),
                "{command}{flag}: {told:?}"
            );
        }
    }
    let name = "A\u{9b}31m\u{1b}\u{7f}\u{2028}\u{202e}";
    assert_eq!(on(scene, "run scene.toml --json").json()["creatures"][0]["name"], name);
}
