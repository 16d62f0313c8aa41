//! The library, tested as another crate uses it. `cargo test --release -p photovore-sim` needs no renderer.

mod inputs;
mod learners;
mod own_brain;
mod own_sensor;
mod own_system;
mod pinned;
mod pong_players;
mod pong_rules;
mod setting;
mod support;
