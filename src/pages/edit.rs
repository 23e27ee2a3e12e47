//! Overrides: any number on a creature, in place.

use maud::{Markup, html};
use serde_json::json;

use super::fields::SheetFields;
use super::layout;
use crate::files::creature;
use crate::files::spelling::names;
use crate::rules::{Creature, Entry, HitPoints, Life, Plan};
use crate::table::{Deed, Play, Swimmer, Verb};

pub fn edit(play: &Play, swimmer: &Swimmer) -> Markup {
    let values = play.settings(swimmer);
    let fields = SheetFields { values: &values, prefix: "set." };
    let hit_points = HitPoints { hp: swimmer.creature.sheet.max_hp, temp: 0 };
    let rested = Creature { hit_points, entry: Entry::Fell, plan: Plan::Swim, ..swimmer.creature.clone() };
    layout::panel(
        swimmer.name(),
        html! {
            form data-do=(Verb::Edit.form_for(swimmer.id)) data-changed {
                (fields.basics())
                div.fields {
                    (fields.number("Feet down", "depth"))
                    (fields.number("Feet out", "distance"))
                    (fields.number("Breath left", "breath"))
                    (fields.number("Exhaustion", "exhaustion"))
                    (fields.number("Left to doff", "doff_left"))
                }
                (fields.abilities())
                (fields.plan())
                div.switches {
                    (fields.switch("Rolls for itself and follows its plan", "auto"))
                    (fields.switch("Hidden from players", "hidden"))
                }
                details open[!swimmer.state.conscious()] {
                    summary { "Life and death saves" }
                    div.fields {
                        (fields.choose("Life", "life", &names::<Life>()))
                        (fields.number("Successes", "successes"))
                        (fields.number("Failures", "failures"))
                    }
                }
                details { summary { "Traits and gear" } (fields.traits()) }
                div.actions {
                    button.primary { "Save" }
                    button type="button" data-post="/api/party" data-body=(json!({ "creatures": [creature::write(&rested)] }))
                        data-done="Saved to the party." { "Keep in the party" }
                    button.quiet type="button" data-do=(Deed::Remove { who: swimmer.id }) { "Remove from the scene" }
                }
            }
        },
    )
}
