use std::{sync::Arc, time::Duration};

use bevy_egui::egui::{
    Align2, Color32, FontId, Image, Rect, Response, Sense, TextureId, Ui, WidgetInfo, WidgetType, vec2,
};
use photovore_sim::scene::Scene;

use crate::{
    model::{FileCommand, Model, draft_title},
    platform::Draft,
    ui::theme,
};

const NARROWEST_CARD: f32 = 170.0;

/// A built-in scene.
pub struct Card {
    pub scene: Arc<Scene>,
    pub thumbnail: Option<TextureId>,
}

pub fn show(ui: &mut Ui, model: &mut Model, cards: &[Card], drafts: &[Draft]) {
    let drafts: Vec<&Draft> = drafts.iter().filter(|draft| model.document().own_draft() != Some(&draft.id)).collect();
    if !drafts.is_empty() {
        ui.collapsing(format!("Unsaved work ({})", drafts.len()), |ui| {
            drafts.iter().for_each(|draft| draft_row(ui, model, draft))
        });
    }

    let gap = 10.0;
    ui.spacing_mut().item_spacing = vec2(gap, gap);
    let columns = ((ui.available_width() + gap) / (NARROWEST_CARD + gap)).floor().max(1.0);
    let width = (ui.available_width() + gap) / columns - gap - 0.5;
    let mut chosen = None;
    for row in cards.chunks(columns as usize) {
        ui.horizontal(|ui| {
            for card in row {
                if show_card(ui, card, width).on_hover_text(&card.scene.about).clicked() {
                    chosen = Some(card.scene.clone());
                }
            }
        });
    }
    if let Some(scene) = chosen {
        model.send(FileCommand::OpenScene(scene));
    }
}

fn show_card(ui: &mut Ui, card: &Card, width: f32) -> Response {
    let picture = vec2(width, width / 1.6);
    let (rect, response) = ui.allocate_exact_size(picture + vec2(0.0, 30.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &card.scene.name));
    let is_lit = response.hovered() || response.has_focus();
    ui.painter().rect_filled(rect, 6, if is_lit { theme::HIGHLIGHT } else { theme::CARD });
    if let Some(thumbnail) = card.thumbnail {
        Image::new((thumbnail, picture))
            .corner_radius(4)
            .paint_at(ui, Rect::from_min_size(rect.min, picture).shrink(3.0));
    }
    let colour = if is_lit { Color32::WHITE } else { theme::TEXT };
    ui.painter().text(
        rect.center_bottom() - vec2(0.0, 16.0),
        Align2::CENTER_CENTER,
        &card.scene.name,
        FontId::proportional(14.5),
        colour,
    );
    response
}

fn draft_row(ui: &mut Ui, model: &mut Model, draft: &Draft) {
    ui.horizontal(|ui| {
        if ui.button("Restore").clicked() {
            model.send(FileCommand::RestoreDraft(draft.id.clone()));
        }
        ui.label(draft_title(&draft.id));
        ui.weak(ago(draft.age));
        if ui.small_button("Discard").clicked() {
            model.send(FileCommand::DiscardDraft(draft.id.clone()));
        }
    });
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
