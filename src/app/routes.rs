//! Which function answers which address. `docs/api.md` describes them.

use super::http::{Answer, Handled, Problem, Request, Response};
use super::job::Job;
use super::shelf::Shelf;
use super::visit::Visit;
use super::{archive, party, prep, scenes, views};
use crate::files::limit;
use crate::odds::Effort;
use crate::pages;

pub enum Reply {
    Done(Answer),
    /// To be run off the request path.
    Work(Box<Job>),
}

/// The most bytes that a body sent to this path may have.
pub fn body_limit(path: &str) -> usize {
    match path {
        "/api/import" => archive::MOST_BYTES,
        _ if path.ends_with("/party/read") => limit::IMPORT_BYTES,
        _ => limit::SCENE_BYTES,
    }
}

/// Whether this is all that a players' link needs. Everything else is the Dungeon Master's.
pub fn is_for_players(method: &str, path: &str) -> bool {
    method == "GET" && matches!(segments(path)[..], ["watch", ..] | ["api", "watch", _] | ["assets", _])
}

fn segments(path: &str) -> Vec<&str> {
    path.split('/').filter(|segment| !segment.is_empty()).collect()
}

pub fn handle(request: &Request, shelf: &dyn Shelf) -> Reply {
    let mut visit = Visit::new(request, shelf, None);
    match route(&mut visit) {
        Err(Problem::NeedsSolver) => {
            Reply::Work(Box::new(Job { request: request.clone(), records: visit.into_read() }))
        }
        handled => Reply::Done(answer(visit, handled)),
    }
}

pub(super) fn work(request: &Request, shelf: &dyn Shelf, effort: Effort) -> Answer {
    let mut visit = Visit::new(request, shelf, Some(effort));
    let handled = route(&mut visit);
    answer(visit, handled)
}

/// An error changes nothing.
fn answer(visit: Visit, handled: Handled) -> Answer {
    let (request, path) = (visit.request, visit.request.path());
    let response = match handled {
        Ok(response) => return Answer { response, writes: visit.into_writes() },
        Err(Problem::Status(status, message)) if request.method == "GET" && !path.starts_with("/api/") => {
            Response::html(pages::trouble(&message, is_for_players("GET", path))).with_status(status)
        }
        Err(problem) => problem.into_response(),
    };
    Answer { response, writes: Vec::new() }
}

fn route(visit: &mut Visit) -> Handled {
    let request = visit.request;
    let most = body_limit(request.path());
    if request.body.len() > most {
        return Err(Problem::Status(413, format!("That is over {} MB, which is the limit.", most >> 20)));
    }
    let (method, path) = (request.method.as_str(), segments(request.path()));
    match (method, &path[..]) {
        ("GET", []) => views::home(visit),
        ("GET", ["assets", name]) => views::asset(name),
        ("GET", ["rules"]) => views::house_rules(visit),
        ("GET", ["watch", token]) => views::watch(visit, token),
        ("GET", ["scenes", id]) => views::table(visit, id),
        ("GET", ["scenes", id, "advice"]) => prep::advice_panel(visit, id),
        ("GET", ["scenes", id, part @ ..]) => views::part(visit, id, part),
        (_, ["party", rest @ ..]) => party::page(visit, method, rest),
        (_, ["prep", rest @ ..]) => prep::page(visit, method, rest),

        ("GET", ["api", "scenes"]) => scenes::list(visit),
        ("POST", ["api", "scenes"]) => scenes::create(visit),
        ("POST", ["api", "start"]) => scenes::start(visit),
        ("GET", ["api", "scenes", id]) => scenes::show(visit, id),
        ("DELETE", ["api", "scenes", id]) => scenes::delete(visit, id),
        ("POST", ["api", "scenes", id, "commands"]) => scenes::command(visit, id),
        ("GET", ["api", "scenes", id, "log"]) => scenes::log(visit, id),
        ("GET", ["api", "scenes", id, "recap"]) => scenes::recap(visit, id),
        ("GET", ["api", "scenes", id, "advice"]) => prep::advice(visit, id),
        ("GET", ["api", "scenes", id, "export"]) => archive::export_scene(visit, id),
        ("GET", ["api", "watch", token]) => Ok(Response::json(&views::watched(visit, token)?)),
        ("GET", ["api", "export"]) => archive::export_all(visit),
        ("POST", ["api", "import"]) => archive::import(visit),
        ("GET" | "POST", ["api", "rules"]) => scenes::house_rules(visit, method == "POST"),
        (_, ["api", "party", rest @ ..]) => party::api(visit, method, rest),
        ("POST", ["api", "prep", part]) => prep::api(visit, part),
        _ => Err(nowhere()),
    }
}

pub(super) fn nowhere() -> Problem {
    Problem::Status(404, "There is nothing at this address.".into())
}
