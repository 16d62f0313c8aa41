//! Loads the built-in scenes and their thumbnails, behind the loading state.

use std::sync::Arc;

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use bevy_asset_loader::prelude::*;
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use photovore_files::Source;
use photovore_sim::{
    Registry,
    scene::{Folder, Scene, built_in::SCENES},
};

use super::{Card, Playground};
use crate::view::assets::{Stage, embed};

macro_rules! thumbnails {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_bytes!(concat!("../../assets/thumbnails/", $name, ".png")))),*]
    };
}

/// One for each built-in scene, made by `scripts/pictures`. As a `const`, they would be in the binary more than once.
static THUMBNAILS: [(&str, &[u8]); SCENES.len()] = photovore_sim::with_built_in_scene_names!(thumbnails);

pub fn plugin(app: &mut App) {
    for scene in SCENES {
        embed(app, &format!("gallery/{}.ron", scene.name), scene.text.as_bytes());
    }
    for (name, png) in THUMBNAILS {
        embed(app, &format!("gallery/{name}.png"), png);
    }
    app.init_asset::<SceneAsset>()
        .register_asset_loader(SceneLoader)
        .configure_loading_state(LoadingStateConfig::new(Stage::Loading).load_collection::<Gallery>())
        .add_systems(OnEnter(Stage::Ready), fill_gallery);
}

#[derive(Resource)]
struct Gallery(Vec<(Handle<SceneAsset>, Handle<Image>)>);

impl AssetCollection for Gallery {
    fn create(world: &mut World) -> Self {
        let server = world.resource::<AssetServer>();
        let path = |name: &str, extension: &str| format!("embedded://gallery/{name}.{extension}");
        Self(
            SCENES
                .iter()
                .map(|scene| (server.load(path(scene.name, "ron")), server.load(path(scene.name, "png"))))
                .collect(),
        )
    }

    fn load(world: &mut World) -> Vec<UntypedHandle> {
        Self::create(world)
            .0
            .into_iter()
            .flat_map(|(scene, thumbnail)| [scene.untyped(), thumbnail.untyped()])
            .collect()
    }
}

fn fill_gallery(
    gallery: Res<Gallery>,
    scenes: Res<Assets<SceneAsset>>,
    mut textures: ResMut<EguiUserTextures>,
    mut playground: ResMut<Playground>,
) {
    let card = |(scene, thumbnail): &(Handle<SceneAsset>, Handle<Image>)| {
        Some(Card {
            scene: scenes.get(scene)?.0.clone(),
            thumbnail: Some(textures.add_image(EguiTextureHandle::Weak(thumbnail.id()))),
        })
    };
    playground.gallery = gallery.0.iter().filter_map(card).collect();
}

#[derive(Asset, TypePath)]
struct SceneAsset(Arc<Scene>);

#[derive(TypePath)]
struct SceneLoader;

impl AssetLoader for SceneLoader {
    type Asset = SceneAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<SceneAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let source = Source::decode(context.path().to_string(), &bytes)?;
        Ok(SceneAsset(Arc::new(Registry::default().load(&source, &Folder::BuiltIn, &[])?.scene)))
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}
