//! The shared store. Replicas take turns at a context by locking its row, and catch up by its revision number.

use std::{collections::HashMap, time::Duration};

use sqlx::{Connection, PgConnection, postgres::PgConnectOptions, query, query_as, query_scalar, raw_sql};
use tokio::runtime::Runtime;

use super::{Begun, Change, FORMAT_VERSION, News, Row, Store, StoreError, Wanted, check_version};

/// The timeout is for each statement, so a large context goes in several.
const ROWS_PER_STATEMENT: u16 = 1024;
/// Replicas that start together take turns at creating the tables. Any number will do; this spells "photovor".
const SET_UP_LOCK: i64 = 0x7068_6f74_6f76_6f72;
/// A stricter level, if the database defaults to one, would not see the commit that the lock waited for.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED";

pub struct Postgres {
    runtime: Runtime,
    address: PgConnectOptions,
    timeout: Duration,
    session: Option<Session>,
}

struct Session {
    connection: PgConnection,
    timeout: Duration,
    /// What the caller has seen. It ends with the connection, as the next one may reach a restored backup.
    revisions: HashMap<String, i64>,
}

impl Postgres {
    pub fn new(url: &str, timeout: Duration) -> Result<Self, StoreError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self { runtime, address: url.parse()?, timeout, session: None })
    }

    /// An error drops the connection, which frees its locks.
    fn with_session<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut Session) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.runtime.block_on(async {
            let mut session = match self.session.take() {
                Some(session) => session,
                None => Session::open(&self.address, self.timeout).await?,
            };
            let result = work(&mut session).await?;
            self.session = Some(session);
            Ok(result)
        })
    }
}

impl Store for Postgres {
    fn contexts(&mut self) -> Result<Vec<String>, StoreError> {
        self.with_session(async |session| {
            let names = query_scalar("SELECT name FROM photovore_contexts WHERE revision > 0 ORDER BY name");
            within(session.timeout, names.fetch_all(&mut session.connection)).await
        })
    }

    fn begin(&mut self, wanted: &[Wanted]) -> Result<Begun, StoreError> {
        self.with_session(async |session| session.begin(wanted).await)
    }

    fn commit(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        self.with_session(async |session| {
            for change in changes {
                session.write(change).await?;
            }
            // Committing nothing but locks would still wait for the disk.
            session.run(if changes.is_empty() { "ROLLBACK" } else { "COMMIT" }).await
        })
    }
}

impl Session {
    async fn open(address: &PgConnectOptions, timeout: Duration) -> Result<Self, StoreError> {
        let connection = within(timeout, PgConnection::connect_with(address)).await?;
        let mut session = Self { connection, timeout, revisions: HashMap::new() };
        // The timeouts free the locks of a replica that has frozen or been cut off.
        let settings = query(
            "SELECT set_config('statement_timeout', $1, false), \
                    set_config('idle_in_transaction_session_timeout', $1, false), \
                    set_config('synchronous_commit', 'on', false)",
        );
        within(timeout, settings.bind((2 * timeout).as_millis().to_string()).execute(&mut session.connection)).await?;
        session.set_up_tables().await?;
        Ok(session)
    }

    async fn set_up_tables(&mut self) -> Result<(), StoreError> {
        self.run(BEGIN).await?;
        let lock = query("SELECT pg_advisory_xact_lock($1)").bind(SET_UP_LOCK);
        within(self.timeout, lock.execute(&mut self.connection)).await?;
        let is_new = query_scalar("SELECT to_regclass('photovore_format') IS NULL");
        if within(self.timeout, is_new.fetch_one(&mut self.connection)).await? {
            self.run(include_str!("schema.sql")).await?;
            let mark = query("INSERT INTO photovore_format VALUES ($1)").bind(FORMAT_VERSION);
            within(self.timeout, mark.execute(&mut self.connection)).await?;
        }
        let version = query_scalar("SELECT version FROM photovore_format");
        check_version(within(self.timeout, version.fetch_one(&mut self.connection)).await?)?;
        self.run("COMMIT").await
    }

