//! The caption, the clock and the scales, drawn on the CPU with the window's font.

use std::sync::Arc;

use bevy::{
    color::{ColorToPacked, Mix},
    math::UVec2,
};
use bevy_egui::egui::{
    Align2, Color32, FontDefinitions, FontId, Pos2, Rect, Vec2,
    epaint::text::{Fonts, Galley, LayoutJob, TextOptions},
    pos2, vec2,
};
use photovore_sim::Simulation;

use super::Frame;
use crate::view::{Lens, Viewpoint, light_map};

const PLATE: [u8; 3] = [13, 15, 22];
const LETTERS: [u8; 3] = [255; 3];
const SMALLEST_TEXT_PX: f32 = 11.0;
const PADDING_EM: Vec2 = vec2(0.5, 0.25);
const SCALES_HEIGHT_EM: f32 = 3.0;

/// What to write over the picture.
#[derive(Clone, Default)]
pub struct Labels {
    pub caption: String,
    pub has_clock: bool,
    pub has_scales: bool,
}

/// What the labels say of one frame.
pub struct Moment {
    simulated_s: f64,
    /// None for Pong, whose court has no light or metres.
    lens: Option<Lens>,
}

impl Moment {
    pub fn of(simulation: &Simulation, viewpoint: &Viewpoint) -> Self {
        Self {
            simulated_s: simulation.seconds(),
            lens: simulation.pong().is_none().then(|| viewpoint.lens(simulation)),
        }
    }
}

pub struct Overlay {
    labels: Labels,
    fonts: Fonts,
}

impl Overlay {
    /// More than the caption's three rows can hold.
    const MOST_CHARS: usize = 1000;

    pub fn new(labels: &Labels) -> Self {
        let fonts = Fonts::new(TextOptions::default(), FontDefinitions::default());
        let caption = labels.caption.trim().chars().take(Self::MOST_CHARS + 1).collect();
        Self { labels: Labels { caption, ..*labels }, fonts }
    }

    /// The strip at the top that the scales cover.
    pub fn headroom_px(&self, size_px: UVec2) -> f32 {
        if self.labels.has_scales { SCALES_HEIGHT_EM * scales_em_px(size_px) } else { 0.0 }
    }

