//! The learner over HTTP.

pub mod api;
mod error;
mod options;
mod token;

pub use error::Error;
pub use options::Options;
pub use token::{default_token_path, find_token};

/// Serves until SIGINT or SIGTERM. `config_name` is the XML's path or built-in name.
pub fn serve(config_name: &str, _learners: vsla::Learners, _options: Options) -> Result<(), Error> {
    let token = token::Token::find_or_make()?;
    let cause = format!("there are no calls yet for the token in {} ({})", token.place, token.matches(""));
    Err(Error::Config { config: config_name.into(), cause })
}
