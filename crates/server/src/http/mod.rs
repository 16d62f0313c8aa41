//! The routes, their description, and the token check in front of them.

mod calls;
mod connection;
mod extract;
mod patient_stream;
mod views;

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::{FromRequestParts, State},
    http::{Method, header, request::Parts},
    middleware::from_extractor_with_state,
    routing::get,
};
use tokio::sync::Mutex;
use utoipa::{
    OpenApi,
    openapi::security::{Http, HttpAuthScheme, SecurityScheme},
};
use utoipa_axum::{router::OpenApiRouter, routes};
use vsla::Learners;

pub use self::connection::{listen, serve};
use crate::{Options, api::ErrorBody, refusal::Refusal, token::Token, updater::Updater};

struct Service {
    learners: Learners,
    updater: Updater,
    token: Token,
    client_timeout: Duration,
    max_import_bytes: usize,
    /// An import can be large, so one is in memory at a time.
    import_turn: Mutex<()>,
}

type Shared = State<Arc<Service>>;

#[derive(OpenApi)]
#[openapi(
    info(title = "Photovore learner", description = "Robots send events and get actions, and learn which ones work."),
    components(schemas(ErrorBody)),
    security(("token" = []))
)]
struct Description;

pub fn router(learners: Learners, updater: Updater, token: Token, options: &Options) -> Router {
    let service = Arc::new(Service {
        learners,
        updater,
        token,
        client_timeout: Duration::from_secs(options.client_timeout_s.into()),
        max_import_bytes: options.max_import_mb as usize * 1_000_000,
        import_turn: Mutex::new(()),
    });
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(calls::send_event))
        .routes(routes!(calls::list_contexts))
        .routes(routes!(calls::show_context))
        .routes(routes!(calls::list_strategies))
        .routes(routes!(calls::export_state, calls::import_state, calls::reset_state))
        // This guards the routes above it.
        .route_layer(from_extractor_with_state::<Authorized, _>(service.clone()))
        .routes(routes!(calls::health))
        .split_for_parts();
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", bearer);
    let description = Arc::new(description);
    router
        .route("/openapi.json", get(async move || Json(description)))
        .method_not_allowed_fallback(async |method: Method| Refusal::WrongMethod(method))
        .fallback(async || Refusal::UnknownPath)
        .with_state(service)
}

struct Authorized;

impl FromRequestParts<Arc<Service>> for Authorized {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, service: &Arc<Service>) -> Result<Self, Refusal> {
        let value = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let bearer = value.and_then(|value| value.split_once(' '));
        let (_, offered) =
            bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).ok_or(Refusal::NoToken)?;
        if service.token.matches(offered.trim()) { Ok(Self) } else { Err(Refusal::WrongToken) }
    }
}
