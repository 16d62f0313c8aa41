use std::path::PathBuf;

use anyhow::ensure;
use photovore_files::has_extension;
use photovore_sim::{Run, scene::link};

use super::{options::SceneOptions, terminal};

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
    let name = args.scene.display();
    ensure!(!has_extension(&args.scene, Run::EXTENSION), "{name}: a link needs a scene, not a saved run");
    let playback = args.options.open(&args.scene)?.playback;
    let site = args.site.or_else(|| std::env::var(link::SITE_VARIABLE).ok()).unwrap_or_default();
    terminal::print(link::write(&site, playback.simulation().scene())?)
}
