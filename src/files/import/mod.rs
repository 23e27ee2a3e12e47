//! Characters and monsters from other tools' files. The format is recognized by content.

mod beyond;
mod breathing;
mod draft;
mod formats;
mod foundry;
mod gear;
mod json;
mod monsters;
mod own;
mod speeds;
mod spreadsheet;
mod words;

use super::{Fault, Faults, decode, limit};
use crate::rules::Creature;

#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// A name for people.
    pub format: &'static str,
    pub creatures: Vec<Imported>,
    /// The entries that could not be read. Each cause starts with the entry's name.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Imported {
    pub creature: Creature,
    /// Whatever was assumed or not understood, for the user to check.
    pub notes: Vec<String>,
}

/// Each source's name, and how to get a file from it.
pub const HOW_TO_GET: &[(&str, &str)] = &[
    ("Foundry VTT", "In the Actors tab, right-click a character or an NPC and choose Export Data."),
    (
        "D&D Beyond",
        "Make the character public, open character-service.dndbeyond.com/character/v5/character/ followed by \
         the number in its address, and save that page.",
    ),
    ("Open5e", "Save a page of api.open5e.com/v2/creatures/ or /v1/monsters/ as JSON."),
    ("5e-bits", "Save a monster from dnd5eapi.co, or 5e-SRD-Monsters.json from the 5e-database repository."),
    ("Improved Initiative", "Export your user data from its settings, or copy a stat block's JSON into a file."),
    ("A spreadsheet", "Give it a row of headers such as Name, HP, Str, Con save and Armor, and save it as CSV UTF-8."),
];

const KNOWN: &str = "Overboard reads JSON from Foundry VTT, D&D Beyond, Open5e, 5e-bits and Improved Initiative, \
                     its own scene files, and a spreadsheet saved as CSV with the columns Name and HP.";

/// Fails only if no creature at all can be read.
pub fn read(file: &str, bytes: &[u8]) -> Result<Import, Faults> {
    let mut import = read_any(bytes).map_err(|fault| Faults::from(fault).in_file(file, ""))?;
    import.faults.iter_mut().for_each(|fault| fault.file = Some(file.to_owned()));
    if import.creatures.is_empty() && import.faults.is_empty() {
        return Err(Faults::from(Fault::at(None, "there is no creature in it.")).in_file(file, ""));
    }
    if import.creatures.is_empty() { Err(import.faults.into_iter().collect()) } else { Ok(import) }
}

fn read_any(bytes: &[u8]) -> Result<Import, Fault> {
    if bytes.len() > limit::IMPORT_BYTES {
        return Err(Fault::at(None, "the file is over 32 MB, which is the limit for an import. Split it."));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(Fault::at(
            None,
            "this is a workbook or an archive. Save the sheet as \"CSV UTF-8\", or unpack it.",
        ));
    }
    if bytes.starts_with(b"%PDF") {
        return Err(Fault::at(None, format!("this is a PDF, which cannot be read. {KNOWN}")));
    }
    let text = decode(bytes)?;
    if text.trim().is_empty() {
        Err(Fault::at(None, "the file is empty."))
    } else if json::starts(&text) {
        formats::read(&text)
    } else if own::is_toml(&text) {
        own::read_toml(&text)
    } else {
        spreadsheet::read(&text)
    }
}

impl Import {
    fn new(format: &'static str) -> Self {
        Self { format, creatures: Vec::new(), faults: Vec::new() }
    }

    /// Keeps an entry or its fault. Only a list past the limit stops the import.
    fn add(&mut self, line: Option<u32>, entry: Result<Imported, String>) -> Result<(), Fault> {
        if self.entries() == limit::IMPORTED {
            return Err(Fault::at(line, "the file has over 100,000 entries, which is the limit. Split it."));
        }
        match entry {
            Ok(imported) => self.creatures.push(imported),
            Err(cause) => self.faults.push(Fault::at(line, cause)),
        }
        Ok(())
    }

    fn entries(&self) -> usize {
        self.creatures.len() + self.faults.len()
    }
}

#[cfg(test)]
mod tests;
