//! The prep page's controls. `web/prep.js` ties each slider to its field, and fills the fields from a preset.

use maud::{Markup, html};
use serde_json::{Value, json};

use crate::files::examples::EXAMPLES;
use crate::files::spelling::{names, written_degrees};
use crate::files::{creature, crew};
use crate::odds::Reading;
use crate::pages::fields::{SheetFields, number, pill, spoken, switch, text, typed};
use crate::rules::{Armor, ColdResponse, Creature, MINUTE, Named, Scene, Sea, Ship, Span};
use crate::table::PRESETS;

/// A larger party starts with only this many ticked.
const TICKED: usize = 8;

/// The value of each of the water's fields.
fn water_fields(sea: &Sea) -> Value {
    let degrees = |degrees| typed(&written_degrees(degrees));
    json!({
        "scene.water.temperature": degrees(sea.temperature),
        "scene.water.depth": sea.bottom.map_or("bottomless".into(), |feet| feet.to_string()),
        "scene.water.bottom_temperature": sea.bottom_temperature.map(degrees).unwrap_or_default(),
        "scene.ship": sea.ship,
        "scene.drift": sea.drift.to_string(),
    })
}

pub fn form(scene: &Scene, own: bool) -> Markup {
    html! {
        form #controls data-live="/prep" data-into="forecast cold help" data-post="/prep/start" aria-label="The scene" {
            @if let Some(title) = &scene.title { input type="hidden" name="scene.title" value=(title); }
            div.cards {
                section.card { h2 { "The water" } (water(scene)) }
                section.card {
                    h2 { "Who goes in" }
                    @for (place, one) in scene.creatures.iter().enumerate() { (row(place, one, place < TICKED)) }
                    details {
                        summary { "Sailors, guards and more" }
                        @for (one, place) in crew::all().iter().zip(scene.creatures.len()..) { (row(place, one, false)) }
                    }
                    p.note {
                        @if own { "Try an example: " } @else { "These are examples. " a href="/party" { "Bring your own party" } ", or try " }
                        @for (place, example) in EXAMPLES.iter().enumerate() {
                            @if place > 0 { ", " }
                            a href={ "/prep?example=" (example.name) } { (example.name.replace('-', " ")) }
                        }
                        "."
                    }
                }
            }
            // Enter in a field presses a form's first button, and it should not start the scene.
            button hidden disabled {}
            button.primary { "Start this at the table" }
        }
    }
}

fn water(scene: &Scene) -> Markup {
    let (fields, reading) = (water_fields(&scene.sea), Reading::in_force(&scene.rules));
    let value = |name: &str| typed(&fields[name]);
    let depths = [5, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 250, 300, 400, 450, 500, 1000, 2000];
    let depths = depths.map(|feet| (f64::from(feet), feet.to_string())).into_iter().chain([(1e9, "bottomless".into())]);
    let temperatures = (30..=90).map(|degrees| (f64::from(degrees), degrees.to_string()));
    let minutes = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240];
    let durations = minutes.map(|minutes| (f64::from(minutes * MINUTE), Span(minutes * MINUTE).to_string()));
    let slider = |label: &str, name: &str, shown: &str, now: f64, stops: Vec<(f64, String)>| {
        let place = stops.iter().position(|stop| stop.0 >= now).unwrap_or(stops.len() - 1);
        html! {
            div.slider {
                (text(label, name, shown, ""))
                input type="range" max=(stops.len() - 1) value=(place) aria-label={ (label) " slider" } aria-valuetext=(shown)
                    data-stops=(Value::from_iter(stops.into_iter().map(|stop| stop.1)));
            }
        }
    };
    let (sea, [temperature, depth]) = (&scene.sea, ["scene.water.temperature", "scene.water.depth"]);
    html! {
        div.presets { @for preset in &PRESETS { button type="button" data-fill=(water_fields(&preset.sea)) { (preset.title) } } }
        (slider("Surface, °F", temperature, &value(temperature), sea.temperature.fahrenheit(), temperatures.collect()))
        (slider("Bottom, ft", depth, &value(depth), sea.floor().into(), depths.collect()))
        (slider("For how long", "scene.duration", &Span(scene.duration).to_string(), scene.duration.into(), durations.into()))
        fieldset.pills {
            legend { "Ship" }
            @for &ship in Ship::ALL { (pill("radio", "scene.ship", ship.name(), ship == sea.ship, html! { (spoken(ship.name())) })) }
        }
        div.fields {
            (text("At the bottom, °F", "scene.water.bottom_temperature", &value("scene.water.bottom_temperature"), "the same"))
            div.if-moving { (number("Drift, ft a round", "scene.drift", &value("scene.drift"), "0")) }
        }
        fieldset.pills {
            legend { "Cold rule" }
            @if reading.is_none() { (pill("radio", "reading", "", true, html! { "My own mix" })) }
            @for &one in Reading::ALL { (pill("radio", "reading", one.name(), reading == Some(one), html! { (one.title()) })) }
        }
    }
}

fn row(place: usize, one: &Creature, chosen: bool) -> Markup {
    let (name, mut values) = (|key: &str| format!("creatures.{place}.{key}"), creature::write_all(one));
    if values["dive"].is_null() {
        values["dive"] = json!({ "depth": 60, "until": "5 min", "ballast": Armor::None });
    }
    let fields = SheetFields { values: &values, prefix: &name("set.") };
    html! {
        div.member role="group" aria-label=(one.name) {
            (switch(&one.name, &name("chosen"), chosen))
            input type="hidden" name=(name("sheet")) data-json value=(Value::from(creature::write(one)));
            div.settings {
                (fields.choose("Armor", "armor", &names::<Armor>()))
                (fields.plan())
                details {
                    summary { "Hit points and gear" }
                    div.fields {
                        (fields.number("Hit points", "hp"))
                        (fields.choose("Goes in", "entry", &["fell", "pushed", "jumped", "placed"]))
                        (fields.choose("Against cold", "cold", &names::<ColdResponse>()))
                    }
                    div.switches {
                        (fields.switch("Wet suit", "wetsuit")) (fields.switch("Grease", "grease"))
                        (fields.switch("Breathes water", "breathes_water"))
                    }
                }
            }
        }
    }
}
