//! The prep page: will this kill them, which cold rule is wanted, and what would save them.

mod cold;
mod controls;
mod forecast;
mod help;

use maud::{Markup, html};

pub use cold::cold;
pub use forecast::forecast;
pub use help::help;

use super::{chart, layout};
use crate::rules::Scene;

/// `own` says that the creatures are the saved party, and not an example's.
pub fn page(scene: &Scene, own: bool) -> Markup {
    layout::ashore(
        "Prep",
        "prep",
        "/prep",
        html! {
            (chart::patterns())
            div.asking { h1 { "Will this kill them?" } (controls::form(scene, own)) }
            // Each is asked for by itself, the quickest first.
            div.answers { div #forecast {} div #cold {} div #help {} }
        },
    )
}

pub fn nobody(say_so: bool) -> Markup {
    html! { @if say_so { section.card.verdict { h2 { "Nobody is in the water." } p.note { "Tick someone under Who goes in." } } } }
}
