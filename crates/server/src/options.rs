//! The flags of `photovore serve`.

use clap::value_parser;

pub const USUAL_ADDRESS: &str = "127.0.0.1:7878";

/// Not `Debug`, because `store` may hold a password.
#[derive(Clone, clap::Args)]
pub struct Options {
    /// Where to listen. 0.0.0.0:7878 lets robots on the network in, and port 0 takes any free one
    #[arg(long, value_name = "ADDR:PORT", default_value = USUAL_ADDRESS)]
    pub listen: String,

    /// A file, or a postgres:// URL [default: CONFIG's name with .redb, in the current folder]
    #[arg(long, value_name = "PATH_OR_URL")]
    pub store: Option<String>,

    /// Discard what this context has learned, if the XML no longer fits it. May be repeated
    #[arg(long, value_name = "CONTEXT")]
    pub discard_changed: Vec<String>,

    /// The most robots in one context
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = value_parser!(u32).range(1..=100_000))]
    pub max_robots: u32,

    /// The most open connections. Further ones wait their turn
    #[arg(long, value_name = "N", default_value_t = 4096, value_parser = value_parser!(u32).range(1..=100_000))]
    pub max_connections: u32,

    /// The largest learned state that can be imported, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u32).range(1..=2048))]
    pub max_import_mb: u32,

    /// Forget a robot that has been silent for this long. What it taught stays
    #[arg(long, value_name = "SECONDS", default_value_t = 3600, value_parser = value_parser!(u32).range(1..))]
    pub robot_idle_s: u32,

    /// How long to wait for a stalled or idle client
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = value_parser!(u32).range(1..=3600))]
    pub client_timeout_s: u32,

    /// How long to wait for PostgreSQL before answering 503
    #[arg(long, value_name = "SECONDS", default_value_t = 2, value_parser = value_parser!(u32).range(1..=3600))]
    pub store_timeout_s: u32,
}
