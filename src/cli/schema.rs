//! `overboard schema`.

use super::Failure;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<(), Failure> {
    Err(Failure::Trouble("`schema` is not built yet".into()))
}
