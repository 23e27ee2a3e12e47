//! Which cold rule?

use maud::{Markup, html};
use serde_json::json;

use crate::odds::{ColdComparison, Endurance, Forecast, Reading, percent};
use crate::pages::chart;
use crate::rules::{Named, Outcome, Scene};

pub fn cold(scene: &Scene, cold: &ColdComparison) -> Markup {
    let nearest = cold.nearest_to_life();
    html! {
        h2 { "Which cold rule?" }
        @if cold.matters() {
            div.readings {
                @for (&reading, variant) in Reading::ALL.iter().zip(&cold.variants) {
                    (card(reading, &variant.forecast, Reading::in_force(&scene.rules) == Some(reading), nearest == Some(reading)))
                }
            }
        } @else {
            p.status { "In this scene it makes no difference." }
        }
        @if !cold.endurances.is_empty() {
            div.card.endurance {
                table {
                    caption { (Endurance::TITLE) }
                    thead { tr { td {} @for reading in Reading::ALL { th scope="col" { (reading.title()) } } th scope="col" { "Real people" } } }
                    tbody {
                        @for one in &cold.endurances {
                            tr { th scope="row" { (one.name) " " small { (one.water) } } @for cell in one.cells() { td { (cell) } } }
                        }
                    }
                }
                p.note {
                    "“Real people” is the time to exhaustion or unconsciousness in a survival table."
                    @if let Some(nearest) = nearest { " Nearest to life: " b { (nearest.title().to_lowercase()) } "." }
                }
            }
        }
    }
}

fn card(reading: Reading, forecast: &Forecast, in_use: bool, nearest: bool) -> Markup {
    html! {
        article.card.reading.chosen[in_use] {
            h3 { (reading.title()) @if nearest { " " span.tag { "nearest to life" } } }
            p.lives { "someone dies " b { (percent(forecast.party().anyone_dies)) } }
            ul {
                @for prospect in &forecast.prospects {
                    @let outlook = &prospect.outlook;
                    li {
                        b { (prospect.creature.name) } " "
                        span { "dies " (percent(outlook.outcomes[Outcome::Dead])) }
                        (chart::bar(outlook.outcomes))
                        small {
                            @match outlook.median_drop_minute() {
                                Some(minute) => { "down by minute " (minute) }
                                None => { "drops to 0 hp " (percent(outlook.drops)) }
                            }
                        }
                    }
                }
            }
            button type="button" data-fill=(json!({ "reading": reading })) aria-pressed=(in_use) {
                @if in_use { "✓ In use" } @else { "Use this" } span.unseen { ": " (reading.title()) }
            }
        }
    }
}
