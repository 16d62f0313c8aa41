use bevy_egui::egui::{ComboBox, Response, Ui, WidgetInfo, WidgetType};

pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    label: impl Fn(&T) -> String,
) -> Response {
    choice_showing(ui, label(value), value, options, label)
}

/// `chosen` is what it shows while closed. A click on any option counts as a change.
pub fn choice_showing<T: PartialEq>(
    ui: &mut Ui,
    chosen: String,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    label: impl Fn(&T) -> String,
) -> Response {
    let mut is_clicked = false;
    let list = ComboBox::from_id_salt(ui.next_auto_id()).width(150.0).height(400.0).truncate().selected_text(&chosen);
    let shown = list.show_ui(ui, |ui| {
        for option in options {
            let text = label(&option);
            is_clicked |= ui.selectable_value(value, option, text).clicked();
        }
    });
    let mut response = shown.response;
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(chosen.clone()),
        ..WidgetInfo::new(WidgetType::ComboBox)
    });
    if is_clicked {
        response.mark_changed();
    }
    response
}
