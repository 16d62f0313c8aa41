//! MERWIL's two tables: the 16 schemes, and the 4 interactions that they propose.

use bevy_egui::egui::{Color32, Frame, RichText, Ui};
use photovore_brain::{Interaction, InteractionPair, Merwil};
use photovore_sim::brains::enactive::MerwilTables;

use super::timeline::symbol;
use crate::ui::theme;

pub fn show(ui: &mut Ui, MerwilTables { agent, has_enacted, settings }: &MerwilTables) {
    let (merwil, context) = (agent.policy(), agent.timeline().last());
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = ([3.0, 2.0].into(), 14.0);
        theme::section(ui, "Schemes: how often each pair happened").on_hover_text(
            "The lit row starts with the last interaction. Each of its schemes proposes its second half",
        );
        for first in Interaction::ALL {
            let is_active = *has_enacted && first == context;
            ui.columns(4, |columns| {
                for (ui, second) in columns.iter_mut().zip(Interaction::ALL) {
                    scheme(ui, InteractionPair::new(first, second), merwil, is_active);
                }
            });
        }

        theme::section(ui, "Interactions: the best final value wins").on_hover_text(
            "Value is count × valence. The final value adds that of the alternative, which happens when the try fails",
        );
        row(
            ui,
            false,
            ["", "value", "alternative", "final value"].map(|heading| RichText::new(heading).small().weak()),
        );
        for next in Interaction::ALL {
            let coded = |it: Interaction| RichText::new(format!("{:02b} {}", it.code(), it.symbol())).monospace();
            let number = |value: i32| RichText::new(value.to_string()).monospace();
            let alternative = merwil.alternative(next).map_or(RichText::new("none yet").small().weak(), coded);
            let values = [merwil.value(context, next, settings), merwil.final_value(context, next, settings)];
            row(ui, next == agent.intended(), [coded(next), number(values[0]), alternative, number(values[1])]);
        }
    });
}

fn scheme(ui: &mut Ui, scheme: InteractionPair, merwil: &Merwil, is_active: bool) {
    theme::card().fill(if is_active { theme::HIGHLIGHT } else { theme::CARD }).corner_radius(4).inner_margin(3).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = [0.0, 0.0].into();
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("{:04b} ", scheme.code())).monospace().weak());
                ui.label(symbol(scheme.first()));
                ui.label(symbol(scheme.second()));
            });
            let count = merwil.count(scheme);
            let proposition =
                if is_active && count > 0 { format!(" » {}", scheme.second().symbol()) } else { String::new() };
            ui.label(RichText::new(format!("{count}{proposition}")).monospace().strong());
        },
    );
}

fn row(ui: &mut Ui, is_chosen: bool, cells: [RichText; 4]) {
    Frame::NONE
        .fill(if is_chosen { theme::HIGHLIGHT } else { Color32::TRANSPARENT })
        .corner_radius(4)
        .inner_margin(2)
        .show(ui, |ui| {
            ui.columns(4, |columns| columns.iter_mut().zip(cells).for_each(|(ui, cell)| drop(ui.label(cell))));
        });
}
