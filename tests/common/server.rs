//! The real program, serving from a folder of its own.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use serde_json::Value;
use tempfile::TempDir;

use super::{Client, Reply, wait_for};

/// Derefs to the Dungeon Master's client.
pub struct Server {
    process: Child,
    client: Client,
    flags: Vec<String>,
    pub port: u16,
    /// The Dungeon Master's, under `--share`.
    pub token: Option<String>,
    pub data: Arc<TempDir>,
}

impl Server {
    pub fn start() -> Self {
        Self::start_in(TempDir::new().expect("a data folder"), &[])
    }

    pub fn shared() -> Self {
        Self::start_in(TempDir::new().expect("a data folder"), &["--share"])
    }

    /// A second program on the same data.
    pub fn beside(&self) -> Self {
        Self::start_in(self.data.clone(), &[])
    }

    pub fn start_in(data: impl Into<Arc<TempDir>>, flags: &[&str]) -> Self {
        let data = data.into();
        let flags: Vec<String> = flags.iter().map(ToString::to_string).collect();
        let (process, port, token) = launch(data.path(), 0, &flags).expect("the server starts");
        Self { process, client: client(port, &token), flags, port, token, data }
    }

    /// `overboard serve`, not yet started.
    pub fn command(data: &Path, port: u16) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_overboard"));
        command.args(["serve", "--no-open", "--port", &port.to_string(), "--data"]).arg(data).stdin(Stdio::null());
        command
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Sends it a signal, such as "TERM".
    pub fn signal(&self, name: &str) {
        let sent = Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.pid())]).status();
        assert!(sent.expect("there is a shell").success());
    }

    /// Waits for it to end by itself, and says whether it ended well.
    pub fn ends_well(&mut self) -> bool {
        wait_for("the server to stop", || self.process.try_wait().expect("it was started")).success()
    }

    /// Kills it, and starts it again on the same port and data.
    pub fn restart(&mut self) {
        self.kill();
        (self.process, _, self.token) = wait_for("its port", || launch(self.data.path(), self.port, &self.flags));
        self.client = client(self.port, &self.token);
    }

    /// Opens a scene file, with fixed dice.
    #[track_caller]
    pub fn open(&self, scene_file: &str) -> Scene {
        Scene { client: self.client.clone(), state: self.post("/api/scenes?seed=1", scene_file).expect(201).json() }
    }

    #[track_caller]
    pub fn scene(&self, id: &str) -> Scene {
        Scene { client: self.client.clone(), state: self.get(&format!("/api/scenes/{id}")).expect(200).json() }
    }
}

fn launch(data: &Path, port: u16, flags: &[String]) -> Option<(Child, u16, Option<String>)> {
    let mut process = Server::command(data, port).args(flags).stdout(Stdio::piped()).spawn().expect("overboard runs");
    let Some((port, token)) = address_of(&mut process) else {
        let _ = process.kill();
        let _ = process.wait();
        return None;
    };
    Some((process, port, token))
}

/// The port and the token, from the first line of output.
fn address_of(process: &mut Child) -> Option<(u16, Option<String>)> {
    let mut first_line = String::new();
    BufReader::new(process.stdout.as_mut()?).read_line(&mut first_line).ok()?;
    let (port, rest) = first_line.split_once("http://127.0.0.1:")?.1.split_once('/')?;
    Some((port.parse().ok()?, rest.trim().strip_prefix("?token=").map(str::to_owned)))
}

fn client(port: u16, token: &Option<String>) -> Client {
    token.iter().fold(Client::new(port), |client, token| client.with("Authorization", &format!("Bearer {token}")))
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// A scene on a server, as last seen.
#[derive(Clone)]
pub struct Scene {
    pub client: Client,
    pub state: Value,
}

impl Scene {
    pub fn id(&self) -> &str {
        self.state["id"].as_str().expect("an id")
    }

    pub fn revision(&self) -> u64 {
        self.state["revision"].as_u64().expect("a revision")
    }

    /// The path of the state, and then `rest`.
    pub fn api(&self, rest: &str) -> String {
        format!("/api/scenes/{}{rest}", self.id())
    }

    /// The path of the players' page. Under `--share` its host is one that tests have no business with.
    pub fn watch(&self) -> String {
        let url = self.state["player_url"].as_str().expect("a players' link");
        url[url.find("/watch/").expect("a players' page")..].to_owned()
    }

    /// Sends a command at the revision last seen.
    #[track_caller]
    pub fn attempt(&mut self, mut command: Value) -> Reply {
        command["revision"] = self.revision().into();
        let reply = self.client.post_json(&self.api("/commands"), &command);
        if reply.status == 200 {
            self.state = reply.json();
        }
        reply
    }

    #[track_caller]
    pub fn play(&mut self, command: Value) {
        let reply = self.attempt(command.clone());
        assert_eq!(reply.status, 200, "{command}: {}", reply.text);
    }

    /// Plays lines of the words that the prompt takes.
    #[track_caller]
    pub fn say(&mut self, lines: &[&str]) {
        for line in lines {
            self.play(serde_json::json!({ "do": "type", "text": line }));
        }
    }
}
