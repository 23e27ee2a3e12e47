//! What becomes of the database's files when the server is stopped, or when they are meddled with.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::common::{Client, Server};
use crate::{ADRIFT, BOARDERS, game};

const DATABASE: &str = "overboard.sqlite";

fn stop(server: &mut Server, signal: &str) {
    server.signal(signal);
    assert!(server.ends_well(), "{signal}");
}

#[test]
fn however_it_is_asked_to_stop_everything_is_left_in_the_one_file() {
    // A signal that the tests were started ignoring is ignored by the server too.
    let hangs_up = !Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap().success();
    for signal in ["INT", "TERM"].into_iter().chain(hangs_up.then_some("HUP")) {
        let mut server = Server::start();
        let mut scene = server.open(BOARDERS);
        scene.say(&["skip 1"]);
        stop(&mut server, signal);
        assert_eq!(fs::read_dir(server.data.path()).unwrap().count(), 1, "{signal}");
        let elsewhere = TempDir::new().unwrap();
        fs::copy(server.data.path().join(DATABASE), elsewhere.path().join(DATABASE)).unwrap();
        assert_eq!(game(&Server::start_in(elsewhere, &[]).scene(scene.id()).state), game(&scene.state));
    }
}

#[test]
fn under_nohup_it_outlives_the_terminal() {
    let data = TempDir::new().unwrap();
    let serve = Server::command(data.path(), 0);
    let mut nohup = Command::new("nohup");
    nohup.arg(serve.get_program()).args(serve.get_args()).stdin(Stdio::null()).stdout(Stdio::piped());
    let (mut process, mut line) = (nohup.spawn().unwrap(), String::new());
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    let client = Client::new(line.rsplit(':').next().unwrap().trim_matches(['/', '\n']).parse().unwrap());
    let answers = || client.try_send("GET", "/api/scenes", []).is_ok();
    let before = answers();
    let sent = Command::new("sh").args(["-c", &format!("kill -s HUP {}", process.id())]).status().unwrap();
    let after = answers() && answers();
    process.kill().unwrap();
    process.wait().unwrap();
    assert!(before && sent.success() && after);
}

#[test]
fn files_deleted_in_play_are_written_again_before_the_next_command_is_acknowledged() {
    let harms: [fn(&Path) -> std::io::Result<()>; 3] = [
        |folder| fs::remove_file(folder.join(DATABASE)),
        |folder| fs::remove_file(folder.join("overboard.sqlite-wal")),
        |folder| fs::remove_dir_all(folder),
    ];
    for harm in harms {
        let mut server = Server::start();
        let mut scene = server.open(BOARDERS);
        for _ in 0..2 {
            harm(server.data.path()).unwrap();
            scene.say(&["skip 1"]);
        }
        server.restart();
        assert_eq!(server.scene(scene.id()).state, scene.state);
    }
}

#[test]
fn a_database_put_in_its_place_during_play_is_the_one_that_is_used() {
    let (mut server, mut other) = (Server::start(), Server::start());
    let (mut replaced, theirs) = (server.open(BOARDERS), other.open(ADRIFT));
    stop(&mut other, "TERM");
    fs::rename(other.data.path().join(DATABASE), server.data.path().join(DATABASE)).unwrap();
    replaced.attempt(serde_json::json!({ "do": "next" })).error(404);
    let mut scene = server.scene(theirs.id());
    scene.say(&["tread"]);
    server.restart();
    assert_eq!(server.scene(scene.id()).state, scene.state);
}

#[test]
fn a_read_only_folder_or_file_is_called_read_only_and_not_damaged() {
    let mut server = Server::start();
    server.open(ADRIFT);
    stop(&mut server, "TERM");
    let (empty, programs) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let set_mode = |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    // Root may write anywhere, so it runs the program as nobody, from where nobody can reach it.
    let (is_root, program) = (empty.path().metadata().unwrap().uid() == 0, programs.path().join("overboard"));
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_overboard")).arg(&program).status().unwrap().success());
    set_mode(programs.path(), 0o755);
    set_mode(&program, 0o755);
    set_mode(&server.data.path().join(DATABASE), 0o444);
    for (folder, mode) in [(empty.path(), 0o555), (server.data.path(), 0o555), (server.data.path(), 0o777)] {
        set_mode(folder, mode);
        let mut command = Command::new(&program);
        if is_root {
            command.uid(65534);
        }
        let output = command.args(Server::command(folder, 0).get_args()).output().unwrap();
        set_mode(folder, 0o700);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains("read-only") && !said.contains("damaged"), "{said}");
    }
}
