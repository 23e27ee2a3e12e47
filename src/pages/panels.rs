//! The smaller panels that open over the table.

use maud::{Markup, html};

use super::fields::{choose, number, text, toggle, typed};
use super::layout::panel;
use super::overboard;
use crate::files::spelling::{names, written_degrees};
use crate::rules::{Creature, Named, Scene, Ship, Span};
use crate::table::{Deed, Game, PRESETS, Reveal, Revealing, Verb, recap, words};

pub fn add(party: &[Creature], ship: Ship) -> Markup {
    panel(
        "Who goes over?",
        html! {
            form data-do=(Verb::Add.form()) { (overboard::who("", party)) (overboard::entries("", ship)) }
        },
    )
}

pub fn water(scene: &Scene) -> Markup {
    let sea = &scene.sea;
    let degrees = |degrees| typed(&written_degrees(degrees));
    panel(
        "The water",
        html! {
            div.choices {
                @for preset in &PRESETS {
                    button.choice data-do=(Deed::Preset { preset }) {
                        b { (preset.title) } " " small { (recap::water(&preset.sea)) }
                    }
                }
            }
            form data-do=(Verb::Scene.form()) data-changed {
                div.fields {
                    (text("Surface, °F", "set.water.temperature", &degrees(sea.temperature), "70"))
                    (text("Bottom, ft", "set.water.depth", &sea.bottom.map(|feet| feet.to_string()).unwrap_or_default(), "no bottom"))
                    (text("Bottom, °F", "set.water.bottom_temperature", &sea.bottom_temperature.map(degrees).unwrap_or_default(), "the same"))
                }
                div.fields {
                    (choose("Ship", "set.ship", sea.ship.name(), &names::<Ship>()))
                    (number("Drift, ft a round", "set.drift", &sea.drift.to_string(), "0"))
                }
                div.fields {
                    (text("Title", "set.title", scene.title.as_deref().unwrap_or_default(), ""))
                    (text("Odds look as far as", "set.duration", &Span(scene.duration).to_string(), "10 min"))
                }
                p.note { "Other units work too: 10 C, 18 m." }
                div.actions { button.primary { "Save" } }
            }
        },
    )
}

pub fn keys() -> Markup {
    let lines: Vec<&str> = words::HELP.lines().collect();
    panel(
        "Keys",
        html! {
            p {
                "Start typing anywhere, and it goes to the prompt. " kbd { "Enter" } " sends it, " kbd { "Ctrl+Z" } " undoes, "
                kbd { "Ctrl+Y" } " redoes, and " kbd { "Esc" } " closes a panel."
            }
            div.words {
                @for group in lines.chunk_by(|_, next| next.starts_with(' ')) {
                    @let rows: Vec<_> = group[1..].iter().filter_map(|line| line.trim().split_once("  ")).collect();
                    // The last group only names the words that are for the terminal.
                    @if !rows.is_empty() {
                        section {
                            h3 { (group[0]) }
                            dl { @for (words, meaning) in rows { dt { (words) } dd { (meaning.trim()) } } }
                        }
                    }
                }
            }
        },
    )
}

pub fn share(game: &Game, watch: &str, phones: &Markup) -> Markup {
    let Reveal { hit_points, death_saves, rolls } = game.play.tracker.reveal;
    let frozen = game.frozen.is_some();
    panel(
        "The players’ view",
        html! {
            p { "It shows the picture, and each character’s depth, breath and condition. Hidden creatures are never sent to it." }
            div.actions {
                button.primary data-window={ "/watch/" (watch) } { "Open a window for the TV" }
                button data-do=(Deed::Freeze { on: !frozen }) { @if frozen { "Unfreeze it" } @else { "Freeze it while I mend something" } }
            }
            h3 { "Reveal" }
            div.pills {
                (toggle("Hit points", hit_points, Deed::Reveal(Revealing { hit_points: Some(!hit_points), death_saves: None, rolls: None })))
                (toggle("Death saves", death_saves, Deed::Reveal(Revealing { hit_points: None, death_saves: Some(!death_saves), rolls: None })))
                (toggle("Rolls and DCs", rolls, Deed::Reveal(Revealing { hit_points: None, death_saves: None, rolls: Some(!rolls) })))
            }
            (phones)
        },
    )
}
