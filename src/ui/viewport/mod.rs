//! The picture of the world, and all that the pointer does on it.
//!
//! Input comes only from this widget's own response, so nothing done in a panel can move the camera.

mod driving;
mod gestures;
mod new_item;
mod notices;
mod overlay;
mod paddle;
mod pen;
mod picking;
mod sensors;

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{Color32, PointerButton, Pos2, Rect, Sense, TextureId, Ui, WidgetInfo, WidgetType, pos2};

use crate::{
    model::{Model, ViewCommand},
    ui::controls::Controls,
    view::Lens,
};

/// The largest texture that every WebGL2 device can draw into is 2048, and nearly all manage this.
const LARGEST_PX: f32 = 4096.0;

/// Converts between the world and egui's points.
struct Screen {
    lens: Lens,
    rect: Rect,
    pixels_per_point: f32,
}

impl Screen {
    fn pixel(&self, at: Pos2) -> Vec2 {
        Vec2::new(at.x - self.rect.left(), at.y - self.rect.top()) * self.pixels_per_point
    }

    fn project(&self, point: Vec3) -> Option<Pos2> {
        let at = self.lens.project(point)? / self.pixels_per_point;
        Some(pos2(self.rect.left() + at.x, self.rect.top() + at.y))
    }

    fn points_per_m(&self, point: Vec3) -> f32 {
        self.lens.pixels_per_m(point) / self.pixels_per_point
    }

    fn on_plane(&self, at: Pos2, height_m: f32) -> Option<Vec2> {
        self.lens.on_plane(self.pixel(at), height_m)
    }
}

/// What the pointer and the keys are in the middle of.
#[derive(Default)]
pub struct ViewportState {
    drag: Option<gestures::Drag>,
    /// The arrow key that is held in Pong: 1 for up, -1 for down.
    paddle_key: i8,
}

pub fn show(
    ui: &mut Ui,
    model: &mut Model,
    controls: &mut Controls,
    state: &mut ViewportState,
    canvas: Option<TextureId>,
) {
    let (rect, response) =
        ui.allocate_exact_size(ui.available_size().max([16.0; 2].into()), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Viewport"));
    let pixels_per_point = ui.pixels_per_point().min(LARGEST_PX / rect.size().max_elem());
    model.send(ViewCommand::Resize((Vec2::new(rect.width(), rect.height()) * pixels_per_point).round().as_uvec2()));
    let screen = |model: &Model| Screen { lens: model.viewpoint().lens(model.simulation()), rect, pixels_per_point };

    let is_driving = model.driven_robot().is_some();
    if is_driving {
        driving::handle(ui, &response, model);
    }
    let has_stick = is_driving && model.is_live();
    if has_stick && response.dragged_by(PointerButton::Primary) || is_driving && controls.hides_room {
        state.drag = None;
    } else {
        gestures::handle(ui, &response, &screen(model), model, controls, &mut state.drag);
    }
    paddle::handle(ui, &response, &screen(model), model, &mut state.paddle_key);

    let painter = ui.painter_at(rect);
    if let Some(canvas) = canvas {
        painter.image(canvas, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    }
    match (is_driving && controls.hides_room).then(|| model.driven_robot()).flatten() {
        Some(robot) => driving::draw_senses(&painter, robot),
        None => overlay::draw(&painter, &response, &screen(model), model, controls, state.drag.as_ref()),
    }
    if has_stick {
        driving::draw_stick(&painter, &response);
    }
    notices::show(ui.ctx(), rect, model, controls);
}

pub fn point_on_screen(model: &Model, rect: Rect, point: Vec3) -> Option<Pos2> {
    let pixels_per_point = model.viewpoint().size_px.y as f32 / rect.height();
    Screen { lens: model.viewpoint().lens(model.simulation()), rect, pixels_per_point }.project(point)
}
