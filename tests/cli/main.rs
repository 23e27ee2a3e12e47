//! The program, run as people and other programs run it.
#![cfg(feature = "native")]

mod bad_input;
mod import;
mod play;
mod prep;
mod reference_odds;
mod rescue;
mod run;
mod sea;
mod target;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Ran {
    status: Option<i32>,
    output: String,
    messages: String,
}

impl Ran {
    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.output).unwrap_or_else(|_| panic!("{}", self.messages))
    }

    /// Its output, having seen that it went well.
    #[track_caller]
    fn told(self) -> String {
        assert_eq!((self.status, &*self.messages), (Some(0), ""));
        self.output
    }

    /// Its message, having seen that it blames the input and gives no result.
    #[track_caller]
    fn refusal(self) -> String {
        assert_eq!((self.status, &*self.output), (Some(2), ""), "{}", self.messages);
        self.messages
    }
}

fn typing(input: &str, folder: impl AsRef<Path>, arguments: &[&str]) -> Ran {
    let mut program = Command::new(env!("CARGO_BIN_EXE_overboard"));
    program.current_dir(&folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut running = program.spawn().unwrap();
    // It may have refused before reading.
    let _ = running.stdin.take().unwrap().write_all(input.as_bytes());
    let (ran, text) = (running.wait_with_output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    Ran { status: ran.status.code(), output: text(ran.stdout), messages: text(ran.stderr) }
}

fn overboard(folder: impl AsRef<Path>, arguments: &[&str]) -> Ran {
    typing("", folder, arguments)
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("game")).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// Runs a command line in a folder that has this `scene.toml`.
fn on(scene: &str, line: &str) -> Ran {
    overboard(folder_with(&[("scene.toml", scene)]), &line.split(' ').collect::<Vec<_>>())
}

/// Runs a command line in a folder with no files.
fn anywhere(line: &str) -> Ran {
    overboard(folder_with(&[]), &line.split(' ').collect::<Vec<_>>())
}
