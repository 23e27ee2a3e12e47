//! Solves run beside the table, and can be called off or die without harming it.

use serde_json::json;

use super::{BOARDERS, on_the_page, post_file, revision, sit_down};
use crate::common::Browser;

/// Minutes of solving, though no one creature takes much.
fn a_long_solve() -> String {
    let swimmer = |hp| format!("[[creature]]\nname = 'N{hp}'\nhp = {hp}\narmor = 'medium'\nplan = 'best'\n");
    format!("duration = '1 h'\n[water]\ndepth = 300\ntemperature = 50\n{}", (60..90).map(swimmer).collect::<String>())
}

#[track_caller]
fn the_solver_works(browser: &Browser) {
    assert_eq!(post_file(browser, "/api/prep/odds", BOARDERS)["creatures"][0]["name"], "Brann");
}

#[test]
fn a_long_solve_shows_progress_leaves_the_prompt_free_and_is_called_off() {
    on_the_page(|browser, _| {
        sit_down(browser, BOARDERS);
        browser.solved();
        browser.run(
            "const { terminate } = Worker.prototype;
            Worker.prototype.terminate = function () { window.ended = true; terminate.call(this); };
            window.stale = new AbortController();
            const sending = { signal: stale.signal, onProgress: (share) => (window.share = share) };
            send('POST', '/api/prep/odds', new Blob([arguments[0]]), sending).then((reply) => (window.reply = reply))",
            &[a_long_solve().into()],
        );
        browser.wait_until("window.share > 0");
        // Following the best plan is a solve too, and does not wait for the other.
        browser.keys("set Wren plan best\nskip\nskip\n");
        assert_eq!(revision(browser), 3);
        assert_eq!(browser.run("return [window.share < 1, 'reply' in window]", &[]), json!([true, false]));

        browser.run("window.ended = false; stale.abort()", &[]);
        browser.wait_until("window.ended && window.reply?.status === 0");
        the_solver_works(browser);
    });
}

#[test]
fn a_worker_that_dies_is_replaced() {
    on_the_page(|browser, _| {
        // The first makes the program abort, as running out of memory does. The second fails outside it.
        for sabotage in ["post.call(this, { ...message, job: '' })", "this.dispatchEvent(new ErrorEvent('error'))"] {
            let script = format!(
                "const post = Worker.prototype.postMessage;
                Worker.prototype.postMessage = function (message) {{ Worker.prototype.postMessage = post; {sabotage}; }};
                return send('POST', '/api/prep/odds', new Blob([arguments[0]]))"
            );
            let reply = browser.run(&script, &[BOARDERS.into()]);
            assert_eq!(reply["status"], 500, "{reply}");
            assert!(reply["text"].to_string().contains("ran out of memory"), "{reply}");
            the_solver_works(browser);
        }
        assert!(!browser.script_errors().is_empty(), "the console has the cause");
    });
}

#[test]
fn a_panic_at_the_table_changes_nothing_and_play_goes_on() {
    on_the_page(|browser, _| {
        sit_down(browser, BOARDERS);
        browser.solved();
        browser.run("crypto.getRandomValues = () => (delete crypto.getRandomValues, [])", &[]);
        browser.keys("\n");
        assert!(browser.text("#notice").contains("Nothing was changed"));
        browser.keys("\n");
        assert_eq!(revision(browser), 1);
        assert!(browser.script_errors().concat().contains("panicked"));
    });
}
