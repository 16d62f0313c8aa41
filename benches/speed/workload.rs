//! The swarm workload, as `enki_swarm.cpp` defines it, and its variations.

/// MERWOLs on a grid at 25 to the square metre, under at most 4 × 4 lamps.
pub fn swarm(robots: u32) -> String {
    let side_m = side_m(robots);
    let per_side = ((side_m / 2.0) as u32).clamp(1, 4);
    let place = |index: u32| (f64::from(index) + 0.5) * side_m / f64::from(per_side);
    let lamps: String = (0..per_side * per_side)
        .map(|i| format!("(at: ({}, {})),", place(i % per_side), place(i / per_side)))
        .collect();
    let swarm = format!("(brain: Merwol, count: {robots}, layout: Grid)");
    format!("(version: 1, arena: (size: ({side_m}, {side_m})), lamps: [{lamps}], swarms: [{swarm}])")
}

pub fn side_m(robots: u32) -> f64 {
    (f64::from(robots).sqrt().ceil() / 5.0).max(1.0)
}

/// These robots read their sensor and ignore it, so they go the same way in any light.
pub fn wandering(swarm: &str) -> String {
    swarm.replace("Merwol", "Random")
}

pub fn with_carried_lamps(swarm: &str) -> String {
    swarm.replace("layout: Grid", "layout: Grid, lamp: ()")
}

/// Short walls of two heights, spread evenly at all slants.
pub fn swarm_among_walls(robots: u32, walls: u32) -> String {
    let wall = |index: u32| {
        let [x, y, slant] = [0.754_878, 0.569_840, 0.618_034].map(|step| (f64::from(index) * step).fract());
        let [x, y] = [x, y].map(|share| share * (side_m(robots) - 0.1) + 0.05);
        let (to, height) = ((x + 0.03, y + 0.06 * (slant - 0.5)), [0.3, 0.05][index as usize % 2]);
        format!("(from: ({x}, {y}), to: {to:?}, height: {height}, thickness: 0.005),")
    };
    swarm(robots).replace("swarms:", &format!("walls: [{}], swarms:", (0..walls).map(wall).collect::<String>()))
}
