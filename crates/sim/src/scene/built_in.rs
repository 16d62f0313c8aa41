//! The `scenes` folder, built into the binary.

use photovore_files::{Diagnostic, Source, did_you_mean};

/// Any scene can name a built-in file, as in `built-in/learners/pong.xml`.
pub const PREFIX: &str = "built-in/";

/// What the playground opens with.
pub const OPENING: &str = "welcome";

pub struct BuiltInScene {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! scenes {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltInScene { name: $name, text: include_str!(concat!("../../../../scenes/", $name, ".ron")) }),*]
    };
}

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../../scenes/", $name)))),*]
    };
}

/// Calls a macro with the name of each, in the gallery's order. That is how the program builds their pictures in.
#[macro_export]
macro_rules! with_built_in_scene_names {
    ($then:ident) => {
        $then![
            "welcome",
            "merwol",
            "merwil",
            "race",
            "bad-habit",
            "lovers-and-haters",
            "maze",
            "torch",
            "washed-out",
            "blinkers",
            "trains",
            "clusters",
            "pucks",
            "crowd",
            "workshop",
            "miswired",
            "own-brain",
            "vehicles",
            "tortoises",
            "aggregation",
            "dispersal",
            "ring",
            "puck-clustering",
            "pong",
            "pong-article",
            "bumper"
        ]
    };
}

pub static SCENES: &[BuiltInScene] = with_built_in_scene_names!(scenes);

const FILES: &[(&str, &str)] = files![
    "learners/bumper.xml",
    "learners/pong.xml",
    "learners/pong-article.xml",
    "scripts/merwol.rhai",
    "scripts/one-bit.rhai",
    "scripts/puck-clustering.rhai",
    "scripts/tortoise.rhai",
    "scripts/vehicle.rhai",
];

pub fn scene(name: &str) -> Result<Source, Diagnostic> {
    let found = SCENES.iter().find(|scene| scene.name.eq_ignore_ascii_case(name));
    found.map(|scene| Source::new(scene.name, scene.text)).ok_or_else(|| {
        let hint = did_you_mean(name, SCENES.iter().map(|scene| scene.name));
        Diagnostic::new(name, format!("there is no such file or built-in scene; {hint}"))
    })
}

pub fn file(name: &str) -> Result<&'static str, String> {
    let found = FILES.iter().find(|(own, _)| *own == name).map(|(_, text)| *text);
    found.ok_or_else(|| {
        format!("there is no built-in file `{name}`; {}", did_you_mean(name, FILES.iter().map(|(own, _)| *own)))
    })
}
