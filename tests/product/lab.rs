//! What `docs/lab.md` tells a class to expect.

use crate::{
    claims::judge,
    support::{after, built_in},
};

#[test]
fn the_dead_band_matters_in_a_bright_room() {
    judge("lab", 1..=20, |seed, claims| {
        let arrived = |lux: u32, dead_band: u8, sensor: &str| {
            let changes = [
                format!("arena.ambient_lux={lux}"),
                format!("swarms.0.program.dead_band={dead_band}"),
                format!("swarms.0.hardware.sensor=({sensor})"),
            ];
            let world = after(built_in("washed-out", seed, &changes.each_ref().map(String::as_str)), 60.0);
            world.robots().filter(|robot| robot.arrived_s().is_some()).count() as f64
        };
        let [none, usual, wide] = [0, 2, 8].map(|dead_band| arrived(3000, dead_band, ""));
        claims.more("arrivals at 3,000 lux with a dead band of 0", "2", [none, usual]);
        claims.more("with 2", "8", [usual, wide]);
        claims.more("the loss from 0 to 8", "at 10 lux", [none - wide, arrived(10, 0, "") - arrived(10, 8, "")]);
        let noisy = [0, 2].map(|dead_band| arrived(3000, dead_band, "noise_counts: 5"));
        claims.less("the loss from 0 to 2 with noise of 5", "noise of 0.7", [noisy[0] - noisy[1], none - usual]);
        claims.more("arrivals with a divider of 200 Ω", "2,000 Ω", [arrived(3000, 2, "divider_ohm: 200"), usual]);
    });
}
