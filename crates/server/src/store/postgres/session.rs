//! Reads and writes the tables, and remembers how much of each context's history it has seen.

use std::{collections::HashMap, time::Duration};

use sqlx::{query, query_as, query_scalar};

use super::{
    address::Address,
    link::{Failure, Link},
    locks::{Locked, Locks},
};
use crate::store::contract::{Begun, Change, FORMAT_VERSION, News, Row, StoreError, check_version};

/// The timeout is for each statement, so a large context goes in pages. One ends with the row that reaches a limit.
const PAGE_ROWS: usize = 4096;
const PAGE_BYTES: usize = 1 << 20;
/// Replicas that start together take turns at creating the tables. Any number will do; this spells "photovor".
const SET_UP_LOCK: i64 = 0x7068_6f74_6f76_6f72;

pub struct Session {
    link: Link,
    locks: Locks,
    /// It ends with the connection, as the next one may reach a standby that missed some commits.
    seen: HashMap<String, Seen>,
}

struct Seen {
    revision: i64,
    /// The transaction that wrote the context's first row. A restore brings back old revision numbers, which then mean
    /// other commits, but it can't bring this back.
    origin: Option<String>,
}

impl Session {
    pub async fn open(address: &Address, timeout: Duration) -> Result<Self, StoreError> {
        let mut link = Link::open(address, timeout).await?;
        Ok(Self { locks: Locks::new(&mut link).await?, link, seen: HashMap::new() })
    }

    pub async fn create(&mut self, contexts: &[&str]) -> Result<Vec<String>, StoreError> {
        if self.has_no_tables().await? {
            self.create_tables().await?;
        }
        self.check_format().await?;

        // A conflict would wait for whoever is writing that row.
        let add = query(
            "INSERT INTO photovore_contexts (name) \
             SELECT unnest($1::text[]) EXCEPT SELECT name FROM photovore_contexts ORDER BY 1 \
             ON CONFLICT (name) DO NOTHING",
        );
        self.link.ask(async |it| add.bind(contexts).execute(it).await).await?;
        let names = query_scalar("SELECT name FROM photovore_contexts WHERE revision > 0 ORDER BY name");
        Ok(self.link.ask(async |it| names.fetch_all(it).await).await?)
    }

    pub async fn read(&mut self, context: &str) -> Result<Vec<Row>, StoreError> {
        self.check_format().await?;
        // Taken first, so that whatever is committed between two pages counts as unseen.
        self.note_seen(context).await?;
        Ok(self.rows_since(context, 0).await?)
    }

    pub async fn lock(&mut self, contexts: &[&str]) -> Result<Vec<Locked>, Failure> {
        self.locks.begin(&mut self.link, contexts).await
    }

    pub async fn catch_up(&mut self, contexts: &[&str], locked: &[Locked]) -> Result<Begun, StoreError> {
        let mut begun = Begun { now_ms: 0, news: Vec::new() };
        for &context in contexts {
            let Some(&(_, revision, removal_revision, ref origin, now_ms)) = locked.iter().find(|it| it.0 == context)
            else {
                let holder = self.locks.holders.get(context).cloned();
                self.seen.retain(|name, _| name != context || holder.is_some());
                begun.news.push(holder.map_or(News::Missing, News::Locked));
                continue;
            };
            begun.now_ms = begun.now_ms.max(u64::try_from(now_ms)?);
            let leads_here =
                |seen: &&mut Seen| seen.origin == *origin && (removal_revision..=revision).contains(&seen.revision);
            let seen = self.seen.get_mut(context).filter(leads_here);
            begun.news.push(match seen.map(|seen| std::mem::replace(&mut seen.revision, revision)) {
                Some(seen) if seen == revision => News::Written(Vec::new()),
                Some(seen) => News::Written(self.rows_since(context, seen).await?),
                None => News::Stale,
            });
        }
        Ok(begun)
    }

    pub async fn commit(&mut self, changes: &[Change]) -> Result<(), Failure> {
        for change in changes {
            self.write(change).await?;
        }
        // Committing nothing but locks would still wait for the disk.
        self.link.run(if changes.is_empty() { "ROLLBACK" } else { "COMMIT" }).await
    }

    async fn has_no_tables(&mut self) -> Result<bool, Failure> {
        // `to_regclass` would answer from a cache, which misses tables that were made during a wait.
        let is_missing = query_scalar(
            "SELECT NOT EXISTS (SELECT FROM pg_class WHERE relname = 'photovore_format' AND pg_table_is_visible(oid))",
        );
        self.link.ask(async |it| is_missing.fetch_one(it).await).await
    }

