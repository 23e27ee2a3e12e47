//! A card for each creature, with its clocks.

use maud::{Markup, html};

use super::{LiveScene, fields, picture};
use crate::rules::{Armor, Entry, Life, Named};
use crate::table::{Clocks, Deed, Swimmer};

/// With more creatures than this, the cards shrink.
pub const A_FEW: usize = 4;

/// The same disc as its token in the picture.
pub fn disc(name: &str, place: usize) -> Markup {
    html! { span.disc style=(picture::tint(place)) aria-hidden="true" { (picture::initials(name)) } }
}

pub fn meter(class: &str, label: &str, now: u32, most: u32, shown: &str) -> Markup {
    let low = u64::from(now) * 4 <= u64::from(most);
    html! {
        div.meter.(class).low[low] {
            span { (label) }
            i { i style={ "width:" (u64::from(now) * 100 / u64::from(most.max(now).max(1))) "%" } {} }
            b { (shown) }
        }
    }
}

pub fn death_saves(successes: u8, failures: u8) -> Markup {
    html! { li.bad { "death saves ✓ " (successes) " ✗ " (failures) } }
}

pub fn roster(live: LiveScene) -> Markup {
    let play = &live.game.play;
    let (up, round) = (play.up(), play.round_in_play());
    html! {
        section.roster.crowded[play.swimmers.len() > A_FEW] aria-label="Creatures" {
            @for (place, swimmer) in play.swimmers.iter().enumerate() {
                @let may_go = up != Some(place) && (swimmer.busy() || swimmer.has_turn_in(round));
                (card(live, swimmer, place, up == Some(place), may_go))
            }
        }
    }
}

fn card(live: LiveScene, swimmer: &Swimmer, place: usize, up: bool, may_go: bool) -> Markup {
    let (clocks, state, id, name) = (live.game.play.clocks(swimmer), &swimmer.state, swimmer.id, swimmer.name());
    let temp = if clocks.temp_hp > 0 { format!("+{}", clocks.temp_hp) } else { String::new() };
    let alive = state.life != Life::Dead;
    html! {
        article.creature.up[up].(state.life.name()) id={ "creature-" (id) } aria-label=(name) aria-current=[up.then_some("step")] {
            header {
                (disc(name, place))
                h3 { (name) }
                @if !state.conscious() { span.tag.warn { (state.life.name()) } }
                p { (swimmer.whereabouts()) }
            }
            @if alive {
                (meter("hp", "HP", swimmer.hit_points.hp, clocks.max_hp, &format!("{}{temp}/{}", swimmer.hit_points.hp, clocks.max_hp)))
                @if let Some(left) = clocks.breath.filter(|_| !state.aboard) {
                    (meter("breath", "Breath", left, clocks.full_breath, &format!("{left}/{}", clocks.full_breath)))
                }
                (chips(swimmer, &clocks))
            }
            footer {
                @if state.aboard && state.conscious() {
                    @for (word, entry) in [("fell", Entry::Fell), ("pushed", Entry::Pushed), ("jumped", Entry::Jumped { distance: 0 })] {
                        button data-do=(Deed::Enter { who: id, entry }) aria-label={ (name) " " (word) } { (fields::spoken(word)) }
                    }
                }
                button.rescue data-open=(live.url(&format!("/rescue/{id}"))) aria-label={ "Rescue " (name) } { "Rescue" }
                button data-open=(live.url(&format!("/edit/{id}"))) aria-label={ "Edit " (name) } { "Edit" }
                @if may_go { button data-do=(Deed::Turn { who: id }) aria-label={ "Go now: " (name) } { "Go now" } }
            }
        }
    }
}

fn chips(swimmer: &Swimmer, clocks: &Clocks) -> Markup {
    let state = &swimmer.state;
    html! {
        ul.chips {
            @if let Some(saves) = clocks.death_saves { (death_saves(saves.successes, saves.failures)) }
            @if let Some(turns) = clocks.pressure_save_in { li.bad { "pressure in " (turns) } }
            @if let Some(turns) = clocks.cold_save_in { li.cold { "cold in " (turns) } }
            @if clocks.acclimated { li.good { "acclimated" } }
            @if let Some(left) = clocks.doff_left { li.warn { (left) " to doff" } }
            @if state.exhaustion > 0 { li.warn { "exhaustion " (state.exhaustion) } }
            @for help in &clocks.help { li.good { (help) } }
            @if state.armor != Armor::None { li.armor { (state.armor.name()) " armor" } }
            @if !swimmer.held.is_empty() { li.held { (swimmer.held.join(", ")) } }
            @if swimmer.hidden { li.warn { "hidden" } }
            @if swimmer.auto { li { "rolls for itself" } }
        }
    }
}
