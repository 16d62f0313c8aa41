//! One function for each call. Its doc comment and attribute are its part of the OpenAPI description.

use axum::{
    Json,
    body::Body,
    extract::{Query, State, rejection::QueryRejection},
    http::header,
    response::{IntoResponse, Response},
};
use tokio::task::block_in_place;
use utoipa::{IntoParams, IntoResponses};
use vsla::{Capacity, Context, LoadError};

use super::{
    Service, Shared,
    extract::{NamedContext, parse_json},
    views,
};
use crate::{
    api::{
        CapacityQuery, ContextList, ContextReport, ErrorBody, EventAnswer, EventRequest, Health, ROBOT_NAME_CHARS,
        StateSummary, StrategyList,
    },
    refusal::Refusal,
};

const EVENT_BYTES: usize = 4096;

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[expect(dead_code, reason = "it only describes what `NamedContext` reads")]
struct ContextPath {
    /// `Id` or `Id:Session`, as in the XML.
    #[param(example = "robot")]
    context: String,
}

#[derive(IntoResponses)]
#[expect(dead_code, reason = "it only describes what `Refusal` sends")]
enum ContextErrors {
    /// The request is malformed.
    #[response(status = 400)]
    Malformed(ErrorBody),
    /// The token is missing or wrong.
    #[response(status = 401)]
    Unauthorized(ErrorBody),
    /// There is no such context.
    #[response(status = 404)]
    Unknown(ErrorBody),
    /// `seq` is too low, the client can't hold the strategies, or the store holds another configuration's state.
    #[response(status = 409)]
    Conflict(ErrorBody),
    /// The store is unavailable. The call may or may not have taken effect.
    #[response(status = 503)]
    Unavailable(ErrorBody),
}

#[derive(IntoResponses)]
#[expect(dead_code, reason = "it only describes what `Refusal` sends")]
enum BodyErrors {
    /// The body stalled.
    #[response(status = 408)]
    Stalled(ErrorBody),
    /// The body is too large.
    #[response(status = 413)]
    TooLarge(ErrorBody),
    /// The body is not valid for this context.
    #[response(status = 422)]
    Invalid(ErrorBody),
}

/// Send an event, and get an action
///
/// The answer comes once what the event taught is durable.
#[utoipa::path(post, path = "/v1/events", tag = "learning", request_body = EventRequest, responses(
    (status = 200, body = EventAnswer, description = "What to do now."),
    (status = 429, body = ErrorBody, description = "The context has no room for another robot."),
    ContextErrors,
    BodyErrors,
))]
pub async fn send_event(State(service): Shared, body: Body) -> Result<Json<EventAnswer>, Refusal> {
    let request: EventRequest = parse_json(&service.read(body, EVENT_BYTES).await?)?;
    if !(1..=ROBOT_NAME_CHARS).contains(&request.robot.chars().count()) {
        return Err(Refusal::Malformed(format!("`robot` must have from 1 to {ROBOT_NAME_CHARS} characters")));
    }
    let config = service.find(&request.context)?;
    let chosen = service.updater.run(config.clone(), |live| live.handle(request)).await?;
    Ok(Json(views::answer(&config, chosen)))
}

/// List the contexts
#[utoipa::path(get, path = "/v1/contexts", tag = "learning", responses(
    (status = 200, body = ContextList, description = "Every context in the XML."),
    (status = 401, body = ErrorBody, description = "The token is missing or wrong."),
))]
pub async fn list_contexts(State(service): Shared) -> Json<ContextList> {
    Json(ContextList { contexts: service.learners.configs().iter().map(|config| config.context_name()).collect() })
}

/// See what a context has learned
#[utoipa::path(get, path = "/v1/contexts/{context}", tag = "learning", params(ContextPath), responses(
    (status = 200, body = ContextReport, description = "Its updates and probabilities."),
    ContextErrors,
))]
pub async fn show_context(State(service): Shared, NamedContext(config): NamedContext) -> Result<Response, Refusal> {
    let (context, robots) =
        service.updater.run(config, |live| Ok((live.context().clone(), live.robot_count()))).await?;
    Ok(block_in_place(|| Json(views::report(&context, robots)).into_response()))
}

