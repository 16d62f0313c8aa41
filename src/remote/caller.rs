//! The service's calls, for one context. Each blocks, and fails with a sentence for the user.

use std::{sync::Arc, time::Duration};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use photovore_server::api::{ErrorBody, EventAnswer, EventRequest};
use photovore_sim::{TICK_MS, learners::remote::Question, scene::limits};
use ureq::{
    Agent, Body, Proxy,
    http::Response,
    tls::{RootCerts, TlsConfig},
};
use vsla::{Config, Context, StrategyId};

use super::Address;

/// The longest that a silent server holds the world back.
const ANSWER_TIME: Duration = Duration::from_secs(1);
const STATE_TIME: Duration = Duration::from_secs(30);

pub struct Caller {
    agent: Agent,
    address: Address,
    authorization: String,
    config: Arc<Config>,
    /// Keeps this playground's robots apart from another's.
    tag: u32,
}

impl Caller {
    pub fn new(address: &Address, token: Option<&str>, config: Arc<Config>) -> Result<Self, String> {
        let token = match token {
            Some(token) => Some(token.to_owned()),
            None if address.is_this_computer => photovore_server::find_token().map_err(|error| error.to_string())?,
            // The token file is the secret of this computer's own server, and goes to no other.
            None => std::env::var("PHOTOVORE_TOKEN").ok(),
        };
        let token = token.ok_or("This needs the server's token. Type it in, or set PHOTOVORE_TOKEN.")?;
        #[expect(deprecated, reason = "it lacks post-quantum key exchange, but sqlx builds it anyway")]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let agent = Agent::config_builder()
            .tls_config(tls.unversioned_rustls_crypto_provider(cryptography).build())
            .proxy(Proxy::try_from_env().filter(|_| !address.is_this_computer))
            .http_status_as_error(false)
            .max_redirects(0)
            // Well under the time after which a server closes an idle connection.
            .max_idle_age(2 * ANSWER_TIME)
            .timeout_resolve(Some(ANSWER_TIME))
            .timeout_connect(Some(ANSWER_TIME))
            .timeout_recv_response(Some(3 * ANSWER_TIME))
            .timeout_global(Some(STATE_TIME))
            .build()
            .into();
        let tag = getrandom::u32().map_err(|error| error.to_string())?;
        Ok(Self { agent, address: address.clone(), authorization: format!("Bearer {}", token.trim()), config, tag })
    }

    /// Also proves that the server has the same configuration.
    pub fn learned(&self) -> Result<Context, String> {
        let name = self.config.context_name();
        let url = format!("{}/v1/contexts/{}/state", self.address, utf8_percent_encode(&name, NON_ALPHANUMERIC));
        let state = self.text(self.agent.get(url).header("Authorization", &self.authorization).call())?;
        let mut context = Context::new(self.config.clone());
        context.load(&state).map_err(|error| format!("the server's `{name}` does not fit this scene: {error}"))?;
        Ok(context)
    }

    pub fn tell(&self, question: Question, interrupted: bool) -> Result<Option<StrategyId>, String> {
        let event = EventRequest {
            context: self.config.context_name(),
            robot: format!("playground-{:08x}-{}", self.tag, question.asker),
            event: question.event.0,
            values: question.values,
            seq: None,
            at_ms: Some(question.tick * TICK_MS),
            interrupted,
        };
        let request = self.agent.post(format!("{}/v1/events", self.address));
        let request = request.config().timeout_global(Some(ANSWER_TIME)).build();
        let answer = self.text(request.header("Authorization", &self.authorization).send_json(event))?;
        match serde_json::from_str::<EventAnswer>(&answer).map(|answer| answer.action.map(StrategyId)) {
            Ok(action) if action.is_none_or(|action| self.config.strategy(action).is_some()) => Ok(action),
            _ => Err(format!("{} answered with none of this learner's actions", self.address)),
        }
    }

    fn text(&self, response: Result<Response<Body>, ureq::Error>) -> Result<String, String> {
        let silence = |error| match error {
            ureq::Error::Io(error) => match error.get_ref() {
                // Such as a certificate that is not trusted.
                Some(cause) => format!("{} cannot be used ({cause})", self.address),
                None => format!("{} does not answer ({})", self.address, error.kind()),
            },
            ureq::Error::Timeout(_) => format!("{} does not answer in time", self.address),
            other => format!("{} does not answer ({other})", self.address),
        };
        let (head, body) = response.map_err(silence)?.into_parts();
        let text = body.into_with_config().limit(limits::LEARNED_STATE.bytes() as u64).read_to_string();
        let text = text.map_err(silence)?;
        if head.status.is_success() {
            return Ok(text);
        }
        let cause = serde_json::from_str::<ErrorBody>(&text).map_or(head.status.to_string(), |body| body.error);
        Err(format!("{} says: {cause}", self.address))
    }
}
