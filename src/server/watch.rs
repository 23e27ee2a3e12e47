//! The players' view, as server-sent events.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};

use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use tokio::sync::watch;

use super::Server;
use crate::app::Response;

#[derive(Default)]
pub struct Watchers {
    written: watch::Sender<()>,
    /// Each watched page, drawn once however many phones show it.
    pages: Mutex<HashMap<String, watch::Sender<Response>>>,
}

impl Watchers {
    /// Something has been written.
    pub fn nudge(&self) {
        self.written.send_replace(());
    }
}

async fn draw(server: &Arc<Server>, page: &str) -> Result<Response, Response> {
    server
        .ask(server.request("GET", page, Vec::new())?)
        .await
        .map_err(|_| Response::error(500, "The page cannot be drawn."))
}

/// Sends the page at once, and again whenever it differs. A change that players cannot see sends nothing.
pub async fn events(server: Arc<Server>, page: String) -> Result<axum::response::Response, Response> {
    let written = server.watchers.written.subscribe();
    let first = draw(&server, &page).await?;
    if first.status != 200 {
        return Err(first);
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
    let events = stream::unfold(drawn, |mut drawn| async {
        drawn.changed().await.ok()?;
        // A carriage return would end the event's line.
        let event = Event::default()
            .retry(std::time::Duration::from_secs(1))
            .data(drawn.borrow_and_update().body.replace('\r', ""));
        Some((Ok::<_, Infallible>(event), drawn))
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
