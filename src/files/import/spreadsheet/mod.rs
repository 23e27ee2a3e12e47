//! A spreadsheet saved as CSV or TSV: a row of headers, and then a row for each creature.

mod cells;
mod headers;

use csv::{ReaderBuilder, StringRecord};

use super::draft::Draft;
use super::{Import, Imported, KNOWN};
use crate::files::{Fault, quoted};
use headers::Column;

/// How far down the headers may be, under a title and remarks.
const TOP_ROWS: usize = 50;
/// How many columns are looked at to tell the headers from a title.
const LEFT_COLUMNS: usize = 200;
/// Far more than a row of any sheet. It bounds the memory of a file that is one long line.
const LONGEST_LINE: usize = 1 << 20;

/// The rows that have anything in them, each with its line.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (u32, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let (mut counted, mut line) = (0, 1);
    let records = reader.into_records().flatten().filter(|row| row.iter().any(|cell| !cell.trim().is_empty()));
    records.map(move |row| {
        // The reader's own count is of the line ends before the row, short of any blank lines.
        let start = row.position().map_or(counted, |position| position.byte() as usize);
        let start = start + text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count() as u32;
        counted = start;
        (line, row)
    })
}

pub fn read(text: &str) -> Result<Import, Fault> {
    let unknown = || Fault::at(None, format!("this is no file that can be imported. {KNOWN}"));
    if text.split(['\n', '\r']).any(|line| line.len() > LONGEST_LINE) {
        return Err(unknown());
    }
    // The headers are the row, under whichever delimiter, in which the most columns are known.
    let top = &text[..text.floor_char_boundary(LONGEST_LINE)];
    let candidates = b",;\t|".iter().flat_map(|&delimiter| {
        rows(top, delimiter).take(TOP_ROWS).enumerate().map(move |(index, (line, row))| (delimiter, index, line, row))
    });
    let known =
        |row: &StringRecord| row.iter().take(LEFT_COLUMNS).filter(|header| headers::key(header).is_some()).count();
    let best = candidates.min_by_key(|(_, index, _, row)| (std::cmp::Reverse(known(row)), *index));
    let (delimiter, index, line, headers) = best.filter(|(.., row)| known(row) > 0).ok_or_else(unknown)?;
    let columns = headers::read(&headers).map_err(|cause| Fault::at(Some(line), cause))?;

    let hp = columns.iter().position(|column| column.key == Some("hp"));
    let mut import = Import::new("Spreadsheet");
    let repeats = |row: &StringRecord| row.iter().map(str::trim).eq(headers.iter().map(str::trim));
    for (line, row) in rows(text, delimiter).skip(index + 1).filter(|(_, row)| !repeats(row) && !sums_up(row)) {
        import.add(Some(line), read_row(&columns, hp, &row))?;
    }
    Ok(import)
}

fn sums_up(row: &StringRecord) -> bool {
    let label = row.iter().map(str::trim).find(|cell| !cell.is_empty()).unwrap_or_default().trim_end_matches(':');
    ["total", "totals", "average"].iter().any(|word| label.eq_ignore_ascii_case(word))
}

fn read_row(columns: &[Column], hp: Option<usize>, row: &StringRecord) -> Result<Imported, String> {
    let cells = || columns.iter().zip(row.iter().map(cells::tidy)).filter(|(_, cell)| !cells::is_blank(cell));
    let name = cells().find(|(column, _)| column.key == Some("name")).map_or("", |(_, cell)| cell);
    let mut draft = Draft::new(name, "this row");
    let unread = cells().filter(|(column, _)| column.key.is_none()).map(|(column, _)| quoted(&column.header));
    let unread: Vec<String> = unread.take(12).collect();
    if !unread.is_empty() {
        draft.note(format!("These columns were not read: {}.", unread.join(", ")));
    }
    if hp.is_some_and(|index| row.get(index).map(cells::tidy).is_none_or(cells::is_blank)) {
        draft.note("Its present hit points are empty, so it was taken to be unhurt.");
    }
    let read = match row.iter().skip(columns.len()).find(|cell| !cell.trim().is_empty()) {
        Some(extra) => Err(format!("{} is past the last column. Put quotes around a cell with commas.", quoted(extra))),
        None => cells::read(&mut draft, cells()),
    };
    draft.finish(read)
}
