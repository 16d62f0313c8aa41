//! A network between a server and its database, which fails on request.

use std::{
    future::pending,
    io,
    net::SocketAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream, UnixStream},
    runtime::Runtime,
};

use super::{cluster::PASSWORD, server::Site, wait_until};

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    None,
    /// Connections open, and nothing gets through.
    Silence,
    /// The database never hears the next commit, and never learns that the server has gone.
    LoseCommit,
    /// The database makes the next commit, and the server never hears that it did.
    LoseConfirmation,
    /// The next statement that holds [`MARK`] arrives without its last 5 bytes, and its connection stays open.
    WithholdEnd,
    /// The server stops reading in the middle of the next long answer, as a frozen one does.
    StopReading,
    /// Each round trip takes 35 ms.
    Distance,
}

pub const MARK: &str = "cut-off";

pub struct Relay {
    address: SocketAddr,
    fault: Arc<Mutex<Fault>>,
    _runtime: Runtime,
}

impl Relay {
    pub fn to(site: &Site) -> Self {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, fault) = (listener.local_addr().unwrap(), Arc::new(Mutex::new(Fault::None)));
        let (socket, shared) = (site.socket(), fault.clone());
        runtime.spawn(async move {
            while let Ok((server, _)) = listener.accept().await {
                if let Ok(database) = UnixStream::connect(&socket).await {
                    tokio::spawn(carry(server, database, shared.clone()));
                }
            }
        });
        Self { address, fault, _runtime: runtime }
    }

    pub fn url(&self) -> String {
        format!("postgres://photovore:{PASSWORD}@{}/postgres?sslmode=disable", self.address)
    }

    pub fn set(&self, fault: Fault) {
        *self.fault.lock().unwrap() = fault;
    }

    /// For a fault that happens once.
    pub fn wait_for_fault(&self) {
        wait_until("the fault has happened", || *self.fault.lock().unwrap() == Fault::None);
    }
}

async fn carry(mut server: TcpStream, mut database: UnixStream, fault: Arc<Mutex<Fault>>) -> io::Result<()> {
    server.set_nodelay(true)?;
    loop {
        let (mut asked, mut answered) = (Vec::with_capacity(1 << 16), Vec::with_capacity(1 << 16));
        let count = tokio::select! {
            count = server.read_buf(&mut asked) => count?,
            count = database.read_buf(&mut answered) => count?,
        };
        let says = |text: &str| asked.windows(text.len()).any(|word| word == text.as_bytes());
        let is_commit = says("COMMIT\0");
        let now = *fault.lock().unwrap();
        match now {
            _ if count == 0 => return Ok(()),
            Fault::Silence => pending().await,
            Fault::LoseCommit if is_commit => {
                *fault.lock().unwrap() = Fault::None;
                drop(server);
                return pending().await;
            }
            Fault::LoseConfirmation if is_commit => {
                *fault.lock().unwrap() = Fault::None;
                database.write_all(&asked).await?;
                return database.read_buf(&mut answered).await.map(drop);
            }
            Fault::WithholdEnd if says(MARK) => {
                database.write_all(&asked[..asked.len() - 5]).await?;
                *fault.lock().unwrap() = Fault::None;
                return pending().await;
            }
            Fault::StopReading if answered.len() >= 8192 => {
                *fault.lock().unwrap() = Fault::None;
                return pending().await;
            }
            _ => {
                if now == Fault::Distance && !asked.is_empty() {
                    tokio::time::sleep(Duration::from_millis(35)).await;
                }
                database.write_all(&asked).await?;
                server.write_all(&answered).await?;
            }
        }
    }
}
