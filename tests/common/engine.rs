//! Starts and stops each browser's WebDriver.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Map, Value, json};

use super::{PATIENCE, wait_for};

const CHROMIUM_FLAGS: &[&str] = &[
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Chromium,
    Firefox,
    /// WebKitGTK, which is as near to Safari as Linux comes.
    WebKit,
}

impl Engine {
    pub fn needs(self) -> &'static str {
        match self {
            Self::Chromium => "chromedriver",
            Self::Firefox => "geckodriver",
            Self::WebKit => "WebKitWebDriver and Xvfb",
        }
    }

    pub fn capabilities(self, profile: &Path) -> Map<String, Value> {
        let mut all = match self {
            Self::Chromium => {
                json!({ "goog:chromeOptions": chromium_options(profile), "goog:loggingPrefs": { "browser": "SEVERE" } })
            }
            Self::Firefox => json!({ "moz:firefoxOptions": {
                "args": ["-headless", "-width=1440", "-height=900"],
                // No name resolves here either.
                "prefs": { "network.dns.disabled": true, "network.proxy.type": 0 },
            } }),
            Self::WebKit => json!({}),
        };
        all["timeouts"] = json!({ "script": PATIENCE.as_millis() as u64 });
        serde_json::from_value(all).expect("an object")
    }
}

fn chromium_options(profile: &Path) -> Value {
    let mut flags: Vec<String> = CHROMIUM_FLAGS.iter().map(ToString::to_string).collect();
    flags.push(format!("--user-data-dir={}", profile.display()));
    // Chromium will not start its sandbox as root. Everyone else keeps it.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0") {
        flags.push("--no-sandbox".into());
    }
    let mut options = json!({ "args": flags });
    if let Some(binary) = on_path(&["chromium", "chromium-browser", "google-chrome"]) {
        options["binary"] = json!(binary);
    }
    options
}

fn on_path(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let files = names.iter().map(|name| format!("{name}{}", std::env::consts::EXE_SUFFIX));
    files.flat_map(|file| folders.iter().map(move |folder| folder.join(&file))).find(|path| path.is_file())
}

/// Ended when it is dropped.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Option<Self> {
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok().map(Self)
    }

    /// The number that it prints after these words. The rest is thrown away, so that it never waits on a full pipe.
    fn number_after(&mut self, words: &str) -> Option<u16> {
        let mut lines = BufReader::new(self.0.stdout.take().expect("a pipe")).lines().map_while(Result::ok);
        let number = lines.find_map(|line| line.split_once(words)?.1.trim_matches('.').parse().ok());
        std::thread::spawn(|| lines.count());
        number
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Driver {
    pub port: u16,
    _process: Process,
    _screen: Option<Process>,
}

impl Driver {
    /// `None` if it is not installed. What the browser writes goes into `folder`.
    pub fn start(engine: Engine, folder: &Path) -> Option<Self> {
        let saying_its_port = |command: &mut Command, words| {
            command.arg("--port=0");
            // With many starting at once, one may quit before it listens.
            for _ in 0..3 {
                let mut process = Process::start(command)?;
                if let Some(port) = process.number_after(words) {
                    return Some(Self { port, _process: process, _screen: None });
                }
            }
            panic!("the driver of {engine:?} quits without saying its port")
        };
        match engine {
            Engine::Chromium => saying_its_port(&mut Command::new("chromedriver"), "successfully on port "),
            Engine::Firefox => saying_its_port(
                Command::new("geckodriver")
                    .args(["--websocket-port=0", "--profile-root"])
                    .arg(folder)
                    .env("HOME", folder),
                "Listening on 127.0.0.1:",
            ),
            Engine::WebKit => Self::webkit(folder),
        }
    }

    /// It has no headless mode, and cannot choose its own port.
    fn webkit(folder: &Path) -> Option<Self> {
        let mut screen = Process::start(Command::new("Xvfb").args(["-displayfd", "1", "-screen", "0", "1440x900x24"]))?;
        let display = format!(":{}", screen.number_after("").expect("Xvfb says where it is"));
        let port = TcpListener::bind("127.0.0.1:0").and_then(|free| free.local_addr()).expect("a free port").port();
        let mut command = Command::new("WebKitWebDriver");
        command.arg(format!("--port={port}")).env("DISPLAY", display).env("HOME", folder).env("no_proxy", "*");
        // With no GPU, compositing would take a whole core.
        command.env("WEBKIT_DISABLE_COMPOSITING_MODE", "1").env("GDK_BACKEND", "x11");
        let process = Process::start(&mut command)?;
        wait_for("WebKit's driver", || std::net::TcpStream::connect(("127.0.0.1", port)).ok());
        Some(Self { port, _process: process, _screen: Some(screen) })
    }
}
