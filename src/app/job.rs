//! A request that needs the solver, packed to run on another thread or in a worker.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::http::{Answer, Problem, Request};
use super::routes;
use super::shelf::Shelf;
use crate::odds::Effort;

#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub(super) request: Request,
    /// Every record that the request had read when it asked for the solver.
    pub(super) records: BTreeMap<String, String>,
}

impl Job {
    /// Whether it carries out a command, which a table is waiting for.
    pub fn is_command(&self) -> bool {
        self.request.path().ends_with("/commands")
    }

    pub fn run(&self, effort: Effort) -> Answer {
        routes::work(&self.request, &self.records, effort)
    }

    /// The answer to give, now that the shelf may have changed under the job.
    pub fn conclude(&self, answer: Answer, shelf: &dyn Shelf) -> Answer {
        let unchanged =
            |(key, record): (&String, &String)| shelf.get(key).is_ok_and(|now| now.as_ref() == Some(record));
        if answer.writes.is_empty() || self.records.iter().all(unchanged) {
            answer
        } else {
            Answer { response: Problem::stale().into_response(), writes: Vec::new() }
        }
    }
}
