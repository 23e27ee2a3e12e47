//! A creature being read, under the keys of a scene file, so that one reader checks every format.

use serde_json::Value;

use super::Imported;
use super::json::Read;
use crate::files::{Object, creature, quoted};
use crate::rules::{ColdResponse, Named, Roll};

/// Nobody checks more than this.
const MOST_NOTES: usize = 30;

pub struct Draft {
    /// What messages call it.
    owner: String,
    keys: Object,
    notes: Vec<String>,
}

pub fn modifier(score: f64) -> f64 {
    ((score - 10.0) / 2.0).floor()
}

/// The proficiency bonus at a level or a challenge rating.
pub fn proficiency(level: f64) -> f64 {
    ((level.max(1.0) + 7.0) / 4.0).floor()
}

impl Draft {
    /// `place` stands for a creature that has no name.
    pub fn new(name: &str, place: &str) -> Self {
        let name = name.trim();
        let owner = if name.is_empty() { place } else { name };
        let owner = owner.chars().take(80).collect::<String>().replace(['\n', '\r'], " ");
        let keys = Object::from_iter((!name.is_empty()).then(|| ("name".to_owned(), name.into())));
        Self { owner, keys, notes: Vec::new() }
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.insert(key.to_owned(), value.into());
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.keys.get(key)
    }

    /// As text, since JSON would turn a sum that is not finite into null, and so into the default.
    pub fn number(&mut self, key: &str, number: f64) {
        self.set(key, number.to_string());
    }

    /// Adds to a list, once.
    pub fn add(&mut self, key: &str, word: &str) {
        if let Value::Array(words) = self.keys.entry(key).or_insert_with(|| Value::Array(Vec::new()))
            && !words.iter().any(|other| other == word)
        {
            words.push(word.into());
        }
    }

    pub fn scores(&mut self, scores: [f64; 3]) {
        for (key, score) in ["strength", "dexterity", "constitution"].into_iter().zip(scores) {
            self.number(key, score);
        }
    }

    /// A total that is only the ability's modifier is left out, so that it follows a corrected score.
    pub fn bonus(&mut self, roll: Roll, total: f64) {
        let score = |key| self.get(key).and_then(Value::as_str).and_then(|score| score.parse().ok()).map(modifier);
        let untrained = match roll {
            Roll::Athletics => score("strength"),
            Roll::Acrobatics | Roll::DexterityCheck => score("dexterity"),
            Roll::ConSave => score("constitution"),
            Roll::DeathSave => Some(0.0),
        };
        if untrained != Some(total) {
            self.number(roll.name(), total);
        }
    }

    pub fn hit_points(&mut self, hp: f64, max_hp: f64, temp_hp: f64) {
        if hp > max_hp {
            self.note(format!("It has {hp} hit points and a maximum of {max_hp}. The maximum was taken."));
        }
        self.number("hp", hp.min(max_hp).max(0.0));
        self.number("max_hp", max_hp);
        self.number("temp_hp", temp_hp);
    }

    pub fn cold(&mut self, [resistant, immune, vulnerable]: [bool; 3]) {
        let response = match (resistant, vulnerable) {
            _ if immune => ColdResponse::Immune,
            (true, false) => ColdResponse::Resistant,
            (false, true) => ColdResponse::Vulnerable,
            (false, false) => ColdResponse::Normal,
            (true, true) => {
                self.note("It is both resistant and vulnerable to cold. They were taken to cancel.");
                ColdResponse::Normal
            }
        };
        self.set("cold", response.name());
    }

    pub fn note(&mut self, note: impl Into<String>) {
        let note = if self.notes.len() < MOST_NOTES { note.into() } else { "There is more that was not read.".into() };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Notes something that the sheet has and the creature does not get.
    pub fn left_out(&mut self, what: &str, why: &str) {
        self.note(format!("Not counted: {what}, {}.", quoted(why.trim())));
    }

    pub fn finish(self, read: Read<()>) -> Result<Imported, String> {
        read.map_err(|cause| format!("{}: {cause}", self.owner))?;
        if !self.keys.contains_key("name") {
            return Err(format!("{}: `name` is missing.", self.owner));
        }
        let creature = creature::from_object(&self.keys).map_err(|faults| faults.causes())?;
        Ok(Imported { creature, notes: self.notes })
    }
}
