use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use photovore_files::interrupt;
use photovore_sim::{self as sim, Registry, scene::built_in};

use super::options::{self, SceneOptions};
use crate::{
    model::{LearnerCommand, Opening, PlayCommand},
    platform::Desktop,
    remote::Address,
    ui::{self, Playground},
};

pub const ABOUT: &str = "A playground for minimal robots that learn. With no command, it opens the window";
pub const EXAMPLE: &str = "Example:\n  photovore maze";

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, a saved run, a share link, or the name of a built-in scene
    #[arg(default_value = built_in::OPENING)]
    scene: PathBuf,
    #[command(flatten)]
    options: SceneOptions,
    /// Open paused at this simulated time, with all that came before it on the timeline
    #[arg(long, value_name = "S", value_parser = options::seconds)]
    seconds: Option<f64>,
    /// Hand the scene's learners to `photovore serve` at this address. The token comes from PHOTOVORE_TOKEN if set
    #[arg(long, value_name = "URL")]
    server: Option<Address>,
}

pub fn main(args: Args) -> anyhow::Result<()> {
    let opening = Opening::open(&args.scene, &args.options.overrides(), &Registry::default())?;
    interrupt::watch()?;
    let mut playground = Playground::new(opening, Box::new(Desktop::default()));
    let model = &mut playground.model;
    if let Some(address) = args.server {
        let learners = model.scene().learners.len();
        ensure!(learners > 0, "{} has no learner to hand to a server; try bumper or pong", args.scene.display());
        for learner in 0..learners {
            let connect = LearnerCommand::Connect { learner, address: address.clone(), token: None };
            model.try_send(connect).map_err(anyhow::Error::msg)?;
        }
    }
    if let Some(seconds) = args.seconds {
        model.send(PlayCommand::Seek(sim::ticks(seconds)));
    }
    let exit = ui::run(playground).map_err(|reason| {
        anyhow!(
            "cannot open the window: {reason}.\nTo simulate without one, use: photovore run {}",
            args.scene.display()
        )
    })?;
    ensure!(exit.is_success(), "the window closed after a graphics error");
    Ok(())
}
