use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};
use bevy::math::{UVec2, Vec2};
use photovore_files::{did_you_mean, interrupt};
use photovore_sim::{self as sim, Playback, Simulation, history::Opened};

use super::{
    options::{self, SceneOptions},
    progress, refused_events, stopped_scripts, terminal,
};
use crate::{
    record::{Format, Labels, Moment, Overlay, Pace, Recorder, Spec, Studio},
    view::{Mode, Viewpoint},
};

/// Render a scene or a saved run to a video or a picture, with no window
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  photovore record clusters --seconds 10 --speed 12 --view 3d --clock --out clusters.mp4"
)]
pub struct Args {
    /// A scene file, a saved run, a share link, or the name of a built-in scene
    scene: PathBuf,
    /// The video's length or, for a PNG, the moment shown
    #[arg(long, value_name = "S", value_parser = options::seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Its extension picks the format: .mp4, .gif or .png
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Frames a second [default: 30, or 25 for a GIF]
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// `eye` looks through the sensor of the robot that --follow names
    #[arg(long, default_value = "2d", requires_if("eye", "follow"))]
    view: View,
    /// Simulated seconds in each second of video
    #[arg(long, value_name = "X", default_value = "1", value_parser = positive)]
    speed: f64,
    /// Simulated time at which the video starts
    #[arg(long, value_name = "S", default_value = "0", value_parser = options::seconds)]
    from: f64,
    /// Keep this robot in the middle
    #[arg(long, value_name = "NAME")]
    follow: Option<String>,
    /// Metres of floor from top to bottom [default: the whole arena, or 0.8 with --follow]
    #[arg(long, value_name = "M", value_parser = positive)]
    span: Option<f64>,
    /// Write this along the bottom
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Show the simulated time
    #[arg(long)]
    clock: bool,
    /// Show a key to the light and, in 2D, a scale bar
    #[arg(long)]
    scales: bool,
    #[command(flatten)]
    options: SceneOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    #[value(name = "2d")]
    Flat,
    #[value(name = "3d")]
    Orbit,
    Eye,
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)))
        .ok_or("expected a width and a height, such as 1280x720")
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.01..=10_000.0).contains(number)).ok_or("expected a number from 0.01 to 10000")
}

pub fn main(args: Args) -> anyhow::Result<()> {
    let out = args.out.display();
    let format = Format::of(&args.out).with_context(|| format!("{out}: the name must end in .mp4, .gif or .png"))?;
    let spec = Spec { format, size_px: args.size, fps: args.fps.unwrap_or(format.default_fps()) };
    let spec = spec.check().map_err(|cause| anyhow!("{out}: {cause}"))?;
    let mut pace = Pace { from_tick: sim::ticks(args.from), fps: spec.fps, speed: args.speed };
    let mut frames = pace.frames(args.seconds);
    if format == Format::Png {
        (pace.from_tick, frames) = (sim::ticks(args.from + args.seconds * args.speed), 1);
    }
    ensure!(frames > 0, "--seconds {} is shorter than one frame", args.seconds);
    if let stored @ UVec2 { x, y } = spec.stored_size_px()
        && stored != spec.size_px
    {
        terminal::warn(format_args!("an MP4's sides must be even, so this one is {x}x{y}"));
    }

    let Opened { playback, paths, .. } = args.options.open(&args.scene)?;
    let mut playback = playback.forward_only();
    interrupt::watch()?;
    // The file comes before the slow work, so that a bad path costs no waiting.
    let mut recorder = Recorder::create(&args.out, spec, &paths)?;
    let bar = progress::bar(pace.from_tick);
    ensure!(args.advance(&mut playback, pace.from_tick, || bar.inc(1))?, "interrupted before the first frame");
    drop(bar);

    let caption = args.caption.clone().unwrap_or_default();
    let mut overlay = Overlay::new(&Labels { caption, has_clock: args.clock, has_scales: args.scales });
    overlay.caption_warning(args.size).into_iter().for_each(terminal::warn);
    let viewpoint = Viewpoint { headroom_px: overlay.headroom_px(args.size), ..args.viewpoint(playback.simulation())? };
    let cannot_draw = |cause: String| anyhow!("cannot draw: {cause}");
    let mut studio = Studio::open(playback, viewpoint.clone()).map_err(cannot_draw)?;
    let (bar, mut done) = (progress::bar(frames), 0);
    while done < frames && args.advance(studio.playback(), pace.tick(done), || ())? {
        let mut frame = studio.frame().map_err(cannot_draw)?;
        overlay.draw(&mut frame, Moment::of(studio.playback().simulation(), &viewpoint));
        recorder.push(frame)?;
        done += 1;
        bar.set_position(done);
    }
    drop(bar);
    ensure!(done > 0, "interrupted before the first frame");
    recorder.finish()?;
    stopped_scripts::warn(studio.playback().simulation());
    refused_events::warn(studio.playback().simulation());
    ensure!(done == frames, "interrupted: {out} holds the first {done} of {frames} frames");
    Ok(())
}

impl Args {
    /// False if a signal came first.
    fn advance(&self, playback: &mut Playback, tick: u64, on_step: impl Fn()) -> anyhow::Result<bool> {
        while !interrupt::is_asked() {
            if let Some(divergence) = playback.divergence() {
                bail!("{}: {divergence}", self.scene.display());
            } else if playback.tick() >= tick {
                return Ok(true);
            }
            playback.step();
            on_step();
        }
        Ok(false)
    }

    fn viewpoint(&self, simulation: &Simulation) -> anyhow::Result<Viewpoint> {
        let find = |name: &str| {
            simulation.robots().find(|robot| robot.name() == name).map(|robot| robot.origin()).with_context(|| {
                let names: Vec<String> = simulation.robots().map(|robot| robot.name()).collect();
                format!(
                    "there is no robot `{name}` to follow; {}",
                    did_you_mean(name, names.iter().map(String::as_str))
                )
            })
        };
        let followed = self.follow.as_deref().map(find).transpose()?;
        let centre: Vec2 = simulation.scene_now().floor().center();
        let span_m = self.span.or(followed.map(|_| 0.8));
        let mode = match self.view {
            View::Flat => Mode::Flat,
            View::Orbit => Mode::Orbit,
            View::Eye => Mode::Eye,
        };
        let framing = span_m.map(|span_m| (centre, span_m as f32));
        Ok(Viewpoint { mode, followed, framing, size_px: self.size, ..Viewpoint::default() })
    }
}
