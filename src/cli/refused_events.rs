use photovore_sim::Simulation;

use super::terminal;

/// Names each of the scene's events that could not be applied when its time came.
pub fn warn(simulation: &Simulation) {
    simulation.refused_events().iter().for_each(terminal::warn);
}
