//! Takes turns at contexts. One that stays locked is left out, so that the others are served meanwhile.

use std::collections::HashMap;

use sqlx::{query, query_as, query_scalar};

use super::link::{Failure, Link, patience};
use crate::terminal::say;

/// Every replica shares this advisory lock, which tells it from other sessions. Any will do; this spells "photovor".
const REPLICA_MARK: [i32; 2] = [0x7068_6f74, 0x6f76_6f72];
/// `pg_restore --clean` locks this table first. In any other order, the two could deadlock.
const BEGIN: &str = "BEGIN; LOCK TABLE photovore_rows IN ACCESS SHARE MODE";

/// A context's name, `revision`, `removal_revision` and origin, and the time in ms.
pub type Locked = (String, i64, i64, Option<String>, i64);

pub struct Locks {
    /// Describes the sessions that have kept contexts for too long, by context.
    pub holders: HashMap<String, String>,
}

impl Locks {
    pub async fn new(link: &mut Link) -> Result<Self, Failure> {
        let mark = query("SELECT pg_advisory_lock_shared($1, $2)").bind(REPLICA_MARK[0]).bind(REPLICA_MARK[1]);
        link.ask(async |it| mark.execute(it).await).await?;
        Ok(Self { holders: HashMap::new() })
    }

    /// Begins a transaction. After a [`Failure::LockWait`] there is none, and the link is still good.
    pub async fn begin(&mut self, link: &mut Link, contexts: &[&str]) -> Result<Vec<Locked>, Failure> {
        if self.holders.is_empty() {
            match self.lock(link, contexts).await {
                Err(Failure::LockWait) => {}
                other => return other,
            }
        }
        end_stalled_replicas(link).await?;
        self.holders = holders(link).await?;
        self.lock(link, contexts).await
    }

    async fn lock(&self, link: &mut Link, contexts: &[&str]) -> Result<Vec<Locked>, Failure> {
        let free: Vec<&str> = contexts.iter().copied().filter(|&name| !self.holders.contains_key(name)).collect();
        // Every replica locks in order of name, so none can deadlock. The clock is read after the wait.
        let lock = query_as(
            "SELECT name, revision, removal_revision, \
                    (SELECT xmin::text FROM photovore_rows WHERE context = name ORDER BY key LIMIT 1), \
                    (extract(epoch FROM clock_timestamp()) * 1000)::bigint \
             FROM (SELECT * FROM photovore_contexts WHERE name = ANY($1) ORDER BY name FOR UPDATE) AS locked",
        );
        let locked = async {
            link.run(BEGIN).await?;
            link.ask(async |it| lock.bind(free).fetch_all(it).await).await
        };
        match locked.await {
            // Several short waits in a row add up to a slow statement.
            Err(Failure::LockWait | Failure::Slow) => link.run("ROLLBACK").await.and(Err(Failure::LockWait)),
            other => other,
        }
    }
}

/// No timeout of the database's ends a statement that waits on its socket. The replica loses only what it had not yet
/// committed, and so had not answered.
async fn end_stalled_replicas(link: &mut Link) -> Result<(), Failure> {
    let end = query_scalar(
        "SELECT CASE WHEN pg_terminate_backend(pid) THEN pid END FROM pg_stat_activity \
         WHERE datname = current_database() AND usename = session_user AND wait_event_type = 'Client' \
           AND state_change < now() - $1 * interval '1 ms' \
           AND pid IN (SELECT pid FROM pg_locks WHERE relation = to_regclass('photovore_rows')) \
           AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND (classid, objid) = ($2::oid, $3::oid))",
    );
    let end = end.bind(link.share_ms(patience::STALL)).bind(REPLICA_MARK[0]).bind(REPLICA_MARK[1]);
    let ended: Vec<Option<i32>> = link.ask(async |it| end.fetch_all(it).await).await?;
    for process in ended.into_iter().flatten() {
        say(format_args!("warning: ended PostgreSQL's process {process}, whose replica had stalled with a lock"));
    }
    Ok(())
}

async fn holders(link: &mut Link) -> Result<HashMap<String, String>, Failure> {
    // A locked row's `xmax` is its holder's transaction. When that began is hidden from other roles.
    let holders = query_as(
        "SELECT name, format('process %s (%s, as %s)', pid, application_name, usename) \
         FROM photovore_contexts JOIN pg_stat_activity ON backend_xid = photovore_contexts.xmax \
         WHERE coalesce(xact_start < now() - $1 * interval '1 ms', true)",
    );
    let holders = holders.bind(link.share_ms(patience::LOCK));
    Ok(link.ask(async |it| holders.fetch_all(it).await).await?.into_iter().collect())
}
