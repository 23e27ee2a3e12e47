//! The first page.

use maud::{Markup, html};
use serde_json::json;

use super::fields::pill;
use super::{layout, overboard, picture};
use crate::files::examples::EXAMPLES;
use crate::files::scene;
use crate::rules::{Creature, Ship};
use crate::table::{PRESETS, Play};

pub struct Past<'a> {
    pub id: &'a str,
    pub play: &'a Play,
    /// Seconds since it was last played.
    pub ago: u64,
}

fn ago(seconds: u64) -> String {
    match seconds {
        0..120 => "just now".into(),
        120..7200 => format!("{} minutes ago", seconds / 60),
        7200..172_800 => format!("{} hours ago", seconds / 3600),
        _ => format!("{} days ago", seconds / 86_400),
    }
}

/// `damaged` has the ids of the scenes that cannot be read.
pub fn home(party: &[Creature], past: &[Past], damaged: &[String]) -> Markup {
    layout::ashore(
        "Scenes",
        "home",
        "/",
        html! {
            section.hero {
                div.pitch {
                    h1 { "Someone’s in the water." }
                    p { "Armor, breath, cold and the long way down: one roll at a time, with the exact odds." }
                    (picture::frontispiece())
                }
                form.card.quick data-post="/api/start" aria-label="Start a scene" {
                    h2 { "Who went over?" }
                    (overboard::who("add.", party))
                    (waters())
                    (overboard::entries("add.", Ship::Moving))
                }
            }
            @if !past.is_empty() || !damaged.is_empty() {
                section {
                    h2 { "Your scenes" }
                    ul.past { @for scene in past { (past_scene(scene)) } @for id in damaged { (damaged_scene(id)) } }
                }
            }
            section {
                h2 { "Or start from" }
                div.examples {
                    @for example in &EXAMPLES {
                        @let title = scene::read(example.name, example.text.as_bytes(), &scene::no_files).ok().and_then(|scene| scene.title);
                        button.example data-post="/api/start" data-body=(json!({ "example": example.name })) {
                            strong { (title.unwrap_or_default()) } span { (example.about) }
                        }
                    }
                    button.example data-post="/api/start" data-body=(json!({ "preset": "open-sea" })) {
                        strong { "An empty sea" } span { "A ship under way, and nobody in the water yet." }
                    }
                }
            }
            footer.files {
                label.button { "Open a scene file" input.unseen type="file" accept=".toml" data-upload="/api/scenes"; }
                label.button { "Import a backup" input.unseen type="file" accept=".json" data-upload="/api/import"; }
                button data-download="/api/export" data-name="overboard.json" { "Export everything" }
            }
        },
    )
}

fn waters() -> Markup {
    html! {
        fieldset.pills {
            legend { "Water" }
            @for preset in &PRESETS {
                (pill("radio", "preset", preset.name, preset.name == "open-sea", html! { (preset.title) }))
            }
        }
    }
}

fn past_scene(scene: &Past) -> Markup {
    let (play, names) = (scene.play, scene.play.swimmers.iter().take(6).map(|swimmer| swimmer.name()));
    let more = if play.swimmers.len() > 6 { ", …" } else { "" };
    html! {
        li {
            a href={ "/scenes/" (scene.id) } {
                strong { (play.title()) }
                span { (names.collect::<Vec<_>>().join(", ")) (more) }
                small { "Round " (play.tracker.round) " · " (ago(scene.ago)) }
            }
            button.quiet data-download={ "/api/scenes/" (scene.id) "/export" } data-name="overboard-scene.json" { "Export" }
            button.quiet data-delete={ "/api/scenes/" (scene.id) } data-confirm={ "Delete “" (play.title()) "” for good?" } { "Delete" }
        }
    }
}

fn damaged_scene(id: &str) -> Markup {
    html! {
        li {
            a href={ "/scenes/" (id) } { strong { "A scene that cannot be read" } small { "“Export everything” keeps its records." } }
            button.quiet data-delete={ "/api/scenes/" (id) } data-confirm="Delete it for good?" { "Delete" }
        }
    }
}
