//! What would save them?

use maud::{Markup, html};

use super::form::Group;
use super::{Prepared, apply, figure};
use crate::odds::{Remedies, Tried};
use crate::pages::fields::spoken;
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
    let row = |tried: Option<&Tried>| {
        let title = tried.map_or("As it is".into(), |tried| tried.remedy.title());
        let outlook = tried.map_or(&remedies.as_is.outlook, |tried| &tried.outlook);
        let notes = outlook.best.clone().into_iter().chain(tried.and_then(Tried::risk));
        let fill = tried.map(|Tried { remedy, .. }| {
            let mut scene = prepared.scene.clone();
            remedy.apply(&mut scene, group.places.start);
            prepared.fill(&scene)
        });
        html! {
            tr {
                th scope="row" { (title) @for note in notes { small { (note) } } }
                td { (chart::bar(outlook.outcomes, outlook.edge)) }
                td { b { (figure(outlook.outcomes.alive(), outlook.games)) } }
                td { (figure(outlook.outcomes.safe(), outlook.games)) }
                td { @if let Some(fill) = fill { (apply(fill, &format!("{title}, for {}", group.name))) } }
            }
        }
    };
    let table = |helps: &[Tried], first: bool| {
        html! {
            table {
                thead { tr { td {} td {} th scope="col" { "Lives" } th scope="col" { (spoken(remedies.as_is.outlook.edge.place())) " or afloat" } td {} } }
                tbody { @for tried in helps { (row(Some(tried))) } }
                @if first { tfoot { (row(None)) } }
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
