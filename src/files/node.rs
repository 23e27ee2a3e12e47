//! One tree for TOML and JSON alike, so that each key has one reader.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Fault, Object};

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub line: Option<u32>,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Text, a number or a boolean. People quote all three, so the quotes carry no meaning.
    Word(String),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

/// The text of a file that is UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, Fault> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) => Err(Fault::at(
            text.lines().position(|line| line.contains('\u{fffd}')).map(|index| index as u32 + 1),
            "this is not UTF-8 text. Open it in its editor and save it as UTF-8 (in a spreadsheet, \"CSV UTF-8\").",
        )),
    }
}

impl Node {
    pub fn from_toml(text: &str) -> Result<Self, Fault> {
        let lines = Lines(text.match_indices('\n').map(|(at, _)| at).collect());
        match DeTable::parse(text) {
            Ok(table) => Ok(Self { line: None, value: lines.table(table.get_ref()) }),
            Err(error) => {
                let line = error.span().map(|span| lines.of(span.start));
                let cause = error.message().trim_end_matches('.');
                let first = text.trim_start_matches(['[', ' ', '\t', '\r', '\n']).lines().next().unwrap_or_default();
                let fix = if first.starts_with('{') || first.contains([',', ';', '\t']) && !first.contains(['=', '#']) {
                    "Characters and spreadsheets go to `overboard import` or the Party page, and an export to \"Import a backup\"."
                } else if cause.contains("duplicate") {
                    "Give each key once, and start each creature with [[creature]]."
                } else if line
                    .and_then(|line| text.lines().nth(line as usize - 1))
                    .is_some_and(|line| line.contains('\u{a0}'))
                {
                    "The line has a no-break space, as pasted text often does. Type its spaces again."
                } else {
                    "Each line is key = value, with words and units in straight quotes: duration = \"10 min\"."
                };
                Err(Fault::at(line, format!("this is not valid TOML: {cause}. {fix}")))
            }
        }
    }

    /// A null stands for a key left out.
    pub fn from_object(object: &Object) -> Self {
        let given = object.iter().filter(|(_, value)| !value.is_null());
        Self {
            line: None,
            value: Value::Table(given.map(|(key, value)| (key.clone(), Self::from_json(value))).collect()),
        }
    }

    pub fn from_json(json: &serde_json::Value) -> Self {
        let value = match json {
            serde_json::Value::Object(object) => return Self::from_object(object),
            serde_json::Value::Array(items) => Value::List(items.iter().map(Self::from_json).collect()),
            serde_json::Value::String(text) => Value::Word(text.clone()),
            other => Value::Word(other.to_string()),
        };
        Self { line: None, value }
    }
}

/// Where each line of a text ends.
struct Lines(Vec<usize>);

impl Lines {
    fn of(&self, offset: usize) -> u32 {
        self.0.partition_point(|&end| end < offset) as u32 + 1
    }

    fn table(&self, table: &DeTable) -> Value {
        Value::Table(table.iter().map(|(key, value)| (key.get_ref().to_string(), self.node(value))).collect())
    }

    fn node(&self, spanned: &Spanned<DeValue>) -> Node {
        let value = match spanned.get_ref() {
            DeValue::String(text) => Value::Word(text.to_string()),
            DeValue::Integer(number) => Value::Word(number.to_string()),
            DeValue::Float(number) => Value::Word(number.to_string()),
            DeValue::Boolean(flag) => Value::Word(flag.to_string()),
            DeValue::Datetime(time) => Value::Word(time.to_string()),
            DeValue::Array(items) => Value::List(items.iter().map(|item| self.node(item)).collect()),
            DeValue::Table(table) => self.table(table),
        };
        Node { line: Some(self.of(spanned.span().start)), value }
    }
}
