//! The default store: a redb file with a table for each context. One process at a time has it.

mod watched;

use std::{
    collections::HashSet,
    io::ErrorKind,
    path::{Path, PathBuf},
    time::SystemTime,
};

use redb::{
    Database, DatabaseError, ReadableDatabase, ReadableTable, StorageBackend, TableDefinition, TableError, TableHandle,
};

use self::watched::WatchedFile;
use super::contract::{Begun, Change, FORMAT_VERSION, News, Row, Store, StoreError, check_version};

const FORMAT: TableDefinition<&str, i64> = TableDefinition::new("photovore");
const VERSION_KEY: &str = "version";
const CONTEXT_PREFIX: &str = "context ";
/// Rows are read once, so redb's default of a gigabyte would only hold memory.
const CACHE_BYTES: usize = 8 << 20;

type Rows<'a> = TableDefinition<'a, &'static [u8], &'static [u8]>;

pub struct Embedded {
    path: PathBuf,
    file: Option<OpenFile>,
}

struct OpenFile {
    database: Database,
    watched: WatchedFile,
    /// The contexts that were read since it was opened, which nobody else can have changed.
    already_read: HashSet<String>,
}

impl Embedded {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), file: None }
    }

    /// An error closes the file, because redb takes no more writes until it is opened again.
    fn with_file<T>(&mut self, work: impl FnOnce(&mut OpenFile) -> Result<T, StoreError>) -> Result<T, StoreError> {
        let mut file = self.file.take().map_or_else(|| open(&self.path, false), Ok)?;
        let result = work(&mut file)?;
        file.watched.check()?;
        self.file = Some(file);
        Ok(result)
    }
}

impl Store for Embedded {
    fn create(&mut self, _: &[&str]) -> Result<Vec<String>, StoreError> {
        self.file = Some(open(&self.path, true)?);
        self.with_file(|file| {
            let transaction = file.database.begin_read()?;
            let tables = transaction.list_tables()?;
            Ok(tables.filter_map(|table| Some(table.name().strip_prefix(CONTEXT_PREFIX)?.into())).collect())
        })
    }

    fn read(&mut self, context: &str) -> Result<Vec<Row>, StoreError> {
        self.with_file(|file| {
            file.already_read.insert(context.into());
            read_rows(&file.database, context)
        })
    }

    fn begin(&mut self, contexts: &[&str]) -> Result<Begun, StoreError> {
        self.with_file(|file| {
            let news =
                |&context| if file.already_read.contains(context) { News::Written(Vec::new()) } else { News::Stale };
            let now_ms = u64::try_from(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis())?;
            Ok(Begun { now_ms, news: contexts.iter().map(news).collect() })
        })
    }

    fn commit(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        if changes.is_empty() {
            return Ok(());
        }
        self.with_file(|file| {
            let transaction = file.database.begin_write()?;
            for change in changes {
                let name = table_name(&change.context);
                if change.removes_all {
                    transaction.delete_table(Rows::new(&name))?;
                }
                let mut table = transaction.open_table(Rows::new(&name))?;
                for key in &change.removed_keys {
                    table.remove(key.as_slice())?;
                }
                for (key, value) in &change.written {
                    table.insert(key.as_slice(), value.as_slice())?;
                }
            }
            Ok(transaction.commit()?)
        })
    }
}

fn open(path: &Path, may_create: bool) -> Result<OpenFile, StoreError> {
    let gone = |state| format!("it {state}: put a copy back, or restart the server to begin with nothing learned");
    let watched = match WatchedFile::open(path, may_create) {
        Err(error) if !may_create && error.kind() == ErrorKind::NotFound => Err(gone("was deleted or moved"))?,
        opened => opened?,
    };
    if !may_create && watched.len()? == 0 {
        return Err(gone("was emptied").into());
    }
    let mut builder = Database::builder();
    builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true);
    let database = match builder.create_with_backend(watched.clone()) {
        Err(DatabaseError::DatabaseAlreadyOpen) => {
            return Err("another server has it open: stop that one, or share a PostgreSQL store".into());
        }
        opened => opened?,
    };
    let transaction = database.begin_write()?;
    if transaction.list_tables()?.next().is_none() {
        transaction.open_table(FORMAT)?.insert(VERSION_KEY, FORMAT_VERSION)?;
        sync_folder(path)?;
    }
    let version = transaction.open_table(FORMAT)?.get(VERSION_KEY)?.map(|version| version.value());
    check_version(version.ok_or("it is another program's database")?)?;
    transaction.commit()?;
    Ok(OpenFile { database, watched, already_read: HashSet::new() })
}

/// A new file survives a power cut only once its folder is on disk too. Only Unix can open a folder.
fn sync_folder(path: &Path) -> std::io::Result<()> {
    match std::path::absolute(path)?.parent() {
        Some(folder) if cfg!(unix) => std::fs::File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

fn read_rows(database: &Database, context: &str) -> Result<Vec<Row>, StoreError> {
    let table = match database.begin_read()?.open_table(Rows::new(&table_name(context))) {
        Err(TableError::TableDoesNotExist(_)) => return Ok(Vec::new()),
        table => table?,
    };
    let rows = table.iter()?.map(|row| row.map(|(key, value)| (key.value().to_vec(), value.value().to_vec())));
    Ok(rows.collect::<Result<_, _>>()?)
}

fn table_name(context: &str) -> String {
    format!("{CONTEXT_PREFIX}{context}")
}
