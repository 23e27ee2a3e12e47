//! Sockets, live updates and access. What each address means is `app`'s business.

mod access;
mod address;
mod jobs;
mod stopping;
mod watch;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use axum::body::Body;
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::serve::ListenerExt;
use futures_util::StreamExt;

use crate::app::{self, Answer, Host, Network, Reply, Request, Response, Storage};
use crate::store::Store;
use access::Access;

/// Nothing on a page may come from anywhere else, and no text on it can become a script.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Server {
    store: Mutex<Store>,
    access: Access,
    pub host: Host,
    watchers: watch::Watchers,
    lanes: jobs::Lanes,
}

pub fn listen(port: u16, share: bool) -> std::io::Result<TcpListener> {
    TcpListener::bind((if share { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, port))
}

/// Where other devices may reach the table, the likeliest first. With no network, that is loopback.
fn networks(port: u16) -> Vec<Network> {
    let network = |name, address: Ipv4Addr| Network { name, base: format!("http://{address}:{port}") };
    let found: Vec<_> = address::adapters().into_iter().map(|adapter| network(adapter.name, adapter.address)).collect();
    if found.is_empty() { vec![network("no network".into(), Ipv4Addr::LOCALHOST)] } else { found }
}

fn entropy() -> Result<[u8; 32], getrandom::Error> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map(|()| bytes)
}

impl Server {
    /// `memory` is the most bytes that one solve may take.
    pub fn new(store: Store, port: u16, share: bool, memory: usize) -> Result<Self, getrandom::Error> {
        let token = share
            .then(entropy)
            .transpose()?
            .map(|bytes| bytes[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>());
        let host = Host {
            base: format!("http://127.0.0.1:{port}"),
            query: token.as_ref().map(|token| format!("?token={token}")).unwrap_or_default(),
            shared: if share { networks(port) } else { Vec::new() },
        };
        Ok(Self {
            store: Mutex::new(store),
            access: Access::new(port, token),
            host,
            watchers: watch::Watchers::default(),
            lanes: jobs::Lanes::new(memory),
        })
    }

    /// Serves until the process is told to stop.
    pub fn serve(self, listener: TcpListener) -> std::io::Result<()> {
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().max_blocking_threads(8).enable_all().build()?;
        let server = Arc::new(self);
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            let router = axum::Router::new().fallback(answer).with_state(server.clone());
            tokio::select! {
                biased;
                stopped = stopping::asked() => stopped,
                served = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>()) => served,
            }
        });
        // Every acknowledged command is already on disk, and a solve is not worth waiting for.
        runtime.shutdown_background();
        let closed = server.store.lock().unwrap_or_else(PoisonError::into_inner).close();
        served.and(closed.map_err(std::io::Error::other))
    }

    fn request(&self, method: &str, target: &str, body: Vec<u8>) -> Result<Request, Response> {
        let entropy =
            entropy().map_err(|error| Response::error(500, &format!("Cannot get random numbers: {error}.")))?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
        Ok(Request {
            method: method.to_owned(),
            target: target.to_owned(),
            body,
            host: self.host.clone(),
            now,
            entropy,
        })
    }

    /// Has `decide` answer from the store, and makes its writes before the answer is given.
    async fn transact(
        self: &Arc<Self>,
        writing: bool,
        decide: impl FnOnce(&dyn Storage) -> Reply + Send + 'static,
    ) -> Result<Response, Box<app::Job>> {
        let server = self.clone();
        let work = move || {
            let mut store = server.store.lock().unwrap_or_else(PoisonError::into_inner);
            let done = store.transact(writing, |storage| match decide(storage) {
                Reply::Done(Answer { response, writes }) => ((Ok(response), !writes.is_empty()), writes),
                Reply::Work(job) => ((Err(job), false), Vec::new()),
            });
            // Here and not in the handler, which is dropped if the sender hangs up.
            if let Ok((_, true)) = done {
                server.watchers.nudge();
            }
            done.map(|(reply, _)| reply)
        };
        match tokio::task::spawn_blocking(work).await {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => Ok(Response::error(
                500,
                &format!("That could not be saved, so it was not done: {}.", error.to_string().trim_end_matches('.')),
            )),
            Err(_) => Ok(Response::error(500, "Something went wrong in overboard. Nothing was changed.")),
        }
    }

    async fn ask(self: &Arc<Self>, request: Request) -> Result<Response, Box<app::Job>> {
        self.transact(request.method != "GET", move |storage| app::handle(&request, storage)).await
    }
}

async fn answer(
    State(server): State<Arc<Server>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: axum::extract::Request,
) -> axum::response::Response {
    let mut response = respond(&server, peer.ip(), request).await.unwrap_or_else(plain);
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn respond(
    server: &Arc<Server>,
    peer: IpAddr,
    request: axum::extract::Request,
) -> Result<axum::response::Response, Response> {
    let (head, body) = request.into_parts();
    let (method, path) = (if head.method == "HEAD" { "GET" } else { head.method.as_str() }, head.uri.path());
    let cookie = server.access.admit(method, &head)?;
    if let ("GET", ["", "watch", token, "events"]) = (method, &path.split('/').collect::<Vec<_>>()[..]) {
        let browser = (head.uri.query() == Some("tab")).then_some(peer);
        return watch::events(server.clone(), format!("/watch/{token}"), browser).await;
    }
    let body = read_body(body, app::body_limit(path)).await?;
    let request = server.request(method, head.uri.path_and_query().map_or(path, |target| target.as_str()), body)?;
    let mut response = match server.ask(request).await {
        Ok(response) => plain(response),
        Err(job) if head.headers.get(header::ACCEPT).is_some_and(|accept| accept == jobs::PROGRESS) => {
            jobs::stream(server.clone(), job)
        }
        Err(job) => plain(jobs::run(server.clone(), job, Arc::default()).await),
    };
    response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
    Ok(response)
}

async fn read_body(body: Body, most: usize) -> Result<Vec<u8>, Response> {
    let (mut chunks, mut bytes, mut length) = (body.into_data_stream(), Vec::new(), 0);
    // A little past the limit is read and thrown away: hanging up on a sender in mid-send would lose it our answer.
    while let Some(chunk) = chunks.next().await.filter(|_| length <= most + (64 << 20)) {
        let chunk = chunk.map_err(|_| Response::error(400, "The body was cut short."))?;
        length += chunk.len();
        if length <= most {
            bytes.extend_from_slice(&chunk);
        }
    }
    if length <= most {
        Ok(bytes)
    } else {
        Err(Response::error(413, &format!("That is over {} MB, which is the limit.", most >> 20)))
    }
}

fn plain(response: Response) -> axum::response::Response {
    let status = StatusCode::from_u16(response.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    axum::response::IntoResponse::into_response((
        status,
        [(header::CONTENT_TYPE, response.content_type)],
        response.body,
    ))
}
