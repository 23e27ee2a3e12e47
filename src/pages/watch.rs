//! The players' page. It is given a `PlayersView` and nothing else, so it cannot reach a secret.

use maud::{Markup, html};

use super::{fields, layout, picture, roster};
use crate::rules::{Armor, Named, Outcome};
use crate::table::{PlayersView, Seen};

pub fn watch(token: &str, view: &PlayersView) -> Markup {
    layout::document(
        &view.title,
        "watch",
        None,
        html! {
            header.masthead data-watch={ "/watch/" (token) } {
                (layout::buoy())
                h1 { (view.title) }
                span.tag.warn.reconnecting { "reconnecting" }
                span.round { @if view.round > 0 { "Round " (view.round) } }
            }
            main {
                (picture::picture(view, picture::FOR_PLAYERS, &picture::Marks::default()))
                section.roster.crowded[view.creatures.len() > roster::A_FEW] aria-label="Creatures" aria-live="polite" {
                    @for (place, seen) in view.creatures.iter().enumerate() { (card(seen, place)) }
                }
            }
        },
    )
}

fn card(seen: &Seen, place: usize) -> Markup {
    let down = matches!(seen.outcome, Outcome::Unconscious | Outcome::Dead);
    html! {
        article.creature.dead[seen.outcome == Outcome::Dead].dying[down] {
            header {
                (roster::disc(&seen.name, place))
                h2 { (seen.name) }
                span.tag.warn[down || seen.condition == "bloodied"] { (seen.condition) }
                p { (picture::whereabouts(seen)) }
            }
            @if let Some([hp, most]) = seen.hit_points { (roster::meter("hp", "HP", hp, most, &format!("{hp}/{most}"))) }
            @if let Some([left, full]) = seen.breath { (roster::meter("breath", "Breath", left, full, &format!("{left}/{full}"))) }
            ul.chips {
                @if let Some(saves) = seen.death_saves { (roster::death_saves(saves.successes, saves.failures)) }
                @if seen.armor != Armor::None { li { (seen.armor.name()) " armor" } }
                @if seen.exhaustion > 0 { li.warn { "exhaustion " (seen.exhaustion) } }
                @if seen.roped { li.good { "on a rope" } }
                @if seen.flotsam { li.good { "on flotsam" } }
            }
            p.latest { @for deed in seen.roll.iter().chain(&seen.latest) { (fields::spoken(deed)) ". " } }
        }
    }
}
