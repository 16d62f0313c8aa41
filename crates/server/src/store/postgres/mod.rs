//! The shared store. Replicas take turns at a context by locking its row, and catch up by its revision number.

mod address;
mod link;
mod locks;
mod session;

use std::time::Duration;

use tokio::runtime::Runtime;

use self::{address::Address, link::Failure, session::Session};
use super::contract::{Begun, Change, Row, Store, StoreError};

pub struct Postgres {
    runtime: Runtime,
    address: Address,
    timeout: Duration,
    session: Option<Session>,
}

impl Postgres {
    pub fn new(url: &str, timeout: Duration) -> Result<Self, StoreError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self { runtime, address: Address::parse(url)?, timeout, session: None })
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
    fn create(&mut self, contexts: &[&str]) -> Result<Vec<String>, StoreError> {
        self.with_session(async |session| session.create(contexts).await)
    }

    fn read(&mut self, context: &str) -> Result<Vec<Row>, StoreError> {
        self.with_session(async |session| session.read(context).await)
    }

    fn begin(&mut self, contexts: &[&str]) -> Result<Begun, StoreError> {
        self.with_session(async |session| match session.lock(contexts).await {
            // This one leaves the connection, since a new one would have to read everything again.
            Err(Failure::LockWait) => Ok(Err(Failure::LockWait.into())),
            locked => session.catch_up(contexts, &locked?).await.map(Ok),
        })?
    }

    fn commit(&mut self, changes: &[Change]) -> Result<(), StoreError> {
        self.with_session(async |session| Ok(session.commit(changes).await?))
    }
}
