//! Starts and stops headless Chromium.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::PATIENCE;

const FLAGS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
    // No name resolves, so neither the browser nor a page can reach past this machine.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1440,900",
];

pub struct Driver {
    process: Child,
    pub port: u16,
}

fn on_path(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let files = names.iter().map(|name| format!("{name}{}", std::env::consts::EXE_SUFFIX));
    files.flat_map(|file| folders.iter().map(move |folder| folder.join(&file))).find(|path| path.is_file())
}

impl Driver {
    pub fn start() -> Option<Self> {
        let mut command = Command::new(on_path(&["chromedriver"])?);
        let mut process = command.arg("--port=0").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        let lines = BufReader::new(process.stdout.as_mut()?).lines().map_while(Result::ok);
        let port =
            { lines }.find_map(|line| line.split_once("successfully on port ")?.1.trim_matches('.').parse().ok());
        Some(Self { process, port: port.expect("chromedriver says its port") })
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn capabilities(profile: &Path) -> serde_json::Map<String, Value> {
    let mut flags: Vec<String> = FLAGS.iter().map(ToString::to_string).collect();
    flags.push(format!("--user-data-dir={}", profile.display()));
    // Chromium will not start its sandbox as root. Everyone else keeps it.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0") {
        flags.push("--no-sandbox".into());
    }
    let mut options = json!({ "args": flags });
    if let Some(binary) = on_path(&["chromium", "chromium-browser", "google-chrome"]) {
        options["binary"] = json!(binary);
    }
    serde_json::Map::from_iter([
        ("goog:chromeOptions".into(), options),
        ("goog:loggingPrefs".into(), json!({ "browser": "SEVERE" })),
        ("timeouts".into(), json!({ "script": PATIENCE.as_millis() as u64 })),
    ])
}
