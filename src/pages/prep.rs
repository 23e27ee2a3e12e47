//! The prep page, and advice at the table.

use maud::{Markup, html};

use super::Sitting;

/// Where the odds go on the table. They are asked for after the page is shown, and again at each revision.
pub fn advice_slot(sitting: Sitting) -> Markup {
    html! { div #advice data-load=(sitting.url(&format!("/advice?revision={}", sitting.game.revision))) {} }
}
