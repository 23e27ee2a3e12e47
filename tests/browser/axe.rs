//! What axe-core makes of a page.

use std::path::Path;

use crate::common::{Browser, skip};

const FAULTS: &str = "
    const found = await axe.run({ resultTypes: ['violations'] });
    const serious = found.violations.filter((fault) => ['serious', 'critical'].includes(fault.impact));
    const sideways = [document.documentElement, document.getElementById('panel')].filter((box) => box.scrollWidth > box.clientWidth);
    return [
        ...serious.flatMap((fault) => fault.nodes.map((node) => `${fault.id} at ${node.target}: ${node.failureSummary}`)),
        ...sideways.map((box) => `${box.tagName} scrolls sideways`),
    ];";

pub struct Axe(String);

impl Axe {
    /// `None`, having said that the test is skipped, if it is not installed.
    pub fn installed() -> Option<Self> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("node_modules/axe-core/axe.min.js");
        std::fs::read_to_string(script).ok().map(Self).or_else(|| skip("axe-core is not installed: run npm ci"))
    }

    /// Whatever is serious or worse, and whatever scrolls sideways.
    pub fn faults(&self, browser: &Browser) -> Vec<String> {
        if browser.run("return 'axe' in window", &[]) == false {
            browser.run(&self.0, &[]);
        }
        // Colors are judged once they have stopped fading in.
        browser.wait_until("!document.getAnimations().some((running) => running instanceof CSSTransition)");
        serde_json::from_value(browser.run(&format!("return (async () => {{ {FAULTS} }})()"), &[])).expect("sentences")
    }
}