    async fn begin(&mut self, wanted: &[Wanted<'_>]) -> Result<Begun, StoreError> {
        let names: Vec<&str> = wanted.iter().map(|wanted| wanted.context).collect();
        if names.iter().any(|&name| !self.revisions.contains_key(name)) {
            let add = query(
                "INSERT INTO photovore_contexts (name) SELECT unnest($1::text[]) ORDER BY 1 ON CONFLICT DO NOTHING",
            );
            within(self.timeout, add.bind(&names).execute(&mut self.connection)).await?;
        }
        self.run(BEGIN).await?;
        // Every replica locks in order of name, so none can deadlock. The clock is read after the wait.
        let lock = query_as(
            "SELECT name, revision, removal_revision, (extract(epoch FROM clock_timestamp()) * 1000)::bigint \
             FROM (SELECT * FROM photovore_contexts WHERE name = ANY($1) ORDER BY name FOR UPDATE) AS locked",
        );
        let locked: Vec<(String, i64, i64, i64)> =
            within(self.timeout, lock.bind(&names).fetch_all(&mut self.connection)).await?;

        let mut begun = Begun { now_ms: 0, news: Vec::new() };
        for &Wanted { context, is_cached } in wanted {
            let &(_, revision, removal_revision, now_ms) =
                locked.iter().find(|(name, ..)| name == context).ok_or("a context was deleted while in use")?;
            begun.now_ms = begun.now_ms.max(u64::try_from(now_ms)?);
            let seen = self.revisions.insert(context.into(), revision);
            begun.news.push(match seen.filter(|seen| is_cached && (removal_revision..=revision).contains(seen)) {
                Some(seen) if seen == revision => News::Written(Vec::new()),
                Some(seen) => News::Written(self.rows_since(context, seen).await?),
                None => News::All(self.rows_since(context, 0).await?),
            });
        }
        Ok(begun)
    }

    async fn rows_since(&mut self, context: &str, revision: i64) -> Result<Vec<Row>, StoreError> {
        let mut rows: Vec<Row> = Vec::new();
        loop {
            let last_key = rows.last().map_or(&[][..], |(key, _)| key);
            let page = query_as(
                "SELECT key, value FROM photovore_rows WHERE context = $1 AND revision > $2 AND key > $3 \
                 ORDER BY key LIMIT $4",
            );
            let page = page.bind(context).bind(revision).bind(last_key).bind(i64::from(ROWS_PER_STATEMENT));
            let page: Vec<Row> = within(self.timeout, page.fetch_all(&mut self.connection)).await?;
            let is_last = page.len() < ROWS_PER_STATEMENT.into();
            rows.extend(page);
            if is_last {
                return Ok(rows);
            }
        }
    }

    async fn write(&mut self, change: &Change) -> Result<(), StoreError> {
        let Change { context, removes_all, removed_keys, written } = change;
        let removes = *removes_all || !removed_keys.is_empty();
        let raise = query_scalar(
            "UPDATE photovore_contexts \
             SET revision = revision + 1, removal_revision = CASE WHEN $2 THEN revision + 1 ELSE removal_revision END \
             WHERE name = $1 RETURNING revision",
        );
        let revision: i64 =
            within(self.timeout, raise.bind(context).bind(removes).fetch_one(&mut self.connection)).await?;
        self.revisions.insert(context.clone(), revision);
        if removes {
            let remove = query("DELETE FROM photovore_rows WHERE context = $1 AND ($2 OR key = ANY($3))");
            let remove = remove.bind(context).bind(removes_all).bind(removed_keys);
            within(self.timeout, remove.execute(&mut self.connection)).await?;
        }
        for rows in written.chunks(ROWS_PER_STATEMENT.into()) {
            let (keys, values): (Vec<&[u8]>, Vec<&[u8]>) =
                rows.iter().map(|(key, value)| (key.as_slice(), value.as_slice())).unzip();
            let write = query(
                "INSERT INTO photovore_rows (context, key, value, revision) \
                 SELECT $1, key, value, $4 FROM unnest($2::bytea[], $3::bytea[]) AS written (key, value) \
                 ON CONFLICT (context, key) DO UPDATE SET value = excluded.value, revision = excluded.revision",
            );
            let write = write.bind(context).bind(keys).bind(values).bind(revision);
            within(self.timeout, write.execute(&mut self.connection)).await?;
        }
        Ok(())
    }

    async fn run(&mut self, sql: &'static str) -> Result<(), StoreError> {
        within(self.timeout, raw_sql(sql).execute(&mut self.connection)).await.map(drop)
    }
}

async fn within<T>(timeout: Duration, call: impl Future<Output = sqlx::Result<T>>) -> Result<T, StoreError> {
    Ok(tokio::time::timeout(timeout, call).await.map_err(|_| format!("it gave no answer in {timeout:?}"))??)
}
