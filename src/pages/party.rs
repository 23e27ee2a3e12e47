//! The party page, and what it shows of a dropped file.

use maud::{Markup, html};
use serde_json::Value;

use super::fields::{SheetFields, spoken};
use super::{layout, roster};
use crate::files::creature::{self, TRAITS};
use crate::files::import::{HOW_TO_GET, Import, Imported};
use crate::rules::{Armor, ColdResponse, Creature, Named, Roll, Span};

/// A file with more creatures than this is a list to pick from, not a party to correct.
const A_PARTY: usize = 12;
/// A browser slows over a longer list.
const MOST_LISTED: usize = 5000;
const MOST_FAULTS: usize = 20;

fn address(path: &str, member: &Creature) -> String {
    format!("{path}?name={}", form_urlencoded::byte_serialize(member.name.as_bytes()).collect::<String>())
}

pub fn page(members: &[Creature]) -> Markup {
    layout::ashore(
        "Party",
        "party",
        "/party",
        html! {
            div.title-row { h1 { "The party" } button.primary data-open="/party/new" { "New character" } }
            @if members.is_empty() { p.status { "Nobody yet. Whoever is saved here is two taps from the water." } }
            section.members aria-label="Saved characters" {
                @for (place, member) in members.iter().enumerate() {
                    article.creature {
                        header { (roster::disc(&member.name, place)) h2 { (member.name) } p { (vitals(member)) } }
                        (bonuses(member))
                        (traits(member))
                        footer {
                            button data-open=(address("/party/edit", member)) aria-label={ "Edit " (member.name) } { "Edit" }
                            button.quiet data-delete=(address("/api/party/member", member)) aria-label={ "Remove " (member.name) }
                                data-confirm={ "Remove " (member.name) " from the party?" } { "Remove" }
                        }
                    }
                }
            }
            section.drop data-drop {
                h2 { "Drop character files here" }
                p.note { "They are read on this computer, and nothing is fetched or sent." }
                label.button { "Or choose files" input.unseen type="file" multiple data-upload="/party/read" data-into="review"; }
            }
            form.reviewing data-post="/api/party" data-done="Saved to the party." aria-label="What was read" {
                div #review {}
                div.actions { button.primary { "Save to the party" } a.button href="/party" { "Discard" } }
            }
            section {
                h2 { "How to get the file" }
                dl.sources { @for (source, how) in HOW_TO_GET { div { dt { (source) } dd { (how) } } } }
            }
        },
    )
}

fn vitals(member: &Creature) -> String {
    let (hp, max_hp) = (member.hit_points.hp, member.sheet.max_hp);
    let hp = if hp < max_hp { format!("{hp} of {max_hp}") } else { hp.to_string() };
    let armor = if member.armor == Armor::None { "no" } else { member.armor.name() };
    format!("{hp} hp · {armor} armor · {} ft", member.sheet.speed)
}

fn bonuses(member: &Creature) -> Markup {
    let shown = [(Roll::Athletics, "Athletics"), (Roll::Acrobatics, "Acrobatics"), (Roll::ConSave, "Con save")];
    html! { dl.figures { @for (roll, name) in shown { div { dt { (name) } dd { (format!("{:+}", member.sheet.bonus(roll))) } } } } }
}

fn traits(member: &Creature) -> Markup {
    let mut sheet = member.sheet;
    html! {
        ul.chips {
            @if sheet.swim_speed > 0 { li.good { "swims " (sheet.swim_speed) " ft" } }
            @for (key, slot) in TRAITS { @if *slot(&mut sheet) { li.good { (spoken(key).to_lowercase()) } } }
            @if let Some(rounds) = sheet.hold_breath { li.good { "holds breath " (Span(rounds)) } }
            @if sheet.cold != ColdResponse::Normal { li.cold { (sheet.cold.name()) " to cold" } }
            @if member.exhaustion > 0 { li.warn { "exhaustion " (member.exhaustion) } }
            @if !member.held.is_empty() { li { (member.held.join(", ")) } }
        }
    }
}

fn all_fields(fields: &SheetFields) -> Markup {
    html! {
        (fields.basics())
        (fields.abilities())
        div.fields { (fields.number("Exhaustion", "exhaustion")) }
        (fields.plan())
        (fields.traits())
    }
}

/// The panel for a saved character, or for a new one.
pub fn sheet(member: Option<&Creature>) -> Markup {
    let mut values = creature::write_all(member.unwrap_or(&Creature::new("", 1)));
    if member.is_none() {
        values.retain(|key, _| key != "hp" && key != "max_hp");
    }
    let post = member.map_or_else(|| "/api/party/member".to_owned(), |member| address("/api/party/member", member));
    layout::panel(
        member.map_or("New character", |member| &member.name),
        html! {
            form data-post=(post) {
                (all_fields(&SheetFields { values: &values, prefix: "" }))
                div.actions { button.primary { "Save" } }
            }
        },
    )
}

pub fn unreadable(why: &str) -> Markup {
    html! { p.refusal role="alert" { (why) } }
}

/// `token` tells this file's fields from those of the others dropped with it.
pub fn review(file: &str, read: &Import, token: &str, is_saved: &dyn Fn(&str) -> bool) -> Markup {
    let (count, faults) = (read.creatures.len(), read.faults.len());
    html! {
        section.card.read {
            h2 { (file) } p.note { (read.format) @if count > A_PARTY { ", with " (count) " creatures. Tick those that you want; they can be edited once saved." } }
            @for note in &read.notes { p.note { (note) } }
            @for fault in read.faults.iter().take(MOST_FAULTS) { p.refusal { (fault) } }
            @if faults > MOST_FAULTS { p.note { "And " (faults - MOST_FAULTS) " more could not be read." } }
            @if count <= A_PARTY {
                @for (place, one) in read.creatures.iter().enumerate() { (to_correct(one, &format!("reviewed.k{token}{place}."), is_saved(&one.creature.name))) }
            } @else {
                div.long-list { @for one in read.creatures.iter().take(MOST_LISTED) { (to_pick(one)) } }
                @if count > MOST_LISTED { p.note { "Only the first " (MOST_LISTED) " are listed. Split the file to reach the rest." } }
            }
        }
    }
}

fn to_correct(read: &Imported, prefix: &str, is_saved: bool) -> Markup {
    let member = &read.creature;
    let values = creature::write_all(member);
    html! {
        article.reviewed {
            label.switch {
                input type="checkbox" name={ (prefix) "keep" } checked;
                b { (member.name) } @if is_saved { " " span.tag { "updates the saved one" } }
            }
            p { (vitals(member)) }
            (bonuses(member))
            (traits(member))
            @if !read.notes.is_empty() { ul.to-check aria-label="To check" { @for note in &read.notes { li { (note) } } } }
            details { summary { "Correct something" } (all_fields(&SheetFields { values: &values, prefix })) }
        }
    }
}

fn to_pick(read: &Imported) -> Markup {
    html! {
        label.switch {
            input type="checkbox" name="creatures[]" data-json value=(Value::from(creature::write(&read.creature)));
            span { b { (read.creature.name) } " " small { (vitals(&read.creature)) @for note in &read.notes { " · " (note) } } }
        }
    }
}
