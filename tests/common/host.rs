//! A static host on loopback. It has a folder under "/games/", as GitHub Pages has a project under its name.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

pub struct Host {
    address: SocketAddr,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    folder: PathBuf,
    asked: Mutex<Vec<String>>,
    down: AtomicBool,
}

impl Host {
    pub fn of(folder: &Path) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").expect("a free port");
        let shared = Arc::new(Shared { folder: folder.to_owned(), ..Shared::default() });
        let host = Self { address: listener.local_addr().expect("its address"), shared: shared.clone() };
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = shared.clone();
                // A browser opens spare connections, and may never use them.
                std::thread::spawn(move || shared.answer(stream));
            }
        });
        host
    }

    pub fn url(&self, file: &str) -> String {
        format!("http://{}/games/{file}", self.address)
    }

    /// The path of each request so far.
    pub fn asked(&self) -> Vec<String> {
        self.shared.asked.lock().unwrap().clone()
    }

    /// While it is down, it hangs up on every request.
    pub fn set_down(&self, down: bool) {
        self.shared.down.store(down, SeqCst);
    }
}

impl Shared {
    fn answer(&self, mut stream: TcpStream) -> Option<()> {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let path = head.first().filter(|_| !self.down.load(SeqCst))?.split([' ', '?']).nth(1)?;
        self.asked.lock().unwrap().push(path.to_owned());
        let name = path.strip_prefix("/games/").map(|name| if name.is_empty() { "index.html" } else { name })?;
        let kind = match name.rsplit('.').next()? {
            "js" => "text/javascript",
            "json" => "application/json",
            "png" => "image/png",
            _ => "text/html",
        };
        let body = std::fs::read(self.folder.join(name)).ok()?;
        // As on GitHub Pages. A new release has to get past it.
        let cached = "Cache-Control: max-age=600";
        let length = body.len();
        write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n{cached}\r\n\r\n")
            .ok()?;
        stream.write_all(&body).ok()
    }
}
