//! The current frame's events, and the chances that the pending choice was drawn from.

use bevy_egui::egui::{Label, ProgressBar, RichText, Ui};
use vsla::{Client, Context, Outcome};

use crate::ui::theme;

const ROWS: usize = 4;
const MOST_BARS: usize = 12;

/// Pong draws its chances on the court, and needs no bars here.
pub fn show(ui: &mut Ui, context: &Context, client: &Client, with_bars: bool) {
    let config = context.config();
    theme::section(ui, "This frame's events");
    let mut lines = Vec::new();
    for record in client.frame() {
        lines.push(RichText::new(config.observation_label(&record.observation)));
        lines.extend(record.credit.iter().map(|credit| {
            let (word, colour) =
                if credit.outcome == Outcome::Reward { ("+ reward", theme::GOOD) } else { ("− penalty", theme::BAD) };
            RichText::new(format!("    {word} for {}", config.strategy_label(credit.choice.strategy))).color(colour)
        }));
        lines.extend(
            record
                .response
                .iter()
                .map(|choice| RichText::new(format!("    chose {}", config.strategy_label(choice.strategy))).weak()),
        );
    }
    theme::card().show(ui, |ui| {
        // A fixed height keeps what is below from jumping.
        ui.set_min_size([ui.available_width(), ROWS as f32 * 18.0].into());
        ui.spacing_mut().item_spacing.y = 1.0;
        let older = lines.len().saturating_sub(ROWS);
        lines.into_iter().skip(older).for_each(|line| drop(ui.add(Label::new(line).truncate())));
    });

    let last_choice = client
        .frame()
        .iter()
        .rev()
        .find_map(|record| record.response.as_ref().or(record.credit.as_ref().map(|it| &it.choice)));
    let Some(choice) = last_choice.filter(|_| with_bars) else { return };
    theme::section(ui, &format!("Chances after “{}”", config.pattern_label(&choice.pattern)));
    let automaton = context.automaton(&choice.pattern);
    let mut chances: Vec<_> = config.strategies().iter().zip(automaton.probabilities()).collect();
    if chances.len() > MOST_BARS {
        chances.sort_by(|a, b| b.1.total_cmp(a.1));
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (strategy, &chance) in chances.into_iter().take(MOST_BARS) {
            let text = RichText::new(format!("{:.0}%  {}", 100.0 * chance, config.strategy_label(strategy.id)))
                .small()
                .color(theme::TEXT);
            let fill =
                if strategy.id == choice.strategy { theme::HIGHLIGHT } else { ui.visuals().widgets.hovered.bg_fill };
            ui.add(ProgressBar::new(chance as f32).desired_height(16.0).corner_radius(3).fill(fill).text(text));
        }
    });
}
