//! The one theme: dark, so that the light on the floor is the brightest thing on screen.

use bevy::color::{Color, ColorToPacked};
use bevy_egui::egui::{
    self, Button, Color32, CornerRadius, FontId, Frame, Margin, Mesh, Response, RichText, Sense, Shape, Stroke,
    TextStyle, Theme, Ui, vec2,
};
use egui_plot::{GridInput, GridMark, LineStyle};

use crate::view::look::Look;

pub const PANEL: Color32 = Color32::from_rgb(23, 26, 37);
pub const CARD: Color32 = Color32::from_rgb(33, 37, 52);
pub const WELL: Color32 = Color32::from_rgb(14, 16, 24);
pub const TEXT: Color32 = Color32::from_rgb(228, 231, 240);
pub const FAINT: Color32 = Color32::from_rgb(160, 167, 186);
pub const ACCENT: Color32 = Color32::from_rgb(244, 188, 76);
pub const HIGHLIGHT: Color32 = Color32::from_rgb(88, 68, 30);
/// Blue and orange, because red and green look alike to many.
pub const GOOD: Color32 = Color32::from_rgb(110, 195, 245);
pub const BAD: Color32 = Color32::from_rgb(255, 142, 92);

pub fn colour(colour: Color) -> Color32 {
    let [red, green, blue] = colour.to_srgba().to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue)
}

pub fn apply(ui: &mut Ui) {
    if ui.ctx().global_style().visuals.panel_fill == PANEL {
        return;
    }
    ui.ctx().set_theme(Theme::Dark);
    ui.ctx().global_style_mut(|style| {
        style.text_styles = [
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 6.0), vec2(9.0, 4.0));
        (style.spacing.interact_size.y, style.spacing.icon_width, style.spacing.icon_width_inner) = (24.0, 18.0, 11.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
            (PANEL, PANEL, WELL, CARD);
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (HIGHLIGHT, Stroke::new(1.0, Color32::from_rgb(255, 226, 160)));
        (visuals.weak_text_color, visuals.hyperlink_color, visuals.error_fg_color) = (Some(FAINT), GOOD, BAD);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(48, 53, 72);
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (state, [red, green, blue]) in [
            (&mut widgets.inactive, [46, 52, 72]),
            (&mut widgets.hovered, [64, 72, 98]),
            (&mut widgets.active, [78, 88, 118]),
            (&mut widgets.open, [64, 72, 98]),
        ] {
            state.bg_fill = Color32::from_rgb(red, green, blue);
            (state.weak_bg_fill, state.corner_radius, state.fg_stroke.color) =
                (state.bg_fill, CornerRadius::same(4), TEXT);
        }
        widgets.active.fg_stroke.color = Color32::WHITE;
    });
    ui.set_style(ui.ctx().global_style());
}

pub fn bar() -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(8, 7))
}

pub fn side() -> Frame {
    Frame::NONE.fill(PANEL).inner_margin(Margin::symmetric(12, 8))
}

pub fn card() -> Frame {
    Frame::NONE.fill(CARD).corner_radius(6).inner_margin(8)
}

/// The button that most people want next.
pub fn main_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).color(WELL)).fill(ACCENT)
}

pub fn section(ui: &mut Ui, title: &str) -> Response {
    ui.add_space(3.0);
    ui.label(RichText::new(title).color(ACCENT))
}

/// A brain's colour and mark, as on its robots.
pub fn badge(ui: &mut Ui, look: Look) {
    let (rect, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
    ui.painter().rect_filled(rect, 4, colour(look.colour()));
    let (mut mark, corners) = (Mesh::default(), look.outline());
    mark.colored_vertex(rect.center(), WELL);
    for (index, corner) in (1..).zip(&corners) {
        mark.colored_vertex(rect.center() - vec2(corner.y, corner.x) * 6.5, WELL);
        mark.add_triangle(0, index, index % corners.len() as u32 + 1);
    }
    ui.painter().add(mark);
}

/// A plot that stays still, so that the wheel scrolls its panel.
pub fn plot(id: &str, height: f32) -> egui_plot::Plot<'static> {
    let axis = |hints: egui_plot::AxisHints<'static>, spacing: f32| {
        vec![
            hints
                .label_spacing(spacing..=spacing + 1.0)
                .tick_label_color(FAINT)
                .tick_label_font(FontId::proportional(11.5)),
        ]
    };
    egui_plot::Plot::new(id)
        .custom_x_axes(axis(egui_plot::AxisHints::new_x(), 34.0))
        .custom_y_axes(axis(egui_plot::AxisHints::new_y().formatter(|mark, _| mark.value.to_string()), 14.0))
        .y_grid_spacer(round_marks)
        .grid_color(Color32::from_rgb(70, 76, 98))
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .y_axis_min_width(34.0)
}

/// Two to five marks, at multiples of 1, 2 or 5. Powers of ten alone leave a low plot with no labels at some ranges.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = (high - low) / 4.5;
    let decade = (-6..12).map(|power| 10_f64.powi(power));
    let step = decade.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade]).find(|step| *step >= least);
    let marks = |step_size: f64| {
        let multiples = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
        // Rounding hides the error of a product such as 3 × 0.1.
        multiples.map(move |n| GridMark { value: (n as f64 * step_size * 1e6).round() / 1e6, step_size })
    };
    step.into_iter().flat_map(marks).collect()
}

/// Colours and dashes together tell a plot's lines apart.
pub fn dashes(line: usize) -> LineStyle {
    use LineStyle::{Dashed, Dotted, Solid};
    [Solid, Dashed { length: 9.0 }, Dotted { spacing: 5.0 }, Dashed { length: 4.0 }][line % 4]
}

/// A line of a legend.
pub fn key(ui: &mut Ui, colour: Color32, line: usize, text: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(30.0, 14.0), Sense::hover());
        let (ends, stroke) = ([rect.left_center(), rect.right_center()], Stroke::new(2.0, colour));
        ui.painter().extend(match dashes(line) {
            LineStyle::Solid => vec![Shape::line_segment(ends, stroke)],
            LineStyle::Dashed { length } => Shape::dashed_line(&ends, stroke, length, 0.6 * length),
            LineStyle::Dotted { spacing } => Shape::dotted_line(&ends, colour, spacing, 1.5),
        });
        ui.add(egui::Label::new(RichText::new(text).small()).truncate());
    });
}
