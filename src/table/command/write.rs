//! Commands as the JSON that a button or a form sends.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Deed, Rolled, Verb};
use crate::files::{Object, creature};
use crate::rules::{Creature, Entry};
use crate::table::Preset;
use crate::table::play::swimmer::Id;

/// A command whose other keys a form's fields will give.
#[derive(Serialize)]
pub struct Form {
    #[serde(rename = "do")]
    verb: Verb,
    #[serde(skip_serializing_if = "Option::is_none")]
    who: Option<Id>,
    /// Empty, for a form that is sent with nothing changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<Object>,
}

impl Verb {
    pub fn form(self) -> Form {
        Form { verb: self, who: None, set: matches!(self, Self::Edit | Self::Scene).then(Object::new) }
    }

    pub fn form_for(self, who: Id) -> Form {
        Form { who: Some(who), ..self.form() }
    }
}

fn as_json(value: &impl Serialize, f: &mut fmt::Formatter) -> fmt::Result {
    f.write_str(&serde_json::to_string(value).map_err(|_| fmt::Error)?)
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        as_json(self, f)
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        as_json(self, f)
    }
}

impl Serialize for Rolled {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.bonus_dice {
            Some(extra) => to.collect_str(&format_args!("{}{extra:+}", self.number)),
            None => to.serialize_i32(self.number),
        }
    }
}

pub(super) fn creatures<S: Serializer>(creatures: &[Creature], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(creatures.iter().map(creature::write))
}

pub(super) fn entry<S: Serializer>(entry: &Entry, to: S) -> Result<S::Ok, S::Error> {
    creature::write_entry(*entry).serialize(to)
}

pub(super) fn preset<S: Serializer>(preset: &Preset, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(preset.name)
}
