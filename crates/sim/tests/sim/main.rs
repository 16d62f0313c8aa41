//! The library, tested as another crate uses it. `cargo test --release -p photovore-sim` needs no renderer.

mod battery;
mod events;
mod inputs;
mod learner_edits;
mod learners;
mod measures;
mod miswired;
mod old_runs;
mod own_brain;
mod own_sensor;
mod own_system;
mod pinned;
mod plots;
mod pong_players;
mod pong_rules;
mod saving;
mod script_extras;
mod scripts;
mod self_play;
mod sensors;
mod setting;
mod steering;
mod support;
