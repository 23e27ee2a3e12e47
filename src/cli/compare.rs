//! `overboard compare`.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<(), Failure> {
    Err(Failure::Trouble("`compare` is not built yet".into()))
}
