//! `overboard schema`.

use super::Failure;
use super::output::Output;
use crate::files::schema;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<(), Failure> {
    let mut output = Output::new();
    output.lines(&serde_json::to_string_pretty(&schema::scene())?)?;
    output.flush()
}
