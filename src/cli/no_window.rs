//! Stands in for `play` in a build without the `pictures` feature.

use std::ffi::OsString;

pub const ABOUT: &str = "A playground for minimal robots that learn. This build has no window, and no `record`";
pub const EXAMPLE: &str = "Example:\n  photovore run maze";

#[derive(clap::Args)]
pub struct Args {
    /// Whatever was meant for the window or for `record`, so that the answer names the cause.
    #[arg(hide = true, allow_hyphen_values = true)]
    _words: Vec<OsString>,
}

pub fn main(_: Args) -> anyhow::Result<()> {
    anyhow::bail!(
        "this build has no window and no `record`, as it was installed with --no-default-features.\n\
         For the commands that it has, use: photovore --help"
    )
}
