//! Every way in which a call can fail, with its message and its status.

use axum::{
    Json,
    http::{HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};

use crate::api::ErrorBody;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error("this call needs the header `Authorization: Bearer TOKEN`")]
    NoToken,
    #[error("the token is wrong")]
    WrongToken,
    #[error("there is no such path: /openapi.json lists the calls")]
    UnknownPath,
    #[error("there is no context `{0}`: GET /v1/contexts lists them")]
    UnknownContext(String),
    #[error("this path does not take {0}: the Allow header says what it takes")]
    WrongMethod(Method),
    #[error("timed out while waiting for the rest of the request's {0}")]
    Stalled(&'static str),
    #[error("seq {given} is below this robot's last, {last}: after a restart, take a new name or go on from next_seq")]
    OldSeq { given: u64, last: u64 },
    #[error("{0}")]
    Declined(String),
    #[error(
        "the store's state for `{context}` does not fit this server's XML, so restart it with the right one: {cause}"
    )]
    OtherConfiguration { context: String, cause: String },
    #[error("the body is too large: the limit is {limit_bytes} bytes")]
    TooLarge { limit_bytes: usize },
    /// Well formed, but not valid for the context.
    #[error("{0}")]
    Invalid(String),
    #[error("this context already has {0} robots, which is the limit (--max-robots): idle ones expire")]
    TooManyRobots(usize),
    #[error("the store is unavailable, as {0}: try again, with the same seq")]
    Unavailable(&'static str),
}

impl Refusal {
    pub const STORE_FAILED: Self = Self::Unavailable("the server's log explains");

    fn status(&self) -> StatusCode {
        match self {
            Self::Malformed(_) => StatusCode::BAD_REQUEST,
            Self::NoToken | Self::WrongToken => StatusCode::UNAUTHORIZED,
            Self::UnknownPath | Self::UnknownContext(_) => StatusCode::NOT_FOUND,
            Self::WrongMethod(_) => StatusCode::METHOD_NOT_ALLOWED,
            Self::Stalled(_) => StatusCode::REQUEST_TIMEOUT,
            Self::OldSeq { .. } | Self::Declined(_) | Self::OtherConfiguration { .. } => StatusCode::CONFLICT,
            Self::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Invalid(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::TooManyRobots(_) => StatusCode::TOO_MANY_REQUESTS,
            Self::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn body(&self) -> ErrorBody {
        let next_seq = if let Self::OldSeq { last, .. } = self { last.checked_add(1) } else { None };
        ErrorBody { error: self.to_string(), next_seq }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status(), Json(self.body())).into_response();
        let (name, value) = match self {
            Self::NoToken | Self::WrongToken => (header::WWW_AUTHENTICATE, "Bearer"),
            Self::Stalled(_) | Self::TooLarge { .. } => (header::CONNECTION, "close"),
            Self::Unavailable(_) => (header::RETRY_AFTER, "1"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}
