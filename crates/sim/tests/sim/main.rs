//! The library, tested as another crate uses it. `cargo test --release -p photovore-sim` needs no renderer.

mod inputs;
mod learner_edits;
mod learners;
mod old_runs;
mod own_brain;
mod own_sensor;
mod own_system;
mod pinned;
mod plots;
mod pong_players;
mod pong_rules;
mod saving;
mod scripts;
mod self_play;
mod setting;
mod support;
