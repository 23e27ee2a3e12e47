//! The page is one small file, and asks for nothing else.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use super::{BOARDERS, on_the_page, sit_down};
use crate::common::{Browser, Target};

fn file(page: &Target) -> Vec<u8> {
    let Target::Page(address) = page else { unreachable!() };
    std::fs::read(address.strip_prefix("file://").expect("a file's address")).expect("the page is built")
}

/// A static host that answers every request with `body`. Gives its address, and the first line of each request.
fn host(body: Vec<u8>) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (heard, requests)) = (format!("http://{}", listener.local_addr().unwrap()), channel());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let (body, heard) = (body.clone(), heard.clone());
            // A browser opens spare connections, and may never use them.
            std::thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                heard.send(head.into_iter().next()?).ok()?;
                let length = body.len();
                write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Length: {length}\r\n\r\n")
                    .ok()?;
                stream.write_all(&body).ok()
            });
        }
    });
    (address, requests)
}

/// Every kind of page. An attempt that the page's policy stops is a script error, so it cannot go unseen either.
fn tour(browser: &Browser) {
    for place in ["Party", "Prep", "Rules", "Scenes"] {
        browser.press(place);
        browser.solved();
    }
    sit_down(browser, BOARDERS);
    browser.keys("\nskip 1 min\n");
    browser.solved();
    browser.press("Recap");
    browser.sees("main", "Brann");
    let fetched = browser.run("return performance.getEntriesByType('resource').map(({ name }) => name)", &[]);
    assert!(fetched.as_array().unwrap().iter().all(|name| name.as_str().unwrap().starts_with("blob:")), "{fetched}");
    assert_eq!(browser.script_errors(), [""; 0]);
}

#[test]
fn the_file_is_at_most_3_mb() {
    if let Some(page) = Target::page() {
        let bytes = file(&page).len();
        assert!(bytes <= 3_000_000, "it is {bytes} bytes");
    }
}

#[test]
fn from_a_file_it_makes_no_request_and_could_make_none() {
    on_the_page(|browser, _| {
        tour(browser);
        let (address, requests) = host(Vec::new());
        browser.run("return fetch(arguments[0], { mode: 'no-cors' }).catch(() => {})", &[address.into()]);
        assert_eq!(requests.try_recv().ok(), None);
        assert!(browser.script_errors().concat().contains("Content Security Policy"));
    });
}

#[test]
fn a_static_host_is_asked_for_the_file_alone() {
    on_the_page(|browser, page| {
        let (address, requests) = host(file(page));
        browser.go(&format!("{address}/games/overboard.html"));
        tour(browser);
        assert_eq!(requests.try_iter().collect::<Vec<_>>(), ["GET /games/overboard.html HTTP/1.1"]);
    });
}
