//! The storage, in SQLite. A write is on disk before its transaction returns.

mod opening;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior};

use crate::app::{Storage, Write};

const FILE: &str = "overboard.sqlite";
/// Where SQLite keeps the latest writes until it moves them into `FILE`.
const LOG: &str = "overboard.sqlite-wal";

pub struct Store {
    folder: PathBuf,
    /// With the files that it was opened on.
    open: Option<(Connection, [Option<u64>; 2])>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, String> {
        let mut store = Self { folder: folder.to_owned(), open: None };
        store.connection().map_err(|error| error.to_string())?;
        Ok(store)
    }

    /// Reads, decides and writes as one transaction, so that not even a second program can come between.
    pub fn transact<T>(
        &mut self,
        writing: bool,
        decide: impl FnOnce(&dyn Storage) -> (T, Vec<Write>),
    ) -> Result<T, Box<dyn Error + Send + Sync>> {
        let behavior = if writing { TransactionBehavior::Immediate } else { TransactionBehavior::Deferred };
        let transaction = self.connection()?.transaction_with_behavior(behavior)?;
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

    /// Leaves everything in the one file. An emptied log also cannot spoil another file that has taken its name.
    pub fn close(&mut self) -> rusqlite::Result<()> {
        if let Some((connection, _)) = &self.open {
            connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
        }
        self.open = None;
        Ok(())
    }

    /// A connection to the files that are in the folder now. SQLite would go on writing to deleted ones.
    fn connection(&mut self) -> Result<&mut Connection, Box<dyn Error + Send + Sync>> {
        let (path, rescued) = (self.folder.join(FILE), self.folder.join("overboard.rescued"));
        if let Some((connection, _)) = self.open.as_ref().filter(|(_, files)| *files != identify(&self.folder)) {
            let deleted = !path.try_exists()?;
            if deleted {
                fs::create_dir_all(&self.folder)?;
                let copy = fs::File::create(&rescued)?;
                connection.execute("VACUUM INTO ?", [rescued.to_string_lossy()])?;
                copy.sync_all()?;
            }
            self.close()?;
            if deleted {
                fs::rename(rescued, path)?;
            }
        }
        let open = match self.open.take() {
            Some(open) => open,
            None => (opening::open(&self.folder)?, identify(&self.folder)),
        };
        Ok(&mut self.open.insert(open).0)
    }
}

/// Tells the folder's files from others of the same names.
#[cfg(unix)]
fn identify(folder: &Path) -> [Option<u64>; 2] {
    use std::os::unix::fs::MetadataExt;
    [FILE, LOG].map(|name| fs::metadata(folder.join(name)).ok().map(|file| file.ino()))
}

/// Windows lets nobody delete or replace a file that SQLite has open.
#[cfg(not(unix))]
fn identify(_: &Path) -> [Option<u64>; 2] {
    [FILE, LOG].map(|_| None)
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
