//! Accepts connections, bounds how many there are and how long they stall, and winds them down.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::AsyncWriteExt,
    net::{TcpListener, TcpSocket, TcpStream, lookup_host},
    sync::{Semaphore, watch},
    time::{sleep, timeout},
};

use super::patient_stream::PatientStream;
use crate::{Options, refusal::Refusal, terminal::say};

const HEADER_BYTES: usize = 16 * 1024;
/// Room for a whole swarm that connects at once.
const BACKLOG: u32 = 4096;
const LINGER: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(500);

pub async fn listen(address: &str) -> io::Result<(TcpListener, SocketAddr)> {
    let address = lookup_host(address).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart needs this on Unix. On Windows it would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_nodelay(true)?;
    socket.bind(address)?;
    let bound = socket.local_addr()?;
    Ok((socket.listen(BACKLOG)?, bound))
}

/// Returns after `stop`, once the calls under way are answered or have had the client timeout to finish.
pub async fn serve(listener: TcpListener, router: Router, options: &Options, stop: impl Future<Output = ()>) {
    let patience = Duration::from_secs(options.client_timeout_s.into());
    let places = Arc::new(Semaphore::new(options.max_connections as usize));
    let stopping = watch::Sender::new(());
    let accept = async {
        while let Ok(place) = places.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _)) => {
                    let conversation = converse(stream, router.clone(), patience, stopping.subscribe());
                    tokio::spawn(async move {
                        conversation.await;
                        drop(place);
                    });
                }
                Err(error) => {
                    say(format_args!("warning: cannot accept a connection: {error}"));
                    sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                }
            }
        }
    };
    tokio::select! {
        () = accept => {}
        () = stop => {}
    }
    drop(listener);
    stopping.send_replace(());
    let _ = timeout(patience, stopping.closed()).await;
}

async fn converse(stream: TcpStream, router: Router, patience: Duration, mut stopping: watch::Receiver<()>) {
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_header_size(HEADER_BYTES)
        // Simple clients close their side after the request, and look for `Content-Length` in that spelling.
        .half_close(true)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(PatientStream::new(stream, patience)), TowerToHyperService::new(router));
    let ended = tokio::select! {
        ended = &mut connection => ended,
        _ = stopping.changed() => {
            std::pin::Pin::new(&mut connection).graceful_shutdown();
            let _ = connection.await;
            return;
        }
    };
    let parts = connection.into_parts();
    // With nothing read, the connection was only idle.
    let has_stalled = ended.is_err_and(|error| error.is_timeout()) && !parts.read_buf.is_empty();
    let _ = timeout(LINGER, close(parts.io.into_inner().into_inner(), has_stalled)).await;
}

async fn close(mut stream: TcpStream, has_stalled: bool) -> io::Result<()> {
    // hyper itself gives up on stalled headers without a word.
    if has_stalled {
        let body = serde_json::to_string(&Refusal::Stalled("headers").body())?;
        let head = "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Type: application/json";
        stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).await?;
        stream.shutdown().await?;
    }
    // Closing with bytes unread resets the connection, and a client that is still sending would lose its refusal.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await.map(drop)
}
