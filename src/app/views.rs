//! Gathers what each page shows.

use maud::Markup;

use super::http::{Handled, Problem, Response};
use super::routes::nowhere;
use super::shelf::{Kept, key};
use super::visit::Visit;
use super::{party, scenes};
use crate::pages::{self, Past, Sitting};
use crate::table::PlayersView;

/// Lines of the log beside the prompt. The rest are on the recap page.
const LINES_SHOWN: usize = 40;

pub fn asset(name: &str) -> Handled {
    let (content_type, body) = pages::asset(name).ok_or_else(nowhere)?;
    Ok(Response::text(content_type, body.to_owned()))
}

pub fn home(visit: &Visit) -> Handled {
    let (scenes, damaged) = scenes::all(visit)?;
    let past = scenes.iter().map(|kept| Past {
        id: &kept.id,
        play: &kept.game.play,
        ago: visit.request.now.saturating_sub(kept.played),
    });
    Ok(Response::html(pages::home(&party::saved(visit)?, &past.collect::<Vec<_>>(), &damaged)))
}

pub fn house_rules(visit: &Visit) -> Handled {
    Ok(Response::html(pages::rules_page(&visit.house_rules()?, None)))
}

pub fn player_url(visit: &Visit, kept: &Kept) -> String {
    let host = &visit.request.host;
    format!("{}/watch/{}", host.shared.as_ref().unwrap_or(&host.base), kept.watch)
}

fn sitting(kept: &Kept) -> Sitting<'_> {
    Sitting { id: &kept.id, game: &kept.game }
}

pub fn table(visit: &Visit, id: &str) -> Handled {
    table_page(visit, &visit.scene(id)?).map(Response::html)
}

pub fn table_page(visit: &Visit, kept: &Kept) -> Handled<Markup> {
    let lines = scenes::lines(visit, kept, LINES_SHOWN)?;
    let latest = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
    Ok(pages::table(sitting(kept), latest, &scenes::labels(visit, kept)?))
}

/// A scene's other pages, and the panels that open over the table.
pub fn part(visit: &Visit, id: &str, part: &[&str]) -> Handled {
    let kept = visit.scene(id)?;
    let (sitting, play) = (sitting(&kept), &kept.game.play);
    let swimmer = |id: &str| {
        play.swimmer(id.parse().ok()).ok_or_else(|| Problem::Status(404, "That creature has left the scene.".into()))
    };
    Ok(Response::html(match part {
        ["recap"] => pages::recap(sitting, &scenes::lines(visit, &kept, usize::MAX)?),
        ["rules"] => pages::rules_page(&play.scene.rules, Some(sitting)),
        ["add"] => pages::panels::add(&party::saved(visit)?, play.scene.sea.ship),
        ["water"] => pages::panels::water(&play.scene),
        ["keys"] => pages::panels::keys(),
        ["share"] => {
            let host = &visit.request.host;
            let phones = host.shared.as_ref().map(|_| player_url(visit, &kept));
            pages::panels::share(&kept.game, &kept.watch, phones.as_deref(), host.base.is_empty())
        }
        ["rescue", who] => pages::rescue(sitting, swimmer(who)?),
        ["edit", who] => pages::edit(play, swimmer(who)?),
        _ => return Err(nowhere()),
    }))
}

pub fn watched(visit: &Visit, token: &str) -> Handled<PlayersView> {
    let gone = || Problem::Status(404, "This link shows no scene. Ask your Dungeon Master for a new one.".into());
    // Whatever went wrong, its words could quote the Dungeon Master's records.
    let id: String = visit.need(&key::watch(token)).map_err(|_| gone())?;
    Ok(visit.scene(&id).map_err(|_| gone())?.game.players_view())
}

pub fn watch(visit: &Visit, token: &str) -> Handled {
    Ok(Response::html(pages::watch(token, &watched(visit, token)?)))
}
