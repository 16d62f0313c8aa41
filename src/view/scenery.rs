//! What is drawn as one mesh or texture, and rebuilt only when it changes: the floor's light, walls and trails.

use std::sync::Arc;

use bevy::{camera::visibility::NoFrustumCulling, ecs::system::SystemParam, prelude::*};
use photovore_sim::{
    Simulation,
    light::LightField,
    measure::TRAIL_TICKS,
    scene::{Scene, WallBox, Zone},
};

use super::{
    Lens, light_map,
    look::{self, Look},
    models::{Builder, corners},
    paint::{Finish, Paint, Paints},
};

/// The meshes, and what they were last built from.
#[derive(Resource)]
pub(super) struct Drawn {
    floor: Handle<Mesh>,
    /// As seen in 2D, then in 3D. The one not in use is empty.
    walls: [Handle<Mesh>; 2],
    trails: Handle<Mesh>,
    scene: Option<(Arc<Scene>, bool)>,
    light: Option<Lit>,
    trails_at: (u64, i32),
}

struct Lit {
    light: Arc<LightField>,
    area: Rect,
    spacing: usize,
}

pub(super) fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, paints: Res<Paints>) {
    let [floor, flat_walls, solid_walls, trails] = [Finish::Floor, Finish::Plain, Finish::Solid, Finish::Translucent]
        .map(|finish| {
            let mesh = meshes.add(Builder::default().finish());
            commands.spawn((Mesh3d(mesh.clone()), paints.of(finish), NoFrustumCulling));
            mesh
        });
    commands.insert_resource(Drawn {
        floor,
        walls: [flat_walls, solid_walls],
        trails,
        scene: None,
        light: None,
        trails_at: (0, 0),
    });
}

#[derive(SystemParam)]
pub(super) struct Scenery<'w> {
    drawn: ResMut<'w, Drawn>,
    paints: Res<'w, Paints>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<Paint>>,
}

impl Scenery<'_> {
    pub fn draw(&mut self, simulation: &Simulation, light: &Arc<LightField>, lens: &Lens) {
        let (scene, is_flat) = (simulation.scene_now(), lens.is_flat());
        let before = self.drawn.scene.replace((scene.clone(), is_flat));
        let is_new_scene = before.as_ref().is_none_or(|(before, _)| !Arc::ptr_eq(before, scene));
        if before.is_none_or(|(old, was_flat)| {
            was_flat != is_flat
                || (is_new_scene && (&old.walls, &old.zones, &old.arena) != (&scene.walls, &scene.zones, &scene.arena))
        }) {
            let mut floor = Builder::default();
            floor.rectangle(scene.floor(), 0.0, Color::WHITE);
            self.replace(self.drawn.floor.id(), floor);
            self.replace(self.drawn.walls[usize::from(!is_flat)].id(), walls(scene, is_flat));
            self.replace(self.drawn.walls[usize::from(is_flat)].id(), Builder::default());
        }

        let area = lens.visible(scene.floor());
        let drawn = self.drawn.light.as_ref().filter(|drawn| drawn.area == area);
        // A steady light is the same `Arc` at every tick.
        let is_lasting = drawn.is_some_and(|drawn| Arc::ptr_eq(&drawn.light, light));
        let spacing = light_map::spacing(light, !scene.walls.is_empty(), is_lasting);
        let is_same = |drawn: &Lit| is_lasting || (!is_new_scene && drawn.light.glows().eq(light.glows()));
        if !drawn.is_some_and(|drawn| is_same(drawn) && drawn.spacing == spacing) {
            self.light_floor(scene, light, area, spacing);
        }
        self.drawn.light = Some(Lit { light: light.clone(), area, spacing });

        let trails_at = (simulation.tick() / TRAIL_TICKS, (2.0 * lens.span_m.log2()).round() as i32);
        if std::mem::replace(&mut self.drawn.trails_at, trails_at) != trails_at || is_new_scene {
            self.replace(self.drawn.trails.id(), trails(simulation, (lens.span_m / 600.0).max(0.0015)));
        }
    }

    fn replace(&mut self, mesh: AssetId<Mesh>, with: Builder) {
        self.meshes.insert(mesh, with.finish()).expect("`Drawn` holds its handle");
    }

    fn light_floor(&mut self, scene: &Scene, light: &LightField, area: Rect, spacing: usize) {
        if let Some(levels) = self.images.get_mut(&self.paints.levels).as_mut().and_then(|image| image.data.as_mut()) {
            light_map::fill(levels, light, area, spacing);
        }
        let grid_m = match scene.floor().size().max_element() {
            _ if scene.pong.is_some() => 0.0,
            ..=5.0 => 0.2,
            _ => 1.0,
        };
        for finish in [Finish::Floor, Finish::Solid] {
            if let Some(mut paint) = self.materials.get_mut(&self.paints.of(finish).0) {
                paint.field = (area.min, area.size().recip()).into();
                paint.style.y = grid_m;
            }
        }
    }
}

/// With the tape that marks each zone.
fn walls(scene: &Scene, is_flat: bool) -> Builder {
    let (floor, mut mesh) = (scene.floor(), Builder::default());
    let half_m = (floor.size().max_element() / 300.0).max(0.006);
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        for side in [-1.0, 1.0] {
            let centre = floor.center() + across * side * (floor.half_size() + half_m);
            let half_m = Vec2::new(floor.half_size().dot(along) + 2.0 * half_m, half_m);
            mesh.wall(WallBox { centre, along, half_m, height_m: 0.035 }, look::BORDER);
        }
    }
    for outer in scene.zones.iter().map(Zone::rect) {
        let tape_m = (half_m / 1.5).min(outer.half_size().min_element());
        mesh.band((&corners(outer), 0.0005), (&corners(outer.inflate(-tape_m)), 0.0005), look::ZONE);
    }
    for wall in scene.walls.iter().map(WallBox::from) {
        if is_flat {
            // Thin walls must still show, and low ones, which light passes over, are darker.
            let half_m = wall.half_m.max(Vec2::splat(half_m / 3.0));
            let colour = if wall.height_m < 0.03 { look::BORDER } else { look::WALL };
            mesh.wall(WallBox { half_m, height_m: 0.04, ..wall }, colour);
        } else {
            mesh.wall(wall, look::WALL);
        }
    }
    mesh
}

fn trails(simulation: &Simulation, half_width_m: f32) -> Builder {
    let mut mesh = Builder::default();
    let (mut points, most) = (Vec::new(), photovore_sim::measure::trail_length(simulation.robots().len()));
    for robot in simulation.robots().take_while(|_| simulation.robots().len() <= 8000) {
        points.clear();
        points.extend(robot.trail());
        mesh.fading_ribbon(&points, most, half_width_m, Look::from(robot.build()).colour().with_alpha(0.8));
    }
    mesh
}
