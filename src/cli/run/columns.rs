//! Which charge and log columns a run's CSV needs. The headings are written before the first tick.

use std::collections::BTreeSet;

use photovore_sim::{
    Input, Playback,
    measure::Quantity,
    scene::{Edit, Item, Scene},
};

/// Of the scene as it starts, and after each edit that a saved run holds.
pub fn of_whole_run(playback: &Playback) -> BTreeSet<Quantity> {
    let (registry, run) = (playback.simulation().registry(), playback.to_run());
    let of_scene = |scene: &Scene| {
        let logs = registry.log_names(scene).into_iter().map(Quantity::Log);
        logs.chain(ever_has_battery(scene).then_some(Quantity::Charge))
    };
    let mut scene = Scene::clone(&run.scene);
    let mut quantities = BTreeSet::from_iter(of_scene(&scene));
    for (_, input) in playback.inputs() {
        let Input::Edits(edits) = input else { continue };
        // A dragged lamp can be most of a run's inputs.
        if matches!(edits[..], [Edit::Replace(_, Item::Lamp(_))]) {
            continue;
        }
        // The replay stops at an edit that is refused, and says why.
        let Ok(edited) = scene.edited(edits) else { break };
        scene = edited;
        quantities.extend(of_scene(&scene));
    }
    quantities
}

/// At the start, or after one of its events.
fn ever_has_battery(scene: &Scene) -> bool {
    let has_battery = |scene: &Scene| {
        scene.robots.iter().any(|it| it.battery.is_some()) || scene.swarms.iter().any(|it| it.battery.is_some())
    };
    if has_battery(scene) || !scene.events.iter().any(|event| event.set.contains("battery")) {
        return has_battery(scene);
    }
    let mut running = scene.clone();
    scene.events_by_time().into_iter().any(|(_, event)| {
        if let Some(changed) = event.set.parse().ok().and_then(|change| running.with_all(&[change]).ok()) {
            running = changed;
        }
        has_battery(&running)
    })
}
