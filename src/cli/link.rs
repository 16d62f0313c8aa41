use std::{
    io::{self, Write},
    path::PathBuf,
};

use photovore_sim::scene::{Scene, link};

use super::options::SceneOptions;

/// Print a share link, which holds the whole scene and its seed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  photovore link maze --seed 7 --site https://example.org/photovore/")]
pub struct Args {
    /// A scene file or the name of a built-in scene
    scene: PathBuf,
    /// The address of a copy of the web build [default: PHOTOVORE_SITE, or none]
    #[arg(long, value_name = "URL")]
    site: Option<String>,
    #[command(flatten)]
    options: SceneOptions,
}

pub fn main(args: Args) -> anyhow::Result<()> {
    let scene = Scene::open(&args.scene, &args.options.overrides())?.scene;
    let site = args.site.or_else(|| std::env::var(link::SITE_VARIABLE).ok()).unwrap_or_default();
    Ok(writeln!(io::stdout(), "{}", link::write(&site, &scene)?)?)
}
