//! Drawings for the figures that brains give, one file each. To add one, write its `show` and list it in [`show`].

mod merwil;
mod timeline;

use std::any::Any;

use bevy_egui::egui::Ui;

/// A figure of a type that has no drawing is left out.
pub fn show(ui: &mut Ui, figure: &dyn Any) {
    if_it_fits(ui, figure, timeline::show);
    if_it_fits(ui, figure, merwil::show);
}

fn if_it_fits<T: Any>(ui: &mut Ui, figure: &dyn Any, draw: fn(&mut Ui, &T)) {
    if let Some(figure) = figure.downcast_ref() {
        draw(ui, figure);
    }
}
