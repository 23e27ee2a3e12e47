//! `overboard import`.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<(), Failure> {
    Err(Failure::Trouble("`import` is not built yet".into()))
}
