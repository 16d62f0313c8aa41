//! The playground in a web page: starting it, taking what the page is handed, and answering the page's scripts.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Context, LayerId, Shape},
};
use photovore_sim::{
    Registry,
    history::Opened,
    scene::{Folder, built_in, link},
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Playground;
use crate::{
    model::{FileCommand, Opening},
    platform::Browser,
    view::assets::Stage,
};

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// The address, once each time that its fragment changes to something.
    #[wasm_bindgen(js_name = takeLink)]
    fn take_link() -> Option<String>;
    #[wasm_bindgen(js_name = forgetLink)]
    fn forget_link();
    #[wasm_bindgen(js_name = setWorkAtRisk)]
    fn set_work_at_risk(is_at_risk: bool);
    #[wasm_bindgen(js_name = showPlayground)]
    fn show_playground();
    #[wasm_bindgen(js_name = showFailure)]
    fn show_failure(detail: &str);
    #[wasm_bindgen(js_name = isInspected)]
    fn is_inspected() -> bool;
    fn report(json: &str);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeDropped)]
    fn take_dropped() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./drafts.js")]
extern "C" {
    #[wasm_bindgen(js_name = useDraft)]
    fn use_draft(id: Option<String>);
}

/// Returns at once. The browser calls for each frame.
pub fn run_in_page() {
    std::panic::set_hook(Box::new(|panic| show_failure(&panic.to_string())));
    let source = built_in::scene(built_in::OPENING);
    let opened = source
        .and_then(|source| Opening::read(source, &Folder::BuiltIn, &[], &Registry::default()))
        .expect("it is built in");
    if let Err(reason) = super::window::run_with(Playground::new(opened, Box::new(Browser::default())), plugin) {
        show_failure(&reason);
    }
}

/// What `photovore run LINK --json` prints, less the wall time.
#[wasm_bindgen]
pub fn simulate(link: &str, seconds: f64) -> Result<String, JsError> {
    let mut playback =
        Opened::read(&link::read(link)?, &Folder::None, &[], &Registry::default())?.playback.forward_only();
    playback.seek(photovore_sim::ticks(seconds));
    Ok(serde_json::to_string(&playback.simulation().summary())?)
}

fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Stage::Ready), show_playground)
        .add_systems(PreUpdate, open_what_arrives)
        .add_systems(Last, tell_of_unsaved_work)
        .add_systems(EguiPrimaryContextPass, describe.after(super::window::draw_ui).run_if(is_inspected));
}

/// `linked` is the count of scenes opened at which the address was last true.
fn open_what_arrives(mut playground: ResMut<Playground>, mut linked: Local<Option<u64>>) {
    let model = &mut playground.model;
    if let Some(link) = take_link() {
        model.send(FileCommand::OpenLink(link));
        *linked = Some(model.scenes_opened());
    }
    if let Some(name) = take_dropped() {
        model.send(FileCommand::OpenPath(name.into()));
    }
    if linked.take_if(|count| *count != model.scenes_opened() || model.document().is_unsaved()).is_some() {
        forget_link();
    }
}

/// A page can be closed or hidden between any two frames, so its scripts must know this beforehand.
fn tell_of_unsaved_work(playground: Res<Playground>) {
    set_work_at_risk(playground.model.is_work_at_risk());
    use_draft(playground.model.document().own_draft().map(Into::into));
}

/// A canvas is opaque to scripts, so this tells them what is on it. Places are in CSS pixels.
fn describe(mut contexts: EguiContexts, playground: Res<Playground>) -> Result {
    let (mut texts, mut lamps) = (Vec::new(), Vec::new());
    for shape in painted(contexts.ctx_mut()?) {
        let place = |at: egui::Pos2| json!({ "x": at.x, "y": at.y });
        match &shape {
            Shape::Text(text) => {
                texts.push(json!({ "text": text.galley.text(), "at": place(shape.visual_bounding_rect().center()) }));
            }
            Shape::Mesh(mesh) if Some(mesh.texture_id) == playground.canvas => {
                let on_screen =
                    |at: Vec3| playground.point_on_screen(mesh.calc_bounds(), at).map_or(Value::Null, place);
                lamps = playground
                    .model
                    .scene()
                    .lamps
                    .iter()
                    .map(|lamp| on_screen(lamp.at.vec().extend(lamp.height)))
                    .collect();
            }
            _ => {}
        }
    }
    let (scene, run) = (playground.model.scene().to_ron(), playground.model.simulation().summary());
    report(&json!({ "texts": texts, "lamps": lamps, "scene": scene, "run": run }).to_string());
    Ok(())
}

/// From the back to the front.
fn painted(context: &Context) -> Vec<Shape> {
    let mut layers: Vec<LayerId> = context.memory(|memory| memory.layer_ids().collect());
    layers.retain(|layer| *layer != LayerId::background());
    layers.insert(0, LayerId::background());
    context.graphics(|graphics| {
        let entries = layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries());
        let shown = entries.filter(|entry| entry.clip_rect.intersects(entry.shape.visual_bounding_rect()));
        shown.map(|entry| entry.shape.clone()).collect()
    })
}
