//! Draws a simulation, in 2D or 3D, into an image. It reads the world and never changes it.
//!
//! Each frame, the files here list what to draw. `pieces` then keeps one entity for each entry of that list.

pub mod assets;
pub mod court;
mod engine;
pub mod light_map;
pub mod look;
mod models;
mod paint;
mod pieces;
mod scenery;
mod things;
mod viewpoint;

use std::{sync::Arc, time::Duration};

use bevy::{
    camera::RenderTarget,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    ecs::system::SystemParam,
    light::cluster::ClusterConfig,
    platform::time::Instant,
    prelude::*,
    render::{
        render_resource::{Extent3d, TextureFormat, TextureUsages},
        view::NoIndirectDrawing,
    },
};
use photovore_sim::Simulation;

use self::{assets::Stage, pieces::Pieces, scenery::Scenery};

pub use engine::start_engine;
pub use viewpoint::{Lens, Mode, Viewpoint};

/// A resource that holds what to draw.
pub trait Subject: Resource {
    fn simulation(&self) -> &Simulation;
    fn viewpoint(&self) -> &Viewpoint;
}

/// The image that the world is drawn into, as large as the viewpoint's size.
#[derive(Resource)]
pub struct Canvas {
    pub image: Handle<Image>,
    /// What the last frame's drawing systems took on the CPU.
    pub cpu_time: Duration,
}

pub fn plugin<S: Subject>(app: &mut App) {
    app.add_plugins((assets::plugin, paint::plugin))
        .init_resource::<pieces::Pool>()
        .add_systems(OnEnter(Stage::Ready), (spawn_camera, paint::create, scenery::spawn).chain())
        // After the UI, which may have edited the world or moved the viewpoint.
        .add_systems(
            PostUpdate,
            (|subject: Res<S>, painter: Painter| painter.draw(subject.simulation(), subject.viewpoint()))
                .in_set(Drawing)
                .run_if(resource_exists::<scenery::Drawn>),
        )
        .configure_sets(
            PostUpdate,
            Drawing
                .before(TransformSystems::Propagate)
                .before(bevy::camera::CameraUpdateSystems)
                .before(bevy::asset::AssetEventSystems)
                .before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate)
                .before(bevy::camera::visibility::VisibilitySystems::CalculateBounds),
        );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Drawing;

#[derive(Component)]
struct WorldCamera;

fn spawn_camera(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let mut image = Image::new_target_texture(16, 16, TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    image.data = None;
    image.copy_on_resize = false;
    let image = images.add(image);
    commands.spawn((
        WorldCamera,
        Camera3d::default(),
        Camera { order: -1, clear_color: look::BACKDROP.into(), ..default() },
        RenderTarget::from(image.clone()),
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single, NoIndirectDrawing),
    ));
    commands.insert_resource(Canvas { image, cpu_time: Duration::ZERO });
}

#[derive(SystemParam)]
struct Painter<'w, 's> {
    canvas: ResMut<'w, Canvas>,
    camera: Single<'w, 's, (&'static mut Transform, &'static mut Projection), With<WorldCamera>>,
    parts: ParamSet<'w, 's, (ResMut<'w, Assets<Image>>, Scenery<'w>, Pieces<'w, 's>)>,
}

impl Painter<'_, '_> {
    fn draw(mut self, simulation: &Simulation, viewpoint: &Viewpoint) {
        let started = Instant::now();
        let (lens, UVec2 { x: width, y: height }) = (viewpoint.lens(simulation), viewpoint.size_px);
        let mut images = self.parts.p0();
        if images.get(&self.canvas.image).is_some_and(|image| image.size() != viewpoint.size_px)
            && let Some(mut image) = images.get_mut(&self.canvas.image)
        {
            image.resize(Extent3d { width, height, depth_or_array_layers: 1 });
        }
        (*self.camera.0, *self.camera.1) = (lens.transform, lens.projection());

        let light: Arc<_> = simulation.light();
        self.parts.p1().draw(simulation, &light, &lens);
        let mut list = pieces::List::default();
        things::list(simulation, &lens, &mut list);
        court::list(simulation, &mut list);
        self.parts.p2().show(&list);
        self.canvas.cpu_time = started.elapsed();
    }
}