    async fn create_tables(&mut self) -> Result<(), Failure> {
        self.link.run("BEGIN").await?;
        let lock = query("SELECT pg_advisory_xact_lock($1)").bind(SET_UP_LOCK);
        self.link.ask(async |it| lock.execute(it).await).await?;
        if self.has_no_tables().await? {
            self.link.run(include_str!("schema.sql")).await?;
            let mark = query("INSERT INTO photovore_format VALUES ($1)").bind(FORMAT_VERSION);
            self.link.ask(async |it| mark.execute(it).await).await?;
        }
        self.link.run("COMMIT").await
    }

    async fn check_format(&mut self) -> Result<(), StoreError> {
        let version = query_scalar("SELECT version FROM photovore_format");
        check_version(self.link.ask(async |it| version.fetch_one(it).await).await?)
    }

    async fn note_seen(&mut self, context: &str) -> Result<(), Failure> {
        // Tables are locked as `FROM` names them, and a restore locks the rows first. The other order could deadlock.
        let now = query_as(
            "SELECT revision, origin FROM \
                 (SELECT (SELECT xmin::text FROM photovore_rows WHERE context = $1 ORDER BY key LIMIT 1) AS origin) \
                 AS first_row, photovore_contexts \
             WHERE name = $1",
        );
        let (revision, origin) = self.link.ask(async |it| now.bind(context).fetch_one(it).await).await?;
        self.seen.insert(context.into(), Seen { revision, origin });
        Ok(())
    }

    async fn rows_since(&mut self, context: &str, revision: i64) -> Result<Vec<Row>, Failure> {
        let mut rows: Vec<Row> = Vec::new();
        loop {
            let last_key = rows.last().map_or(&[][..], |(key, _)| key);
            let page = query_as(
                "SELECT key, value FROM ( \
                     SELECT key, value, sum(length(value)) OVER (ORDER BY key) - length(value) AS bytes_before \
                     FROM photovore_rows WHERE context = $1 AND revision > $2 AND key > $3 ORDER BY key LIMIT $4 \
                 ) AS page WHERE bytes_before < $5 ORDER BY key",
            );
            let page = page.bind(context).bind(revision).bind(last_key).bind(PAGE_ROWS as i64).bind(PAGE_BYTES as i64);
            let page: Vec<Row> = self.link.ask(async |it| page.fetch_all(it).await).await?;
            let is_last = page_length(&page).is_none();
            rows.extend(page);
            if is_last {
                return Ok(rows);
            }
        }
    }

    async fn write(&mut self, change: &Change) -> Result<(), Failure> {
        let Change { context, removes_all, removed_keys, written } = change;
        let removes = *removes_all || !removed_keys.is_empty();
        let raise = query_scalar(
            "UPDATE photovore_contexts \
             SET revision = revision + 1, removal_revision = CASE WHEN $2 THEN revision + 1 ELSE removal_revision END \
             WHERE name = $1 RETURNING revision",
        );
        let revision: i64 = self.link.ask(async |it| raise.bind(context).bind(removes).fetch_one(it).await).await?;
        if removes {
            let remove = query("DELETE FROM photovore_rows WHERE context = $1 AND ($2 OR key = ANY($3))");
            let remove = remove.bind(context).bind(removes_all).bind(removed_keys);
            self.link.ask(async |it| remove.execute(it).await).await?;
        }
        let mut unwritten = written.as_slice();
        while !unwritten.is_empty() {
            let page;
            (page, unwritten) = unwritten.split_at(page_length(unwritten).unwrap_or(unwritten.len()));
            let (keys, values): (Vec<&[u8]>, Vec<&[u8]>) =
                page.iter().map(|(key, value)| (key.as_slice(), value.as_slice())).unzip();
            let write = query(
                "INSERT INTO photovore_rows (context, key, value, revision) \
                 SELECT $1, key, value, $4 FROM unnest($2::bytea[], $3::bytea[]) AS written (key, value) \
                 ON CONFLICT (context, key) DO UPDATE SET value = excluded.value, revision = excluded.revision",
            );
            let write = write.bind(context).bind(keys).bind(values).bind(revision);
            self.link.ask(async |it| write.execute(it).await).await?;
        }
        match self.seen.get_mut(context).filter(|_| !removes_all) {
            Some(seen) => seen.revision = revision,
            None => self.note_seen(context).await?,
        }
        Ok(())
    }
}

/// How many of these rows fill a page, if they do.
fn page_length(rows: &[Row]) -> Option<usize> {
    let mut bytes = 0;
    let last = (1..).zip(rows).find(|&(count, (_, value))| {
        bytes += value.len();
        count == PAGE_ROWS || bytes >= PAGE_BYTES
    });
    last.map(|(count, _)| count)
}
