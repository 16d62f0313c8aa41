//! What the scene says of one robot's brain. An edit can change it while the brain runs.

use std::{any::Any, sync::Arc};

use photovore_brain::Settings;

use crate::scene::{OwnSettings, Params};

#[derive(Clone)]
pub struct BrainConfig {
    /// The robot's `program`: its pace, its trims, and whatever else a chip's settings hold.
    pub program: Settings,
    /// The text of the file that the brain was given. If this changes, the brain starts again.
    pub file: Option<Arc<str>>,
    /// The robot's `params`.
    pub params: Params,
    pub(crate) own_settings: Option<Arc<dyn OwnSettings>>,
}

impl BrainConfig {
    /// # Panics
    /// If the brain's kind doesn't take settings of this type.
    pub fn settings<T: OwnSettings>(&self) -> &T {
        let settings = self.own_settings.as_deref().and_then(|settings| (settings as &dyn Any).downcast_ref());
        settings.expect("a brain asks only for the settings that its kind takes")
    }
}
