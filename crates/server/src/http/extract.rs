//! Reads the parts of a request, within limits of size and time.

use std::{future::poll_fn, pin::Pin, sync::Arc, time::Duration};

use axum::{
    body::{Body, HttpBody},
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout_at};
use vsla::Config;

use super::Service;
use crate::refusal::Refusal;

/// A body earns time as it arrives, so that a large one gets through and a trickle does not.
const SLOWEST_BYTES_PER_S: f64 = 50_000.0;

/// The context that the path names.
pub struct NamedContext(pub Arc<Config>);

impl FromRequestParts<Arc<Service>> for NamedContext {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, service: &Arc<Service>) -> Result<Self, Refusal> {
        let path = Path::<String>::from_request_parts(parts, service).await;
        service.find(&path.map_err(|rejection| Refusal::Malformed(rejection.body_text()))?).map(Self)
    }
}

impl Service {
    pub fn find(&self, context: &str) -> Result<Arc<Config>, Refusal> {
        self.learners.find(context).cloned().ok_or_else(|| Refusal::UnknownContext(context.into()))
    }

    /// Whatever its `Content-Type` says, since small clients often send none.
    pub async fn read(&self, mut body: Body, limit_bytes: usize) -> Result<Vec<u8>, Refusal> {
        let (started, mut bytes) = (Instant::now(), Vec::new());
        loop {
            if body.size_hint().lower().saturating_add(bytes.len() as u64) > limit_bytes as u64 {
                return Err(Refusal::TooLarge { limit_bytes });
            }
            let earned = started + Duration::from_secs_f64(bytes.len() as f64 / SLOWEST_BYTES_PER_S);
            let deadline = earned.min(Instant::now()) + self.client_timeout;
            let next = timeout_at(deadline, poll_fn(|task| Pin::new(&mut body).poll_frame(task))).await;
            let Some(frame) = next.map_err(|_| Refusal::Stalled("body"))? else { return Ok(bytes) };
            let frame = frame.map_err(|error| Refusal::Malformed(format!("the body is incomplete: {error}")))?;
            bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
        }
    }
}

pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    if bytes.is_empty() {
        return Err(Refusal::Malformed("the body is empty: send JSON, with a Content-Length header".into()));
    }
    let text = photovore_files::decode(bytes).text;
    serde_json::from_str(&text).map_err(|error| {
        // Tracking the field costs time, so only a failure is parsed that way.
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(&text));
        Refusal::Malformed(match tracked {
            Err(tracked) if error.is_data() => format!("the JSON does not fit this call: {tracked}"),
            _ => format!("the body is not valid JSON: {error}"),
        })
    })
}
