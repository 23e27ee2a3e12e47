//! What would save them?

use maud::{Markup, html};

use super::form::Group;
use super::{Prepared, apply};
use crate::odds::{Outlook, Remedies, Remedy, percent};
use crate::pages::{chart, roster};

/// The rest of a creature's remedies are folded away.
const SHOWN: usize = 5;

pub fn help(prepared: &Prepared, creatures: &[Remedies]) -> Markup {
    let rows = prepared.groups.iter().map(|group| (group, &creatures[group.places.start]));
    let needy: Vec<_> = rows.filter(|(_, remedies)| remedies.as_is.goes_in() && !remedies.as_is.is_safe()).collect();
    html! {
        @if !needy.is_empty() {
            h2 { "What would save them?" }
            div.prospects { @for (group, remedies) in needy { (card(prepared, group, remedies)) } }
        }
    }
}

fn card(prepared: &Prepared, group: &Group, remedies: &Remedies) -> Markup {
    let row = |remedy: Option<&Remedy>, outlook: &Outlook| {
        let title = remedy.map_or("As it is".into(), |remedy| remedy.title());
        let fill = remedy.map(|remedy| {
            let mut scene = prepared.scene.clone();
            remedy.apply(&mut scene, group.places.start);
            prepared.fill(&scene)
        });
        html! {
            tr {
                th scope="row" { (title) @if let Some(best) = &outlook.best { small { (best) } } }
                td { (chart::bar(outlook.outcomes)) }
                td { b { (percent(outlook.outcomes.alive())) } }
                td { (percent(outlook.outcomes.safe())) }
                td { @if let Some(fill) = fill { (apply(fill, &format!("{title}, for {}", group.name))) } }
            }
        }
    };
    let table = |helps: &[(Remedy, std::sync::Arc<Outlook>)], first: bool| {
        html! {
            table {
                thead { tr { td {} td {} th scope="col" { "Lives" } th scope="col" { "Aboard or afloat" } td {} } }
                tbody { @for (remedy, with) in helps { (row(Some(remedy), with)) } }
                @if first { tfoot { (row(None, &remedies.as_is.outlook)) } }
            }
        }
    };
    let (best, rest) = remedies.helps.split_at(SHOWN.min(remedies.helps.len()));
    let remarks: Vec<String> = remedies.remarks().collect();
    html! {
        article.card.remedies {
            header { (roster::disc(&group.name, group.places.start)) h3 { (group.title()) } }
            (table(best, true))
            @if !rest.is_empty() || !remarks.is_empty() {
                details data-stay {
                    summary { "What else was tried" }
                    @if !rest.is_empty() { (table(rest, false)) }
                    @for remark in &remarks { p.note { (remark) } }
                }
            }
        }
    }
}
