//! HTTP as the smallest client speaks it, so that tests can also send what no library would.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
};

use serde_json::Value;

use super::PATIENCE;

pub const TOKEN: &str = "test-token";

pub fn request(method: &str, path: &str, body: &str) -> String {
    format!(
        "{method} {path} HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

pub fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

pub fn exchange(address: SocketAddr, request: impl AsRef<[u8]>) -> Reply {
    let mut stream = connect(address);
    stream.write_all(request.as_ref()).unwrap();
    Reply::read(&mut stream)
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    /// None until the whole of it has arrived.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (head, body) = bytes.split_at(bytes.windows(4).position(|four| four == b"\r\n\r\n")? + 4);
        let head = str::from_utf8(head).unwrap();
        let length = head.lines().find_map(|line| line.strip_prefix("Content-Length: "));
        let body = body.get(..length.map_or(0, |length| length.parse().unwrap()))?;
        Some(Self {
            status: head[9..12].parse().unwrap(),
            head: head.into(),
            body: str::from_utf8(body).unwrap().into(),
        })
    }

    pub fn read(stream: &mut TcpStream) -> Self {
        let (mut bytes, mut chunk) = (Vec::new(), vec![0; 1 << 16]);
        loop {
            let count = stream.read(&mut chunk).unwrap();
            assert!(count > 0, "the connection closed after {:?}", String::from_utf8_lossy(&bytes));
            bytes.extend(&chunk[..count]);
            if let Some(reply) = Self::parse(&bytes) {
                return reply;
            }
        }
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn refused(&self, status: u16, saying: &str) -> Value {
        let body: Value = serde_json::from_str(&self.body).unwrap_or_default();
        let says = body["error"].as_str().is_some_and(|message| message.contains(saying));
        assert!(self.status == status && says, "expected {status} with {saying:?}, got {self:?}");
        body
    }
}
