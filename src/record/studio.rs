//! Draws frames with no window, one for each call.

use std::{sync::mpsc::RecvTimeoutError, time::Duration};

use bevy::{
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PipelineCache, PollType},
        renderer::RenderDevice,
        view::screenshot::{CapturedScreenshots, Screenshot},
    },
    window::ExitCondition,
    winit::WinitPlugin,
};
use photovore_sim::{Playback, Simulation};

use super::Frame;
use crate::view::{self, Canvas, Subject, Viewpoint};

/// Far longer than loading the built-in assets or reading back a frame takes, in steps of [`PAUSE`].
const PATIENCE: u32 = 60_000;
const PAUSE: Duration = Duration::from_millis(1);

#[derive(Resource)]
struct Set {
    playback: Playback,
    viewpoint: Viewpoint,
}

impl Subject for Set {
    fn simulation(&self) -> &Simulation {
        self.playback.simulation()
    }

    fn viewpoint(&self) -> &Viewpoint {
        &self.viewpoint
    }
}

pub struct Studio {
    app: App,
}

impl Studio {
    /// Returns when everything is loaded, so that the first frame is whole.
    pub fn open(playback: Playback, viewpoint: Viewpoint) -> Result<Self, String> {
        let mut app = view::start_engine(|plugins| {
            plugins
                .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
                .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
                .disable::<WinitPlugin>()
                .disable::<PipelinedRenderingPlugin>()
        })?;
        app.insert_resource(Set { playback, viewpoint }).add_plugins(view::plugin::<Set>);
        app.finish();
        app.cleanup();
        let mut studio = Self { app };
        studio.warm_up()?;
        Ok(studio)
    }

    /// Meshes, materials and pipelines each ask for the next, a frame apart.
    fn warm_up(&mut self) -> Result<(), String> {
        let mut quiet_frames = 0;
        for _ in 0..PATIENCE {
            self.app.update();
            let pipelines = self.app.sub_app(RenderApp).world().resource::<PipelineCache>();
            let is_quiet = self.app.world().contains_resource::<Canvas>() && pipelines.waiting_pipelines().count() == 0;
            quiet_frames = if is_quiet { quiet_frames + 1 } else { 0 };
            if quiet_frames == 3 {
                return Ok(());
            }
            std::thread::sleep(PAUSE);
        }
        Err("the shaders and models did not load".into())
    }

    pub fn playback(&mut self) -> &mut Playback {
        &mut self.app.world_mut().resource_mut::<Set>().into_inner().playback
    }

    /// What our own drawing systems took on the CPU for the last frame.
    pub fn drawing_time(&self) -> Duration {
        self.app.world().resource::<Canvas>().cpu_time
    }

    /// The simulation as it is now.
    pub fn frame(&mut self) -> Result<Frame, String> {
        let canvas = self.app.world().resource::<Canvas>().image.clone();
        let request = self.app.world_mut().spawn(Screenshot::image(canvas)).id();
        self.app.update();
        let image = self.wait_for_screenshot().ok_or("the GPU stopped returning frames")?;
        self.app.world_mut().despawn(request);
        Frame::from_screenshot(image)
    }

    /// Bevy would deliver it during a later update, which would draw the same frame again.
    fn wait_for_screenshot(&self) -> Option<Image> {
        let world = self.app.world();
        let captured = world.resource::<CapturedScreenshots>().lock().ok()?;
        for _ in 0..PATIENCE {
            world.resource::<RenderDevice>().poll(PollType::wait_indefinitely()).ok()?;
            match captured.recv_timeout(PAUSE) {
                Err(RecvTimeoutError::Timeout) => {}
                result => return result.ok().map(|(_, image)| image),
            }
        }
        None
    }
}
