//! Many robots at once. Each keeps its connections open, and waits for one answer before it sends its next event.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
    time::{Duration, Instant},
};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    task::JoinSet,
};

use super::wire::{Reply, request};

/// A robot's request, from its number and its `seq`.
pub type Script = fn(usize, u64) -> String;

/// A choice at each odd `seq` and a verdict at each even one, so `seq` events make `seq / 2` updates.
pub fn choose_and_judge(robot: usize, seq: u64) -> String {
    let turn = robot as u64 + seq / 2;
    let event = if seq % 2 == 1 { format!("1,\"values\":[{}]", turn % 4) } else { (2 + turn % 3 / 2).to_string() };
    request("POST", "/v1/events", &format!(r#"{{"context":"doors","robot":"r{robot}","seq":{seq},"event":{event}}}"#))
}

pub struct Swarm {
    script: Script,
    /// Each robot's last `seq` that was answered with 200.
    acknowledged: Vec<Arc<AtomicU64>>,
}

impl Swarm {
    pub fn new(robots: usize, script: Script) -> Self {
        Self { script, acknowledged: (0..robots).map(|_| Arc::default()).collect() }
    }

    pub fn acknowledged(&self) -> impl Iterator<Item = u64> {
        self.acknowledged.iter().map(|seq| seq.load(SeqCst))
    }

    /// Each robot goes on from its last acknowledged event to `last_seq`, and gives how long each answer took.
    ///
    /// It takes the servers in turn. After a failure it sends the same event to the next, and stops when all fail.
    pub fn run(&self, servers: &[SocketAddr], last_seq: u64) -> Vec<Duration> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            let robots = self.acknowledged.iter().enumerate();
            let robots: JoinSet<_> =
                robots.map(|(robot, seq)| drive(self.script, robot, seq.clone(), servers.to_vec(), last_seq)).collect();
            robots.join_all().await.concat()
        })
    }
}

async fn drive(
    script: Script,
    robot: usize,
    acknowledged: Arc<AtomicU64>,
    servers: Vec<SocketAddr>,
    last_seq: u64,
) -> Vec<Duration> {
    let mut streams = Vec::new();
    for server in servers {
        streams.extend(TcpStream::connect(server).await);
    }
    let (mut latencies, mut buffer) = (Vec::new(), Vec::with_capacity(1024));
    while !streams.is_empty() && acknowledged.load(SeqCst) < last_seq {
        let seq = acknowledged.load(SeqCst) + 1;
        let (turn, started) = ((robot + seq as usize) % streams.len(), Instant::now());
        match ask(&mut streams[turn], &script(robot, seq), &mut buffer).await {
            Some(reply) if reply.status < 500 => {
                assert_eq!(reply.status, 200, "{}", reply.body);
                latencies.push(started.elapsed());
                acknowledged.store(seq, SeqCst);
            }
            _ => drop(streams.remove(turn)),
        }
    }
    latencies
}

async fn ask(stream: &mut TcpStream, request: &str, buffer: &mut Vec<u8>) -> Option<Reply> {
    stream.write_all(request.as_bytes()).await.ok()?;
    buffer.clear();
    while stream.read_buf(buffer).await.ok()? > 0 {
        if let Some(reply) = Reply::parse(buffer) {
            return Some(reply);
        }
    }
    None
}
