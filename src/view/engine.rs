//! Starting Bevy, which panics where a machine has no display or no GPU.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    app::PluginGroupBuilder,
    asset::AssetMetaCheck,
    light::cluster::GlobalClusterSettings,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::{
        RenderApp, RenderStartup,
        batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport},
        init_gpu_resource,
    },
};

/// An app with Bevy's plugins, as `configure` leaves them. The error is Bevy's own reason.
pub fn start_engine(configure: impl FnOnce(PluginGroupBuilder) -> PluginGroupBuilder) -> Result<App, String> {
    let plugins = DefaultPlugins
        .set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(PbrPlugin {
            prepass_enabled: false,
            add_default_deferred_lighting_plugin: false,
            // Its compute shaders are slow where there is no real GPU, and WebGL2 has none.
            use_gpu_instance_buffer_builder: false,
            ..default()
        });
    // Each command watches for signals itself.
    #[cfg(not(target_arch = "wasm32"))]
    let plugins = plugins.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let hook = panic::take_hook();
    if cfg!(panic = "unwind") {
        panic::set_hook(Box::new(|_| {}));
    }
    let app = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(configure(plugins));
        app.add_systems(PreStartup, cluster_on_the_cpu);
        if let Some(render) = app.get_sub_app_mut(RenderApp) {
            render.add_systems(RenderStartup, batch_on_the_cpu.after(init_gpu_resource::<GpuPreprocessingSupport>));
        }
        app
    }));
    panic::set_hook(hook);
    app.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        match message.unwrap_or("the engine did not start") {
            message if message.contains("event loop") => "there is no display".into(),
            message if message.contains("find a GPU") => {
                "there is no GPU, or no Vulkan, Metal or DirectX 12 driver for it".into()
            }
            message => message.into(),
        }
    })
}

/// Without this, a GPU that could build instance buffers gets batches that expect it to, and draws nothing opaque.
fn batch_on_the_cpu(mut support: ResMut<GpuPreprocessingSupport>) {
    support.max_supported_mode = GpuPreprocessingMode::None;
}

/// There are no Bevy lights to cluster.
fn cluster_on_the_cpu(mut settings: ResMut<GlobalClusterSettings>) {
    settings.gpu_clustering = None;
}
