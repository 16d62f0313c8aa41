//! The learner over HTTP. `docs/service.md` is the manual.
//!
//! `http` turns each call into a job for the `updater`. That is one thread, which runs all waiting jobs in one
//! transaction of a `store`, and lets their answers go once it is durable.

pub mod api;
mod error;
mod http;
mod options;
mod refusal;
mod secrets;
mod store;
mod terminal;
mod token;
mod updater;

use std::io;

use terminal::say;
use vsla::Learners;

pub use error::Error;
pub use options::{Options, USUAL_ADDRESS};
pub use secrets::refuse_misplaced_address;
pub use token::find_token;

/// Serves until SIGINT or SIGTERM, then finishes the calls under way. `config_name` is the XML's path or built-in name.
pub fn serve(config_name: &str, learners: Learners, options: Options) -> Result<(), Error> {
    let runtime = tokio::runtime::Runtime::new().map_err(Error::System)?;
    let token = token::Token::find_or_make()?;
    let listening = runtime.block_on(http::listen(&options.listen));
    let (listener, address) = listening.map_err(|cause| Error::Listen { address: options.listen.clone(), cause })?;
    let (updater, thread) = updater::start(config_name, &learners, &options)?;
    say(format_args!("the token is in {}", token.place));

    let served = runtime.block_on(async {
        let signal = stop_signal()?;
        say(format_args!("listening on http://{address}"));
        let router = http::router(learners, updater, token, &options);
        let stop = async {
            tokio::select! {
                () = signal => {}
                () = thread.ended() => {}
            }
        };
        http::serve(listener, router, &options, stop).await;
        Ok(())
    });
    // This drops the last sender of jobs, which ends the updater's thread and closes the store.
    drop(runtime);
    served.and(thread.join()).map_err(Error::System)
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
