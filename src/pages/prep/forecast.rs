//! Will this kill them?

use maud::{Markup, html};

use crate::files::rule_keys;
use crate::odds::{ASSUMED, Forecast, Prospect, chart_end, percent};
use crate::pages::fields::{spoken, typed};
use crate::pages::{chart, roster};
use crate::rules::{Armor, Named, Rounds, Scene, Span};
use crate::table::recap;

pub fn forecast(scene: &Scene, forecast: &Forecast) -> Markup {
    let (party, alone) = (forecast.party(), forecast.prospects.len() == 1);
    let end = chart_end(forecast.prospects.iter().map(|prospect| &*prospect.outlook), forecast.rounds);
    let figures = party.figures();
    html! {
        section.card.verdict {
            h2 aria-live="polite" { (party.verdict()) }
            p.note { (recap::water(&scene.sea)) " · " (Span(scene.duration)) }
            dl.chances { @for (what, chance) in &figures[..if alone { 2 } else { 4 }] { div { dt { (what) } dd { (chance) } } } }
        }
        // On a phone the answers are below the controls, so this much of them stays in sight.
        p.strip aria-hidden="true" { @for (what, chance) in &figures[..2] { span { (what) " " b { (chance) } } } }
        div.prospects { @for (place, one) in forecast.prospects.iter().enumerate() { (prospect(place, one, end)) } }
        (assumptions(scene, end))
    }
}

fn prospect(place: usize, prospect: &Prospect, end: Rounds) -> Markup {
    let (creature, outlook) = (&prospect.creature, &prospect.outlook);
    let armor = if creature.armor == Armor::None { "no" } else { creature.armor.name() };
    html! {
        article.card.prospect {
            header {
                (roster::disc(&creature.name, place))
                div { h3 { (creature.name) } p.note { (creature.hit_points.hp) " hp · " (armor) " armor · " (creature.plan.name()) } }
                p.lives { "lives " b { (percent(outlook.outcomes.alive())) } }
            }
            div.words {
                p.sentence { (prospect.sentence()) }
                @for warning in prospect.warnings() { p.warning { (warning) } }
                @if let Some(best) = &outlook.best { p.best { (best) } }
            }
            (chart::stacked(outlook, end))
            (chart::legend(outlook.outcomes))
            dl.window {
                div { dt { "Ever at 0 hp" } dd { (percent(outlook.drops)) } }
                div { dt { "95% alive to" } dd { (outlook.window.likely) } }
                div { dt { "50% alive to" } dd { (outlook.window.even) } }
            }
        }
    }
}

fn assumptions(scene: &Scene, end: Rounds) -> Markup {
    let changed = rule_keys::write(&scene.rules);
    let usual = rule_keys::write(&Default::default());
    let changed = changed.iter().filter(|&(key, value)| usual.get(key) != Some(value)).map(|(key, value)| {
        format!("{}: {}", spoken(key).to_lowercase(), if value.is_array() { "your own".into() } else { typed(value) })
    });
    let changed = changed.collect::<Vec<_>>().join(", ");
    html! {
        section.assumed {
            h2 { "What this assumes" }
            ul {
                li { (ASSUMED) }
                li { "“Lives” counts everyone who is not dead after " (Span(scene.duration)) ", even at 0 hit points. Aboard counts as saved." }
                li { "“Out by” is the last round in which a rescuer finds them alive 95% of the time." }
                @if end < scene.duration { li { "The charts stop at " (Span(end)) ", since next to nothing changes after that." } }
                li { a href="/rules" { "The house rules" } @if scene.rules.is_as_written() { " as written." } @else if changed.is_empty() { ", with the usual rulings." } @else { ", with " (changed) "." } }
            }
        }
    }
}
