//! Routes: a request in, a response and the writes to make out.
//!
//! There is no socket, database, clock or generator here, so the server and the one-file page run the same code.

mod archive;
mod http;
mod job;
mod party;
mod prep;
mod routes;
mod scenes;
mod shelf;
mod views;
mod visit;

pub use http::{Answer, Host, Request, Response};
pub use job::Job;
pub use routes::{Reply, body_limit, handle, is_for_players};
#[cfg(feature = "offline")]
pub use shelf::FORMAT;
pub use shelf::{Shelf, Write};
