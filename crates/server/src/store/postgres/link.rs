//! One connection, on which nothing waits for long, and whose errors name their cause.

use std::time::Duration;

use sqlx::{Connection, PgConnection, query, raw_sql};

use super::address::Address;
use crate::store::contract::StoreError;

/// Each is a share of `--store-timeout-s`. They rise, so that whoever knows most about a delay is the one to end it.
pub mod patience {
    pub const LOCK: f64 = 0.75;
    pub const STATEMENT: f64 = 0.875;
    /// Until another replica ends a session that has stalled. A live one has given up at 1.
    pub const STALL: f64 = 1.5;
    /// Until the database does, which it can only between statements.
    pub const IDLE: f64 = 2.0;
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("it gave no answer in {0:?}")]
    Silence(Duration),
    #[error("another session, such as a restore, has held a lock on its tables for too long")]
    LockWait,
    #[error("a statement took too long: is it overloaded?")]
    Slow,
    #[error("its tables are missing or half restored: finish the restore, or restart the server to create them")]
    NoTables,
    #[error("{0}")]
    Other(String),
}

pub struct Link {
    connection: PgConnection,
    timeout: Duration,
}

impl Link {
    pub async fn open(address: &Address, timeout: Duration) -> Result<Self, StoreError> {
        let connection = within(timeout, PgConnection::connect_with(&address.options()?)).await?;
        let mut link = Self { connection, timeout };
        // A stricter isolation would not see the commit that a lock waited for.
        let settings = query(
            "SELECT set_config('default_transaction_isolation', 'read committed', false), \
                    set_config('synchronous_commit', 'on', false), \
                    set_config('lock_timeout', $1::text, false), \
                    set_config('statement_timeout', $2::text, false), \
                    set_config('idle_in_transaction_session_timeout', $3::text, false)",
        );
        let limits = [patience::LOCK, patience::STATEMENT, patience::IDLE].map(|share| link.share_ms(share));
        link.ask(async |it| limits.into_iter().fold(settings, |all, ms| all.bind(ms)).execute(it).await).await?;
        Ok(link)
    }

    pub fn share_ms(&self, share: f64) -> i32 {
        self.timeout.mul_f64(share).as_millis() as i32
    }

    pub async fn ask<T>(&mut self, call: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>) -> Result<T, Failure> {
        within(self.timeout, call(&mut self.connection)).await
    }

    pub async fn run(&mut self, sql: &'static str) -> Result<(), Failure> {
        self.ask(async |it| raw_sql(sql).execute(it).await).await.map(drop)
    }
}

async fn within<T>(timeout: Duration, call: impl Future<Output = sqlx::Result<T>>) -> Result<T, Failure> {
    let result = tokio::time::timeout(timeout, call).await.map_err(|_| Failure::Silence(timeout))?;
    result.map_err(|error| match &error {
        sqlx::Error::RowNotFound => Failure::NoTables,
        sqlx::Error::Database(error) => match error.code().as_deref() {
            Some("55P03") => Failure::LockWait,
            Some("57014") => Failure::Slow,
            // No such table, or no primary key for ON CONFLICT. A restore adds those last.
            Some("42P01" | "42P10") => Failure::NoTables,
            _ => Failure::Other(error.message().into()),
        },
        _ => Failure::Other(error.to_string()),
    })
}
