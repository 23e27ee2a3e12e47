//! The odds, before a scene and during it.

use super::http::Handled;
use super::routes::nowhere;
use super::visit::Visit;

pub fn page(_: &mut Visit, _: &str, _: &[&str]) -> Handled {
    Err(nowhere())
}

pub fn api(_: &mut Visit, _: &str, _: &[&str]) -> Handled {
    Err(nowhere())
}

pub fn advice(_: &mut Visit, _: &str) -> Handled {
    Err(nowhere())
}

pub fn advice_panel(_: &mut Visit, _: &str) -> Handled {
    Ok(super::Response::html(maud::html! {}))
}
