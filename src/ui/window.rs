//! The playground in a real window: Bevy's frame loop, dropped files and the title.

use std::time::Duration;

use bevy::{
    camera::visibility::RenderLayers,
    core_pipeline::tonemapping::Tonemapping,
    input::keyboard::Key,
    platform::time::Instant,
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested, WindowResizeConstraints},
};
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, EguiTextureHandle,
    PrimaryEguiContext,
    egui::{LayerId, Ui, UiBuilder},
    input::ModifierKeysState,
};

use super::Playground;
use crate::{
    model::FileCommand,
    view::{self, Canvas, assets::Stage},
};

/// Runs until the window is closed. The error says why there can be no window.
pub fn run(playground: Playground) -> Result<AppExit, String> {
    run_with(playground, |_| {})
}

/// As [`run`], with whatever `add_to` gives the app.
pub(super) fn run_with(playground: Playground, add_to: fn(&mut App)) -> Result<AppExit, String> {
    let window = Window {
        title: "Photovore".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 320.0, ..default() },
        canvas: Some("#playground".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
    let mut app = view::start_engine(|plugins| plugins.set(windows))?;
    app.insert_resource(playground)
        .insert_resource(ClearColor(view::look::BACKDROP))
        .add_plugins((
            EguiPlugin::default(),
            view::plugin::<Playground>,
            super::gallery_assets::plugin,
            super::shots::plugin,
        ))
        .configure_sets(PostUpdate, view::Drawing.after(EguiPostUpdateSet::EndPass))
        .add_systems(Startup, spawn_ui_camera)
        .add_systems(
            PreUpdate,
            keep_quick_chords
                .after(bevy_egui::input::write_modifiers_keys_state_system)
                .before(bevy_egui::input::write_keyboard_input_messages_system),
        )
        .add_systems(Update, (open_dropped_files, advance, set_title).chain().run_if(in_state(Stage::Ready)))
        .add_systems(EguiPrimaryContextPass, draw_ui)
        .add_systems(Update, quit_when_asked);
    add_to(&mut app);
    Ok(app.run())
}

fn spawn_ui_camera(mut commands: Commands, mut settings: ResMut<EguiGlobalSettings>) {
    settings.auto_create_primary_context = false;
    commands.spawn((PrimaryEguiContext, Camera2d, RenderLayers::none(), Msaa::Off, Tonemapping::None));
}

/// bevy_egui gives a frame's keys the modifiers that are held at its end, so in a slow frame Ctrl+E would be E.
fn keep_quick_chords(keys: Res<ButtonInput<Key>>, mut modifiers: ResMut<ModifierKeysState>) {
    let was_held = |key: Key| keys.pressed(key.clone()) || keys.just_released(key);
    modifiers.ctrl = was_held(Key::Control);
    modifiers.shift = was_held(Key::Shift);
    modifiers.win = was_held(Key::Super) || was_held(Key::Meta);
}

fn advance(time: Res<Time<Real>>, mut playground: ResMut<Playground>, mut stepping: Local<Duration>) {
    // Stepping may take as long as the rest of the frame did, so that slow drawing doesn't starve it.
    let budget = time.delta().saturating_sub(*stepping).clamp(Duration::from_millis(10), Duration::from_millis(50));
    let started = Instant::now();
    playground.model.advance(time.delta().min(Duration::from_millis(500)), budget);
    *stepping = started.elapsed();
}

pub(super) fn draw_ui(
    mut contexts: EguiContexts,
    mut playground: ResMut<Playground>,
    canvas: Option<Res<Canvas>>,
) -> Result {
    playground.canvas = canvas.map(|canvas| contexts.add_image(EguiTextureHandle::Weak(canvas.image.id())));
    let context = contexts.ctx_mut()?;
    let mut ui = Ui::new(
        context.clone(),
        "root".into(),
        UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect()),
    );
    match playground.canvas {
        Some(_) => super::show(&mut ui, &mut playground),
        None => drop(ui.centered_and_justified(|ui| ui.heading("Loading…"))),
    }
    Ok(())
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut playground: ResMut<Playground>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            playground.model.send(FileCommand::OpenPath(path_buf.clone()));
        }
    }
}

fn set_title(playground: Res<Playground>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = format!(
        "{}{} - Photovore",
        playground.model.document().title(),
        if playground.model.document().is_unsaved() { "*" } else { "" }
    );
    if window.title != title {
        window.title = title;
    }
}

/// The model keeps its work when it is dropped. A signal is not asked about, as nobody may be there to answer.
fn quit_when_asked(
    mut requests: MessageReader<WindowCloseRequested>,
    mut playground: ResMut<Playground>,
    mut exits: MessageWriter<AppExit>,
) {
    if requests.read().count() > 0 {
        playground.model.send(FileCommand::Quit);
    }
    #[cfg(not(target_arch = "wasm32"))]
    if photovore_files::interrupt::is_asked() {
        exits.write(AppExit::Success);
    }
    if playground.model.has_quit() {
        exits.write(AppExit::Success);
    }
}
