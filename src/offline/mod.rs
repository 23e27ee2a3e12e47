//! The entry points of the one-file page. `web/offline/bindings.js` is their other side.
//!
//! Each pops its arguments off the `stack` and pushes its answer. So few functions do not repay wasm-bindgen, whose
//! program takes longer to install than the page takes to build.

mod stack;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use serde::Serialize;

use crate::app::{self, Answer, Host, Job, Reply, Request, Storage};
use crate::odds::Effort;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Pops a key, and pushes its record if there is one.
    safe fn find_record() -> bool;
    /// Pops a prefix, and pushes the keys that start so, in order, as JSON.
    safe fn list_keys();
    safe fn report_progress(share: f64);
    /// Pops the message.
    safe fn report_panic();
}

struct BrowserStorage;

impl Storage for BrowserStorage {
    fn get(&self, key: &str) -> Result<Option<String>, String> {
        stack::push(key);
        Ok(find_record().then(stack::pop_text))
    }

    fn keys(&self, prefix: &str) -> Result<Vec<String>, String> {
        stack::push(prefix);
        list_keys();
        Ok(stack::pop_json())
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Handled {
    Done(Answer),
    /// The job stays text, as JavaScript would round the large numbers in it.
    Work {
        job: String,
        command: bool,
    },
}

/// Without this a panic says only "unreachable".
#[unsafe(no_mangle)]
extern "C" fn hook_panics() {
    std::panic::set_hook(Box::new(|panic| {
        stack::push(&panic.to_string());
        report_panic();
    }));
}

#[unsafe(no_mangle)]
extern "C" fn record_format() -> u32 {
    app::FORMAT
}

#[unsafe(no_mangle)]
extern "C" fn body_limit() -> usize {
    app::body_limit(&stack::pop_text())
}

#[unsafe(no_mangle)]
extern "C" fn is_for_players() -> bool {
    app::is_for_players("GET", &stack::pop_text())
}

#[unsafe(no_mangle)]
extern "C" fn handle_request() {
    let (method, target, now, entropy) = stack::pop_json();
    let request = Request { method, target, body: stack::pop(), host: Host::default(), now, entropy };
    stack::push_json(&match app::handle(&request, &BrowserStorage) {
        Reply::Done(answer) => Handled::Done(answer),
        Reply::Work(job) => Handled::Work { job: serde_json::json!(job).to_string(), command: job.is_command() },
    });
}

/// For a worker, which hears each new hundredth of the progress. A job is called off by ending its worker.
#[unsafe(no_mangle)]
extern "C" fn run_job() {
    let reported = AtomicU32::new(0);
    let progress = |share: f64| {
        let percent = (share * 100.0) as u32;
        if reported.swap(percent, Relaxed) != percent {
            report_progress(share);
        }
        true
    };
    stack::push_json(&stack::pop_json::<Job>().run(Effort { progress: &progress, ..Effort::default() }));
}

#[unsafe(no_mangle)]
extern "C" fn conclude_job() {
    let job: Job = stack::pop_json();
    stack::push_json(&job.conclude(stack::pop_json(), &BrowserStorage));
}
