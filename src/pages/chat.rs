//! The buttons that copy a message for an online game's chat.

use maud::{Markup, html};

use super::LiveScene;

fn buttons(live: LiveScene, quiet: bool) -> Markup {
    html! {
        @for (part, label) in [("prompt", "Copy the prompt"), ("round", "Copy the last round")] {
            button.chat.quiet[quiet] data-copy={ "/api/scenes/" (live.id) "/chat/" (part) } { (label) }
        }
    }
}

pub fn in_the_panel(live: LiveScene) -> Markup {
    html! {
        h3 { "In a chat" }
        div.actions { (buttons(live, false)) }
        p.note { "A short message, with only what they may see. Once you use one, both are under the prompt too." }
    }
}

/// The styles hide them until `web/copy.js` has seen one used.
pub fn under_the_prompt(live: LiveScene) -> Markup {
    buttons(live, true)
}
