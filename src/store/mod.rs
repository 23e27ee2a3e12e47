//! The storage, in SQLite. A write is on disk before its transaction returns.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::app::{Storage, Write};

const FILE: &str = "overboard.sqlite";
/// "OVBD", in the file's header, to tell our database from anyone else's.
const APPLICATION_ID: i32 = 0x4f56_4244;

/// The schema's version is the number of these that have been applied. Add to the end, and never edit one.
const MIGRATIONS: &[&str] = &["PRAGMA application_id = 1331053124;
     CREATE TABLE records (key TEXT PRIMARY KEY NOT NULL, record TEXT NOT NULL) STRICT;"];

pub struct Store(Connection);

impl Store {
    pub fn open(folder: &Path) -> Result<Self, String> {
        fs::create_dir_all(folder)
            .map_err(|error| format!("cannot use the data folder {}: {error}.", folder.display()))?;
        let path = folder.join(FILE);
        let refuse = |why: String| format!("cannot open {}: {why}", path.display());
        if path.exists() {
            inspect(&path)
                .map_err(|why| refuse(why + " It has been left untouched. `--data` names another folder."))?;
        }
        let mut connection = connect(&path).map_err(|error| refuse(error.to_string()))?;
        let migrations = Migrations::new(MIGRATIONS.iter().map(|sql| M::up(sql)).collect());
        migrations.to_latest(&mut connection).map_err(|error| refuse(error.to_string()))?;
        Ok(Self(connection))
    }

    /// Reads, decides and writes as one transaction, so that not even a second program can come between.
    pub fn transact<T>(
        &mut self,
        writing: bool,
        decide: impl FnOnce(&dyn Storage) -> (T, Vec<Write>),
    ) -> rusqlite::Result<T> {
        let behavior = if writing { TransactionBehavior::Immediate } else { TransactionBehavior::Deferred };
        let transaction = self.0.transaction_with_behavior(behavior)?;
        let (decided, writes) = decide(&transaction);
        for Write { key, record } in writes {
            match record {
                Some(record) => transaction
                    .prepare_cached("INSERT OR REPLACE INTO records VALUES (?, ?)")?
                    .execute([key, record])?,
                None => transaction.prepare_cached("DELETE FROM records WHERE key = ?")?.execute([key])?,
            };
        }
        transaction.commit()?;
        Ok(decided)
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(10))?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    Ok(connection)
}

/// Looks a database over without the means to change it.
fn inspect(path: &Path) -> Result<(), String> {
    let look = || {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let number = |sql| connection.query_one(sql, [], |row| row.get::<_, i32>(0));
        let health: String = connection.query_one("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        let tables = number("SELECT count(*) FROM sqlite_schema")?;
        let whole = health == "ok" && connection.prepare("SELECT key, record FROM records").is_ok();
        Ok((whole, tables, number("PRAGMA application_id")?, number("PRAGMA user_version")?))
    };
    match look().map_err(|error: rusqlite::Error| format!("it is damaged, or not a database ({error})."))? {
        // An empty one is left by a first start that was cut short.
        (_, 0, 0, 0) => Ok(()),
        (_, _, id, _) if id != APPLICATION_ID => Err("it is another program's database.".into()),
        (.., version) if version > MIGRATIONS.len() as i32 => Err(format!(
            "it is from a newer overboard (version {version}; this one reads up to {}). Update this one.",
            MIGRATIONS.len()
        )),
        (false, ..) => Err("it is damaged.".into()),
        _ => Ok(()),
    }
}

impl Storage for Transaction<'_> {
    fn get(&self, key: &str) -> Result<Option<String>, String> {
        let get = || {
            self.prepare_cached("SELECT record FROM records WHERE key = ?")?
                .query_one([key], |row| row.get(0))
                .optional()
        };
        get().map_err(|error| error.to_string())
    }

    fn keys(&self, prefix: &str) -> Result<Vec<String>, String> {
        let keys = || -> rusqlite::Result<Vec<String>> {
            let mut keys =
                self.prepare_cached("SELECT key FROM records WHERE key >= ?1 AND key < ?1 || char(127) ORDER BY key")?;
            keys.query_map([prefix], |row| row.get(0))?.collect()
        };
        keys().map_err(|error| error.to_string())
    }
}
