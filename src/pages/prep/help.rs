//! What would save them?

use maud::{Markup, html};

use crate::odds::{Chances, Remedies, percent};
use crate::pages::{chart, roster};

pub fn help(creatures: &[Remedies]) -> Markup {
    html! {
        h2 { "What would save them?" }
        div.prospects { @for (place, remedies) in creatures.iter().enumerate() { (card(place, remedies)) } }
    }
}

fn card(place: usize, remedies: &Remedies) -> Markup {
    let name = &remedies.as_is.creature.name;
    let row = |title: &str, chances: Chances, lift: &str| {
        html! {
            tr {
                th scope="row" { (title) }
                td { (chart::bar(chances)) }
                td { b { (percent(chances.alive())) } }
                td.gain { (lift) }
                td { (percent(chances.safe())) }
            }
        }
    };
    html! {
        article.card.remedies {
            header { (roster::disc(name, place)) h3 { (name) } }
            table {
                thead {
                    tr {
                        td colspan="2" {}
                        @for heading in ["Lives", "Gain", "Aboard or afloat"] { th scope="col" { (heading) } }
                    }
                }
                tbody {
                    @for (remedy, with) in &remedies.helps { (row(&remedy.title(), with.outcomes, &remedies.lift(with))) }
                }
                tfoot { (row("As it is", remedies.as_is.outlook.outcomes, "")) }
            }
            @for remark in remedies.remarks() { p.note { (remark) } }
        }
    }
}
