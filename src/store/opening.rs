//! Opens the database, or says why not and leaves it as it is.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::FILE;
use crate::app::FORMAT;

/// "OVBD", in the file's header, to tell our database from anyone else's.
const APPLICATION_ID: i32 = 0x4f56_4244;
const SCHEMA: &str = "CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY NOT NULL, record TEXT NOT NULL) STRICT";

pub fn open(folder: &Path) -> Result<Connection, String> {
    fs::create_dir_all(folder).map_err(|error| format!("cannot use the data folder {}: {error}.", folder.display()))?;
    let path = folder.join(FILE);
    let inspected = if path.exists() { inspect(&path) } else { Ok(()) };
    inspected.and_then(|()| connect(&path).map_err(cause)).map_err(|why| {
        format!("cannot open {}: {why} It has been left untouched. `--data` names another folder.", path.display())
    })
}

fn cause(error: rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "the file or its folder is read-only, or belongs to another user.".into()
        }
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
            format!("it is damaged, or not a database ({error}).")
        }
        _ => format!("{error}."),
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(10))?;
    // Without it, macOS calls a write done while it is still in the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    transaction.execute_batch(SCHEMA)?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    // Older records stay as they are. This keeps out an older program, which would call the newer ones damaged.
    transaction.pragma_update(None, "user_version", FORMAT)?;
    transaction.commit()?;
    Ok(connection)
}

/// Looks a database over without the means to change it.
fn inspect(path: &Path) -> Result<(), String> {
    let look = || {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let number = |sql| connection.query_one(sql, [], |row| row.get::<_, i64>(0));
        let health: String = connection.query_one("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        let tables = number("SELECT count(*) FROM sqlite_schema")?;
        let whole = health == "ok" && connection.prepare("SELECT key, record FROM records").is_ok();
        Ok((whole, tables, number("PRAGMA application_id")?, number("PRAGMA user_version")?))
    };
    match look().map_err(cause)? {
        // An empty one is left by a first start that was cut short.
        (_, 0, 0, 0) => Ok(()),
        (_, _, id, _) if id != i64::from(APPLICATION_ID) => Err("it is another program's database.".into()),
        (.., format) if format > i64::from(FORMAT) => Err(format!(
            "it is from a newer overboard (format {format}; this one reads up to {FORMAT}). Update this one."
        )),
        (false, ..) => Err("it is damaged.".into()),
        _ => Ok(()),
    }
}
