//! Where the camera is, and the maths between its pixels and the floor.

use bevy::{camera::ScalingMode, prelude::*};
use photovore_sim::{Simulation, scene::Origin};

const ORBIT_FOV_RAD: f32 = 0.6;
const EYE_FOV_RAD: f32 = 1.3;
const ABOVE_M: f32 = 120.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// 2D: straight down.
    #[default]
    Flat,
    Orbit,
    /// Through the sensor of the followed robot.
    Eye,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Viewpoint {
    pub mode: Mode,
    /// What is in the middle, and how much floor shows from top to bottom. With none, the whole arena fits.
    pub framing: Option<(Vec2, f32)>,
    /// Keeps this robot in the middle.
    pub followed: Option<Origin>,
    /// Around the vertical, from looking along +y.
    pub yaw_rad: f32,
    /// Above the floor.
    pub pitch_rad: f32,
    pub size_px: UVec2,
    /// What a whole arena leaves free at the top, for labels.
    pub headroom_px: f32,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            mode: Mode::Flat,
            framing: None,
            followed: None,
            yaw_rad: -0.25,
            pitch_rad: 0.85,
            size_px: UVec2::new(1280, 720),
            headroom_px: 0.0,
        }
    }
}

impl Viewpoint {
    pub fn lens(&self, simulation: &Simulation) -> Lens {
        let robot = self.followed.and_then(|origin| simulation.robot(origin));
        if let (Mode::Eye, Some(robot)) = (self.mode, robot) {
            let (pose, build) = (robot.pose(), robot.build());
            let (hardware, sensor) = (&build.design.hardware, &build.design.hardware.sensor);
            let (place_m, facing) = match build.sensors.first().filter(|_| !build.design.sensors.is_empty()) {
                Some(first) => (first.place_m(hardware), first.facing),
                None => (Vec2::X * sensor.ahead, Vec2::from_angle(sensor.heading_deg.to_radians())),
            };
            let facing = pose.facing.rotate(facing);
            let at = (pose.at + pose.facing.rotate(place_m) * 0.8).extend(sensor.height.max(0.005));
            let transform = Transform::from_translation(at).looking_to(facing.extend(0.0), Vec3::Z);
            return Lens {
                inside: self.followed,
                ..Lens::new(transform, Some(EYE_FOV_RAD), (pose.at, 1.0), self.size_px)
            };
        }
        let (focus, span_m) = self.framing.unwrap_or_else(|| self.fit(simulation.scene_now().floor()));
        self.framed(robot.map_or(focus, |robot| robot.pose().at), span_m)
    }

    fn framed(&self, focus: Vec2, span_m: f32) -> Lens {
        if self.mode == Mode::Flat {
            return Lens::new(Transform::from_translation(focus.extend(ABOVE_M)), None, (focus, span_m), self.size_px);
        }
        let pitch = Vec2::from_angle(self.pitch_rad);
        let back = (Vec2::from_angle(self.yaw_rad).rotate(Vec2::NEG_Y) * pitch.x).extend(pitch.y);
        let distance_m = span_m / 2.0 / ops::tan(ORBIT_FOV_RAD / 2.0);
        let transform = Transform::from_translation(focus.extend(0.0) + back * distance_m).looking_to(-back, Vec3::Z);
        Lens::new(transform, Some(ORBIT_FOV_RAD), (focus, span_m), self.size_px)
    }

    fn fit(&self, floor: Rect) -> (Vec2, f32) {
        let corners = [floor.min, floor.max, Vec2::new(floor.min.x, floor.max.y), Vec2::new(floor.max.x, floor.min.y)];
        let (mut focus, mut span_m) = (floor.center(), 2.0 * floor.size().length());
        let headroom = Vec2::new(0.0, self.headroom_px);
        // Perspective has no simple answer, so close in on one.
        for _ in 0..12 {
            let (lens, size) = (self.framed(focus, span_m), self.size_px.as_vec2() - headroom);
            let seen = corners
                .iter()
                .filter_map(|corner| lens.project(corner.extend(0.0)))
                .fold(Rect::EMPTY, |seen, at| seen.union_point(at));
            focus = lens.on_plane(seen.center() - headroom / 2.0, 0.0).unwrap_or(focus);
            span_m *= ((seen.size() / size).max_element() / 0.92).clamp(0.1, 2.0).sqrt();
        }
        (focus, span_m)
    }

    /// Moves the view so that what was at pixel `from` is at `to`.
    pub fn pan(&mut self, lens: &Lens, from: Vec2, to: Vec2) {
        if let (Some(from), Some(to), None) = (lens.on_plane(from, 0.0), lens.on_plane(to, 0.0), lens.inside) {
            self.framing = Some((lens.focus + (from - to).clamp_length_max(2.0 * lens.span_m), lens.span_m));
            self.followed = None;
        }
    }

