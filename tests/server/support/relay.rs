//! A network between a server and its database, which fails on request.

use std::{
    future::pending,
    io,
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream, UnixStream},
    runtime::Runtime,
};

use super::cluster::{Cluster, PASSWORD};

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    None,
    /// Connections open, and nothing gets through.
    Silence,
    /// The database never hears the next commit, and never learns that the server has gone.
    LoseCommit,
    /// The database makes the next commit, and the server never hears that it did.
    LoseConfirmation,
}

pub struct Relay {
    address: SocketAddr,
    fault: Arc<Mutex<Fault>>,
    _runtime: Runtime,
}

impl Relay {
    pub fn to(cluster: &Cluster) -> Self {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (address, fault) = (listener.local_addr().unwrap(), Arc::new(Mutex::new(Fault::None)));
        let (socket, shared) = (cluster.socket(), fault.clone());
        runtime.spawn(async move {
            while let Ok((server, _)) = listener.accept().await {
                tokio::spawn(carry(server, UnixStream::connect(&socket).await.unwrap(), shared.clone()));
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
}

async fn carry(mut server: TcpStream, mut database: UnixStream, fault: Arc<Mutex<Fault>>) -> io::Result<()> {
    server.set_nodelay(true)?;
    loop {
        let (mut asked, mut answered) = (Vec::with_capacity(1 << 16), Vec::with_capacity(1 << 16));
        let count = tokio::select! {
            count = server.read_buf(&mut asked) => count?,
            count = database.read_buf(&mut answered) => count?,
        };
        let is_commit = asked.windows(7).any(|word| word == b"COMMIT\0");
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
            _ => {
                database.write_all(&asked).await?;
                server.write_all(&answered).await?;
            }
        }
    }
}
