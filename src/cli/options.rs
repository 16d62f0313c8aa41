//! Options that several subcommands share.

use std::path::Path;

use photovore_brain::Settings;
use photovore_files::Diagnostic;
use photovore_sim::{Registry, history::Opened, scene::Override};

use super::terminal;

#[derive(clap::Args)]
pub struct SceneOptions {
    /// Use this seed in place of the scene's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Change a value of the scene, such as lamps.0.candela=50 or 'swarms.*.program.dead_band=4'
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<Override>,
}

impl SceneOptions {
    pub fn overrides(&self) -> Vec<Override> {
        let seed = self.seed.map(|seed| Override { path: "seed".into(), value: seed.to_string() });
        self.set.iter().cloned().chain(seed).collect()
    }

    pub fn open(&self, scene: &Path) -> Result<Opened, Diagnostic> {
        let opened = Opened::open(scene, &self.overrides(), &Registry::default())?;
        if let Some(caveat) = opened.playback.caveat() {
            terminal::warn(Diagnostic::new(scene.display(), caveat));
        }
        Ok(opened)
    }
}

#[derive(clap::Args)]
pub struct BrainOptions {
    /// A fall in the reading counts as darker only if it is more than this [default: 2]
    #[arg(long, value_name = "COUNTS")]
    dead_band: Option<u8>,
    /// How much MERWIL likes r+, r-, l+ and l- [default: 1,-1,1,-1]
    #[arg(long, value_name = "A,B,C,D", value_parser = valences, allow_hyphen_values = true)]
    valences: Option<[i8; 4]>,
    /// Don't count MERWIL's first scheme, whose first half never happened
    #[arg(long)]
    skip_first_scheme: bool,
    /// MERWIL forgets what it has learned when its reading stays far below its best, and learns again
    #[arg(long)]
    start_afresh: bool,
    /// With --start-afresh, far is more than this [default: 20]
    #[arg(long, value_name = "COUNTS")]
    afresh_below: Option<u8>,
    /// With --start-afresh, how long the reading must stay that far from its best [default: 50]
    #[arg(long, value_name = "INTERACTIONS", value_parser = afresh_after)]
    afresh_after: Option<u8>,
}

impl BrainOptions {
    pub fn over(&self, settings: Settings) -> Settings {
        Settings {
            dead_band: self.dead_band.unwrap_or(settings.dead_band),
            valences: self.valences.unwrap_or(settings.valences),
            skip_first_scheme: self.skip_first_scheme || settings.skip_first_scheme,
            start_afresh: self.start_afresh || settings.start_afresh,
            afresh_below: self.afresh_below.unwrap_or(settings.afresh_below),
            afresh_after: self.afresh_after.unwrap_or(settings.afresh_after),
            ..settings
        }
    }
}

fn valences(text: &str) -> Result<[i8; 4], String> {
    let valence = |number: &str| number.trim().parse().ok().filter(|valence| Settings::VALENCE.contains(valence));
    let (least, most) = Settings::VALENCE.into_inner();
    let valences: Option<Vec<i8>> = text.split(',').map(valence).collect();
    valences
        .and_then(|all| all.try_into().ok())
        .ok_or(format!("expected four whole numbers from {least} to {most}, such as 1,-1,1,-1"))
}

fn afresh_after(text: &str) -> Result<u8, String> {
    let (least, most) = Settings::AFRESH_AFTER.into_inner();
    text.parse()
        .ok()
        .filter(|interactions| Settings::AFRESH_AFTER.contains(interactions))
        .ok_or(format!("expected a whole number from {least} to {most}"))
}

/// A length of simulated time.
pub fn seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=1e9).contains(seconds))
        .ok_or("expected a number from 0 to 1000000000".into())
}