/// Fetch a context's strategies
///
/// All robots in a context share one list, so a client that can't hold it is sent to another session.
#[utoipa::path(
    get,
    path = "/v1/contexts/{context}/strategies",
    tag = "learning",
    params(ContextPath, CapacityQuery),
    responses((status = 200, body = StrategyList, description = "In order of id."), ContextErrors),
)]
pub async fn list_strategies(
    State(service): Shared,
    NamedContext(config): NamedContext,
    query: Result<Query<CapacityQuery>, QueryRejection>,
) -> Result<Json<StrategyList>, Refusal> {
    let Query(CapacityQuery { composed, steps }) = query.map_err(|error| Refusal::Malformed(error.body_text()))?;
    let capacity = Capacity { composed: composed.unwrap_or(usize::MAX), steps: steps.unwrap_or(usize::MAX) };
    config.fits(capacity).map_err(|declined| {
        Refusal::Declined(match service.learners.find_fitting(config.id(), capacity) {
            Some(fitting) => format!("{declined}, such as `{}`", fitting.context_name()),
            None => format!("{declined}, which must first be added to the XML"),
        })
    })?;
    Ok(Json(views::strategies(&config)))
}

/// Export learned state
#[utoipa::path(get, path = "/v1/contexts/{context}/state", tag = "state", params(ContextPath), responses(
    (status = 200, body = Object, description = "The file that the playground saves."),
    ContextErrors,
))]
pub async fn export_state(State(service): Shared, NamedContext(config): NamedContext) -> Result<Response, Refusal> {
    let context = service.updater.run(config, |live| Ok(live.context().clone())).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], block_in_place(|| context.save())).into_response())
}

/// Import learned state
///
/// It replaces what the context has learned, and the context forgets its robots.
#[utoipa::path(
    put,
    path = "/v1/contexts/{context}/state",
    tag = "state",
    params(ContextPath),
    request_body(content = Object, description = "An export, or a file that the playground saved."),
    responses((status = 200, body = StateSummary, description = "The new state."), ContextErrors, BodyErrors),
)]
pub async fn import_state(
    State(service): Shared,
    NamedContext(config): NamedContext,
    body: Body,
) -> Result<Json<StateSummary>, Refusal> {
    let _turn = service.import_turn.lock().await;
    let bytes = service.read(body, service.max_import_bytes).await?;
    let mut context = Context::new(config);
    block_in_place(|| context.load(&photovore_files::decode(&bytes).text)).map_err(|error| match error {
        LoadError::Malformed(_) => Refusal::Malformed(error.to_string()),
        _ => Refusal::Invalid(error.to_string()),
    })?;
    replace(&service, context).await
}

/// Reset learned state
///
/// The context forgets what it has learned, and its robots.
#[utoipa::path(delete, path = "/v1/contexts/{context}/state", tag = "state", params(ContextPath), responses(
    (status = 200, body = StateSummary, description = "The new state."),
    ContextErrors,
))]
pub async fn reset_state(
    State(service): Shared,
    NamedContext(config): NamedContext,
) -> Result<Json<StateSummary>, Refusal> {
    replace(&service, Context::new(config)).await
}

/// Check that the service is up
#[utoipa::path(get, path = "/health", tag = "service", security(()), responses(
    (status = 200, body = Health, description = "At least one context can be served."),
    (status = 503, body = ErrorBody, description = "No context can be served."),
))]
pub async fn health(State(service): Shared) -> Result<Json<Health>, Refusal> {
    service.updater.health().map(|()| Json(Health { ok: true }))
}

async fn replace(service: &Service, context: Context) -> Result<Json<StateSummary>, Refusal> {
    let replaced = service.updater.run(context.config().clone(), |live| {
        live.replace(context);
        Ok(Json(views::summary(live.context())))
    });
    replaced.await
}