    /// Magnifies around a pixel.
    pub fn zoom(&mut self, lens: &Lens, around: Vec2, factor: f32) {
        if lens.inside.is_none() {
            let span_m = (lens.span_m / factor).clamp(0.1, 500.0);
            let pivot = lens
                .on_plane(around, 0.0)
                .filter(|at| at.distance(lens.focus) < 3.0 * lens.span_m)
                .unwrap_or(lens.focus);
            self.framing = Some((pivot + (lens.focus - pivot) * span_m / lens.span_m, span_m));
        }
    }

    pub fn orbit(&mut self, by_rad: Vec2) {
        self.yaw_rad -= by_rad.x;
        self.pitch_rad = (self.pitch_rad + by_rad.y).clamp(0.12, 1.5);
    }
}

/// A viewpoint at one moment. Pixels count from the top left.
#[derive(Clone, Debug)]
pub struct Lens {
    pub(super) transform: Transform,
    /// None in 2D.
    fov_rad: Option<f32>,
    pub focus: Vec2,
    pub span_m: f32,
    size_px: Vec2,
    /// The robot whose sensor this looks through.
    pub inside: Option<Origin>,
}

impl Lens {
    fn new(transform: Transform, fov_rad: Option<f32>, (focus, span_m): (Vec2, f32), size_px: UVec2) -> Self {
        Self { transform, fov_rad, focus, span_m, size_px: size_px.as_vec2(), inside: None }
    }

    pub fn is_flat(&self) -> bool {
        self.fov_rad.is_none()
    }

    pub(super) fn projection(&self) -> Projection {
        let aspect_ratio = self.size_px.x / self.size_px.y;
        match self.fov_rad {
            Some(fov) => Projection::Perspective(PerspectiveProjection {
                fov,
                aspect_ratio,
                near: 0.003,
                far: 5000.0,
                ..default()
            }),
            None => Projection::Orthographic(OrthographicProjection {
                scaling_mode: ScalingMode::FixedVertical { viewport_height: self.span_m },
                near: ABOVE_M - 2.0,
                far: ABOVE_M + 1.0,
                ..OrthographicProjection::default_3d()
            }),
        }
    }

    fn pixels_per_m_at(&self, depth_m: f32) -> f32 {
        self.size_px.y / self.fov_rad.map_or(self.span_m, |fov| 2.0 * depth_m.max(1e-3) * ops::tan(fov / 2.0))
    }

    /// How large things at `point` look.
    pub fn pixels_per_m(&self, point: Vec3) -> f32 {
        self.pixels_per_m_at((point - self.transform.translation).dot(*self.transform.forward()))
    }

    /// In 2D, the first round length that is over `least_px` long: its metres and its pixels.
    pub fn scale_bar(&self, least_px: f32) -> Option<(f32, f32)> {
        let lengths_m = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
        let mut bars = lengths_m.into_iter().map(|length_m| (length_m, length_m * self.pixels_per_m_at(0.0)));
        bars.find(|(_, length_px)| self.is_flat() && *length_px > least_px)
    }

    /// None if the point is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let local = self.transform.rotation.inverse() * (point - self.transform.translation);
        (local.z < 0.0).then(|| self.size_px / 2.0 + Vec2::new(local.x, -local.y) * self.pixels_per_m_at(-local.z))
    }

    /// Where the line of sight through a pixel meets the level plane at `height_m`.
    pub fn on_plane(&self, pixel: Vec2, height_m: f32) -> Option<Vec2> {
        let aside = (pixel - self.size_px / 2.0) * Vec2::new(1.0, -1.0) / self.pixels_per_m_at(1.0);
        if self.is_flat() {
            return Some(self.focus + aside);
        }
        let (eye, sight) = (self.transform.translation, self.transform.rotation * aside.extend(-1.0));
        let along = (height_m - eye.z) / sight.z;
        (along > 0.0 && along.is_finite()).then(|| (eye + sight * along).xy())
    }

    /// The part of `floor` that may show.
    pub(super) fn visible(&self, floor: Rect) -> Rect {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| self.on_plane(corner * self.size_px, 0.0));
        let seen = corners.into_iter().try_fold(Rect::EMPTY, |seen, corner| Some(seen.union_point(corner?)));
        seen.map(|seen| seen.inflate(0.1 * self.span_m).intersect(floor))
            .filter(|seen| !seen.is_empty())
            .unwrap_or(floor)
    }
}