    /// What to tell the user, if the caption has more rows than a picture of this size shows.
    pub fn caption_warning(&mut self, size_px: UVec2) -> Option<&'static str> {
        self.fonts.begin_pass(TextOptions::default());
        let font = FontId::proportional(label_em_px(size_px));
        let is_cut = self.lay_out(self.labels.caption.clone(), font, size_px).0.elided;
        (is_cut || self.labels.caption.chars().count() > Self::MOST_CHARS)
            .then_some("the caption was cut to three rows")
    }

    pub fn draw(&mut self, frame: &mut Frame, Moment { simulated_s, lens }: Moment) {
        let height_px = label_em_px(frame.size_px);
        self.fonts.begin_pass(TextOptions::default());
        if !self.labels.caption.is_empty() {
            self.label(frame, self.labels.caption.clone(), FontId::proportional(height_px), Align2::CENTER_BOTTOM);
        }
        if let Some(lens) = lens.filter(|_| self.labels.has_scales) {
            self.scales(frame, &lens);
        }
        if self.labels.has_clock {
            let whole_s = simulated_s as u64;
            let clock = match (whole_s / 3600, whole_s / 60 % 60, whole_s % 60) {
                (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
                (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
            };
            self.label(frame, clock, FontId::monospace(height_px), Align2::RIGHT_TOP);
        }
    }

    /// In the top left corner: what the floor's colours mean and, in 2D, how long things are.
    fn scales(&mut self, frame: &mut Frame, lens: &Lens) {
        let em = scales_em_px(frame.size_px);
        let (font, width, bar) = (FontId::proportional(em), 13.0 * em, lens.scale_bar(3.0 * em));
        let (ramp, start) = (pos2(em, 0.7 * em), pos2(width + 5.0 * em, 0.95 * em));
        let right = start.x + bar.map_or(0.0, |(_, length_px)| length_px + em);
        blend(frame, Pos2::ZERO, [right as usize, (SCALES_HEIGHT_EM * em) as usize], PLATE, |_, _| 230);
        let mut write = |frame: &mut Frame, text: String, anchor: Align2, at: Pos2| {
            let galley = self.fonts.with_pixels_per_point(1.0).layout_no_wrap(text, font.clone(), Color32::WHITE);
            self.write(frame, &galley, anchor.anchor_size(at, galley.size()).min);
        };
        write(frame, "lux".into(), Align2::LEFT_CENTER, ramp + vec2(width + 0.6 * em, 0.3 * em));
        for column in 0..width as usize {
            let along = column as f32 / width * (light_map::RAMP.len() - 1) as f32;
            let [from, to] = [0, 1].map(|next| light_map::RAMP[along as usize + next]);
            let colour = from.mix(&to, along.fract()).to_srgba().to_u8_array_no_alpha();
            blend(frame, ramp + vec2(column as f32, 0.0), [1, (0.7 * em) as usize], colour, |_, _| 255);
        }
        for lux in light_map::KEY_LUX {
            write(
                frame,
                lux.to_string(),
                Align2::CENTER_TOP,
                ramp + vec2(width * light_map::level(lux) / 255.0, 0.9 * em),
            );
        }
        if let Some((length_m, length_px)) = bar {
            blend(frame, start, [length_px.round() as usize, (em / 6.0) as usize + 1], LETTERS, |_, _| 255);
            write(frame, format!("{length_m} m"), Align2::CENTER_TOP, start + vec2(length_px / 2.0, 0.65 * em));
        }
    }

    /// With the part of the picture that labels may cover.
    fn lay_out(&mut self, text: String, font: FontId, size_px: UVec2) -> (Arc<Galley>, Rect) {
        let whole = Rect::from_min_size(Pos2::ZERO, vec2(size_px.x as f32, size_px.y as f32));
        let room = whole.shrink2((PADDING_EM + Vec2::splat(0.5)) * font.size);
        let mut job = LayoutJob::simple(text, font, Color32::WHITE, room.width().max(1.0));
        job.wrap.max_rows = 3;
        (self.fonts.with_pixels_per_point(1.0).layout_job(job), room)
    }

    fn label(&mut self, frame: &mut Frame, text: String, font: FontId, corner: Align2) {
        let padding = PADDING_EM * font.size;
        let (galley, room) = self.lay_out(text, font, frame.size_px);
        let place = corner.align_size_within_rect(galley.size(), room);
        let plate = place.expand2(padding);
        blend(frame, plate.min, [plate.width() as usize, plate.height() as usize], PLATE, |_, _| 200);
        self.write(frame, &galley, place.min);
    }

    fn write(&self, frame: &mut Frame, galley: &Galley, top_left: Pos2) {
        let atlas = self.fonts.texture_atlas().image();
        for row in &galley.rows {
            for glyph in &row.glyphs {
                let ([left, top], [right, bottom]) =
                    (glyph.uv_rect.min.map(usize::from), glyph.uv_rect.max.map(usize::from));
                let at = top_left.round() + row.pos.to_vec2() + glyph.pos.to_vec2() + glyph.uv_rect.offset;
                blend(frame, at, [right - left, bottom - top], LETTERS, |x, y| atlas[(left + x, top + y)].a());
            }
        }
    }
}

fn label_em_px(size_px: UVec2) -> f32 {
    (size_px.min_element() as f32 / 24.0).max(SMALLEST_TEXT_PX).round()
}

fn scales_em_px(size_px: UVec2) -> f32 {
    (size_px.min_element() as f32 / 40.0).max(SMALLEST_TEXT_PX).round()
}

/// Paints the part of a rectangle that is inside the frame.
fn blend(
    frame: &mut Frame,
    at: Pos2,
    [width, height]: [usize; 2],
    colour: [u8; 3],
    opacity: impl Fn(usize, usize) -> u8,
) {
    let inside = |start: f32, offset: usize, side: u32| {
        offset.checked_add_signed(start.round() as isize).filter(|&place| place < side as usize)
    };
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if let (Some(column), Some(row)) = (inside(at.x, x, frame.size_px.x), inside(at.y, y, frame.size_px.y)) {
            let (first, opacity) = (4 * (row * frame.size_px.x as usize + column), u16::from(opacity(x, y)));
            for (under, over) in frame.rgba[first..].iter_mut().zip(colour) {
                *under = ((u16::from(*under) * (255 - opacity) + u16::from(over) * opacity) / 255) as u8;
            }
        }
    }
}
