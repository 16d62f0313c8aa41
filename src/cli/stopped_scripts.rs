use photovore_sim::Simulation;

use super::terminal;

/// Names the first robot whose script has failed, and counts the others.
pub fn warn(simulation: &Simulation) {
    let mut stopped = simulation.robots().filter_map(|robot| Some((robot, robot.brain().fault()?)));
    if let Some((robot, fault)) = stopped.next() {
        let others = match stopped.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        terminal::warn(format_args!("the script stopped on {}{others}: {fault}", robot.name()));
    }
}
