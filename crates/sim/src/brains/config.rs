//! What the scene says of one robot's brain. An edit can change it while the brain runs.

use std::{any::Any, sync::Arc};

use photovore_brain::Settings;
use serde::Serialize;

use crate::scene::{Argument, syntax, table::Table};

#[derive(Clone)]
pub struct BrainConfig {
    /// The robot's `program`: its pace, its trims, and whatever else a chip's settings hold.
    pub program: Settings,
    /// The text of the file that the brain was given. If this changes, the brain starts again.
    pub file: Option<Arc<str>>,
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

/// Any struct that `table!` declares.
pub trait OwnSettings: Table + Any + Send + Sync {
    /// As it would follow the brain's name in a scene.
    fn to_argument(&self) -> Argument;
}

impl<T: Table + Serialize + Any + Send + Sync> OwnSettings for T {
    fn to_argument(&self) -> Argument {
        match syntax::write(self, 0).trim_end() {
            "()" => Argument::None,
            fields => Argument::Settings(fields.into()),
        }
    }
}
