//! The brains that a scene can name. `sim/brains` has what they do.

use serde::{Deserialize, Serialize};

macro_rules! brains {
    ($($name:ident: $upper:literal or $lower:literal,)*) => {
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Brain {
            #[default]
            $(#[serde(alias = $upper, alias = $lower)] $name,)*
            /// With the name of its learner.
            #[serde(alias = "BUMPER", alias = "bumper")]
            Bumper(String),
            /// With the name of its Rhai file.
            #[serde(alias = "SCRIPT", alias = "script")]
            Script(String),
        }

        impl Brain {
            /// The brains that need nothing else from the scene.
            pub const SELF_CONTAINED: &[Self] = &[$(Self::$name),*];

            /// As in a scene file.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                    Self::Bumper(_) => "Bumper",
                    Self::Script(_) => "Script",
                }
            }
        }
    };
}

// Each with the other ways that people type it.
brains! {
    Merwol: "MERWOL" or "merwol",
    Merwil: "MERWIL" or "merwil",
    Random: "RANDOM" or "random",
    Classical: "CLASSICAL" or "classical",
}

impl Brain {
    /// For people: it tells one script or learner from another.
    pub fn label(&self) -> String {
        match self {
            Self::Merwol | Self::Merwil => self.name().to_uppercase(),
            Self::Bumper(which) | Self::Script(which) => format!("{} ({which})", self.name()),
            _ => self.name().to_owned(),
        }
    }
}
