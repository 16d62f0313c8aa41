//! The fields in brackets after the name of a brain or of a kind of sensor, as in `Range(reach: 0.5)`.

use std::any::Any;

use serde::{Serialize, de::DeserializeOwned};

use super::{Argument, Named, Problem, Step, syntax, table::Table};

/// Any struct that `table!` declares.
pub trait OwnSettings: Table + Any + Send + Sync {
    /// As it would follow the name in a scene.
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

/// Reads settings of one type.
#[derive(Clone, Copy)]
pub struct SettingsReader(fn(&str) -> Result<Box<dyn OwnSettings>, String>);

impl SettingsReader {
    /// `T` is declared with `table!`, which gives it its checks and its form in the editor.
    pub const fn of<T: OwnSettings + DeserializeOwned>() -> Self {
        Self(|fields| Ok(Box::new(syntax::read::<T>(fields)?)))
    }

    pub fn read(self, named: &Named) -> Result<Box<dyn OwnSettings>, Problem> {
        let fields = match &named.argument {
            Argument::None => "()",
            Argument::Settings(fields) if !matches!(syntax::children(fields).first(), Some((Step::Index(_), _))) => {
                fields
            }
            _ => return Err(Problem::new("expected settings, each written as `name: value`")),
        };
        self.0(fields).map_err(Problem::new)
    }
}
