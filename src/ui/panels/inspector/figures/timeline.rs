//! The last four interactions of a robot with one sensor.

use bevy_egui::egui::{RichText, Ui};
use photovore_brain::{Interaction, LightChange};
use photovore_sim::brains::enactive::LastEnactment;

use crate::ui::theme;

/// An interaction's symbol, blue if it got brighter and orange if darker.
pub fn symbol(interaction: Interaction) -> RichText {
    RichText::new(interaction.symbol()).monospace().color(if interaction.outcome() == LightChange::Brighter {
        theme::GOOD
    } else {
        theme::BAD
    })
}

pub fn show(ui: &mut Ui, &LastEnactment(enactment): &LastEnactment) {
    let (timeline, count) = enactment.map_or((Default::default(), 0), |it| (it.timeline, it.count));
    ui.horizontal(|ui| {
        let help = "The last four interactions, in one byte. r and l are the turn; + and - are brighter and darker. The newest is on the right";
        ui.label(RichText::new("Timeline").color(theme::ACCENT)).on_hover_text(help);
        for (age, interaction) in (0..4).rev().zip(timeline.interactions()) {
            theme::card().fill(if age == 0 { theme::HIGHLIGHT } else { theme::CARD }).inner_margin(4).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                ui.monospace(format!("{:02b}", interaction.code()));
                ui.label(if age < count { symbol(interaction) } else { RichText::new("  ").monospace() });
            });
        }
    });
}
