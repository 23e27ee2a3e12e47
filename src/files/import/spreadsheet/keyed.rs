//! JSON whose keys are a spreadsheet's headers.

use super::{LEFT_COLUMNS, cells, headers};
use crate::files::import::draft::Draft;
use crate::files::import::formats::Format;
use crate::files::import::json::{Json, Read};

pub const KEYED: Format = Format {
    name: "JSON with a spreadsheet's headers",
    recognizes: |entry| {
        // A backup's "Characters" is a list of creatures, and no name.
        let plain = entry
            .entries()
            .take(LEFT_COLUMNS)
            .filter(|(key, value)| headers::key(key).is_some_and(|(key, _)| key != "name" || value.size() == 1));
        headers::has_needed(plain.map(|(key, _)| key)) == [true; 2]
    },
    read,
};

fn read(entry: Json, draft: &mut Draft) -> Read<()> {
    let mut row = Vec::new();
    for (header, value) in entry.entries().take(LEFT_COLUMNS) {
        match headers::key(header) {
            // "stats": { "str": 16 }
            None if value.entries().filter(|(key, _)| headers::key(key).is_some()).count() >= 3 => {
                row.extend(value.entries().take(LEFT_COLUMNS).map(|(header, value)| (header, cell(value))));
            }
            Some(("hp", _)) if value.is_table() => {
                let parts =
                    [&["current", "value", "average"][..], &["max", "maximum"]].map(|keys| cell(value.first(keys)));
                row.push((header, parts.join("/").trim_matches('/').to_owned()));
            }
            Some(("strength" | "dexterity" | "constitution", _)) if value.is_table() => {
                row.push((header, cell(value.first(&["score", "value"]))));
            }
            Some(("class", _)) if value.is_table() => {
                row.push((header, value.entries().map(|(_, part)| cell(part)).collect::<Vec<_>>().join(", ")));
            }
            _ => row.push((header, cell(value))),
        }
    }
    let columns = headers::read(row.iter().map(|(header, _)| *header));
    let cells = || columns.iter().zip(row.iter().map(|(_, cell)| cell.as_str()));
    let unread = cells().filter(|(column, cell)| column.key.is_none() && !cells::is_blank(cell));
    draft.unread = unread.map(|(column, _)| column.header.clone()).collect();
    cells::read(draft, cells())
}

/// A value as it would be typed in a cell.
fn cell(value: Json) -> String {
    let text = value.first(&["desc", "description", "text", "content"]);
    if value.has("name") && !text.is_null() {
        format!("{}. {}\n", value.text("name").trim_end_matches('.'), cell(text))
    } else if value.is_list() {
        value.list("").into_iter().flatten().map(cell).collect::<Vec<_>>().join(", ").replace("\n, ", "\n")
    } else if value.has("name") {
        value.entries().map(|(_, part)| cell(part)).collect::<Vec<_>>().join(" ")
    } else if value.is_table() {
        value.entries().map(|(key, part)| format!("{key} {}", cell(part))).collect::<Vec<_>>().join(", ")
    } else {
        value.word("").unwrap_or_default()
    }
}
