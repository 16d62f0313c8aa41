//! Draws over the picture, at places on the floor.

use bevy::math::{Rect as FloorRect, Vec2};
use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, vec2};

use super::Screen;
use crate::ui::theme;

pub(super) struct Pen<'a> {
    pub painter: &'a Painter,
    pub screen: &'a Screen,
}

impl Pen<'_> {
    /// White on dark, to show on a bright floor and a dim one.
    pub const STROKES: [Stroke; 2] =
        [Stroke { width: 3.5, color: Color32::from_black_alpha(150) }, Stroke { width: 1.5, color: Color32::WHITE }];

    pub fn path(&self, points: impl IntoIterator<Item = Vec2>) {
        let points: Vec<Pos2> = points.into_iter().filter_map(|point| self.screen.project(point.extend(0.0))).collect();
        self.painter.extend(Self::STROKES.map(|stroke| Shape::line(points.clone(), stroke)));
    }

    pub fn rectangle(&self, FloorRect { min, max }: FloorRect) {
        self.path([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min]);
    }

    pub fn label(&self, at: Pos2, text: &str) {
        let words =
            self.painter.layout_no_wrap(text.chars().take(24).collect(), FontId::proportional(12.5), theme::TEXT);
        let rect = Align2::CENTER_BOTTOM.anchor_size(at, words.size());
        self.painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 4, Color32::from_black_alpha(165));
        self.painter.galley(rect.min, words, theme::TEXT);
    }
}
