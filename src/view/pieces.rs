//! Turns a frame's list of models and places into entities, reusing those of the frame before.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{
    WorldCamera,
    assets::{Stl, ViewAssets},
    models::{Model, Printed},
    paint::Paints,
};

const MOST_SPARE_MODELS: usize = 64;

#[derive(Default)]
pub(super) struct List {
    /// In the order in which they were first added, so that every frame draws in the same order.
    models: Vec<(Model, Vec<Transform>)>,
    /// Each robot may have a colour of its own, and so a model.
    index_of: HashMap<Model, usize>,
}

impl List {
    pub fn add(&mut self, model: Model, transform: Transform) {
        // Most are of the model before, which is quicker to compare than to hash.
        if let Some((_, places)) = self.models.last_mut().filter(|(last, _)| *last == model) {
            return places.push(transform);
        }
        let index = *self.index_of.entry(model).or_insert(self.models.len());
        if index == self.models.len() {
            self.models.push((model, Vec::new()));
        }
        self.models[index].1.push(transform);
    }
}

#[derive(Resource, Default)]
pub(super) struct Pool(HashMap<Model, (Handle<Mesh>, Vec<Entity>)>);

#[derive(SystemParam)]
pub(super) struct Pieces<'w, 's> {
    commands: Commands<'w, 's>,
    pool: ResMut<'w, Pool>,
    paints: Res<'w, Paints>,
    meshes: ResMut<'w, Assets<Mesh>>,
    assets: Res<'w, ViewAssets>,
    stls: Res<'w, Assets<Stl>>,
    transforms: Query<'w, 's, &'static mut Transform, Without<WorldCamera>>,
}

impl Pieces<'_, '_> {
    pub fn show(&mut self, list: &List) {
        for (model, (_, entities)) in &mut self.pool.0 {
            let wanted = list.index_of.get(model).map_or(0, |&index| list.models[index].1.len());
            for spare in entities.drain(wanted.min(entities.len())..) {
                self.commands.entity(spare).despawn();
            }
        }
        // Dragging a colour or an angle makes a model for each value on the way.
        if self.pool.0.len() > list.models.len() + MOST_SPARE_MODELS {
            self.pool.0.retain(|model, _| list.index_of.contains_key(model));
        }
        let triangles = |stl: &Handle<Stl>| self.stls.get(stl).map_or(&[][..], |stl| &stl.0);
        let printed = Printed {
            chassis: triangles(&self.assets.chassis),
            parts: triangles(&self.assets.parts),
            wheel: triangles(&self.assets.wheel),
        };
        for (model, places) in &list.models {
            let (mesh, entities) =
                self.pool.0.entry(*model).or_insert_with(|| (self.meshes.add(model.build(&printed)), Vec::new()));
            for (&entity, &place) in entities.iter().zip(places) {
                if let Ok(mut transform) = self.transforms.get_mut(entity) {
                    transform.set_if_neq(place);
                }
            }
            for &place in &places[entities.len()..] {
                entities.push(self.commands.spawn((Mesh3d(mesh.clone()), self.paints.of(model.finish()), place)).id());
            }
        }
    }
}
