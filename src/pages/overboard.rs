//! The form that puts someone in the water: on the first page, and over the table.

use maud::{Markup, html};
use serde_json::Value;

use super::fields::{number, pill, spoken, switch, text};
use crate::files::{creature, crew};
use crate::rules::{Armor, Creature, Named, Ship};

fn chips(prefix: &str, creatures: &[Creature]) -> Markup {
    html! {
        @for member in creatures {
            label.pill {
                input type="checkbox" name={ (prefix) "creatures[]" } data-json value=(Value::from(creature::write(member)).to_string());
                span { (member.name) }
            }
        }
    }
}

/// The keys of the `add` command, each named `prefix` and then the key.
pub fn who(prefix: &str, party: &[Creature]) -> Markup {
    let name = |key: &str| format!("{prefix}{key}");
    html! {
        @if !party.is_empty() { fieldset.pills { legend { "From the party" } (chips(prefix, party)) } }
        div.fields {
            (text(if party.is_empty() { "Name" } else { "Or someone new" }, &name("creature.name"), "", "Brann"))
            (number("Hit points", &name("creature.hp"), "", "28"))
        }
        fieldset.pills {
            legend { "Armor" }
            @for armor in Armor::ALL { (pill("radio", &name("creature.armor"), armor.name(), *armor == Armor::None, html! { (spoken(armor.name())) })) }
        }
        details {
            summary { "Sailors, guards and more" }
            fieldset.pills { legend { "From the crew" } (chips(prefix, &crew::all())) }
            div.fields {
                (number("How many of each", &name("count"), "", "1"))
                (number("Feet of the jump", &name("distance"), "", "0"))
            }
            div.switches {
                (switch("Roll for themselves", &name("auto"), false))
                (switch("Hidden from players", &name("hidden"), false))
            }
        }
    }
}

pub fn entries(prefix: &str, ship: Ship) -> Markup {
    html! {
        div.entries {
            @for entry in ["fell", "pushed", "jumped"] { button.primary name={ (prefix) "entry" } value=(entry) { (spoken(entry)) } }
            @if ship != Ship::None { button name={ (prefix) "entry" } value="aboard" { "Still aboard" } }
        }
    }
}
