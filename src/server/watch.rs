//! The players' view, as server-sent events.

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use tokio::sync::watch;

use super::Server;
use crate::app::Response;

/// A browser opens six connections to a host at most, and the table needs some for its commands and its odds.
const MOST_STREAMS: usize = 2;
/// How soon a tab that gets no stream asks again.
const POLL_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Watchers {
    written: watch::Sender<()>,
    /// Each watched page, drawn once however many phones show it.
    pages: Mutex<HashMap<String, watch::Sender<Response>>>,
    /// Each stream to a browser's tab holds a clone of its device's.
    streams: Mutex<HashMap<IpAddr, Arc<()>>>,
}

impl Watchers {
    /// Something has been written.
    pub fn nudge(&self) {
        self.written.send_replace(());
    }

    /// One of a device's streams, which is free again once this is dropped.
    fn claim(&self, device: IpAddr) -> Option<Arc<()>> {
        let mut streams = self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        streams.retain(|_, claims| Arc::strong_count(claims) > 1);
        let claims = streams.entry(device).or_default();
        (Arc::strong_count(claims) <= MOST_STREAMS).then(|| claims.clone())
    }
}

async fn draw(server: &Arc<Server>, page: &str) -> Result<Response, Response> {
    server
        .ask(server.request("GET", page, Vec::new())?)
        .await
        .map_err(|_| Response::error(500, "The page cannot be drawn."))
}

fn event(page: &Response, retry: Duration) -> Result<Event, Infallible> {
    // A carriage return would end the event's line.
    Ok(Event::default().retry(retry).data(page.body.replace('\r', "")))
}

/// Sends the page at once, and again whenever it differs. A change that players cannot see sends nothing.
///
/// A tab of a `browser` that has its share of streams gets the page once, and comes back for it.
pub async fn events(
    server: Arc<Server>,
    page: String,
    browser: Option<IpAddr>,
) -> Result<axum::response::Response, Response> {
    let written = server.watchers.written.subscribe();
    let first = draw(&server, &page).await?;
    if first.status != 200 {
        return Err(first);
    }
    let claim = browser.map(|device| server.watchers.claim(device));
    if claim == Some(None) {
        let once = event(&first, POLL_EVERY).map(|event| event.event("once"));
        return Ok(Sse::new(stream::iter([once])).into_response());
    }
    let mut drawn = {
        let mut pages = server.watchers.pages.lock().unwrap_or_else(PoisonError::into_inner);
        let sender = pages.entry(page.clone()).or_insert_with(|| {
            let sender = watch::Sender::new(first);
            tokio::spawn(redraw(server.clone(), page, written, sender.clone()));
            sender
        });
        sender.subscribe()
    };
    drawn.mark_changed();
    let events = stream::unfold((drawn, claim), |(mut drawn, claim)| async {
        drawn.changed().await.ok()?;
        let event = event(&drawn.borrow_and_update(), Duration::from_secs(1));
        Some((event, (drawn, claim)))
    });
    Ok(Sse::new(events).keep_alive(KeepAlive::default()).into_response())
}

async fn redraw(server: Arc<Server>, page: String, mut written: watch::Receiver<()>, drawn: watch::Sender<Response>) {
    while written.changed().await.is_ok() {
        {
            let mut pages = server.watchers.pages.lock().unwrap_or_else(PoisonError::into_inner);
            if drawn.is_closed() {
                pages.remove(&page);
                return;
            }
        }
        if let Ok(now) = draw(&server, &page).await {
            drawn.send_if_modified(|before| std::mem::replace(before, now).body != before.body);
        }
    }
}
