//! Going back in a run, as the playground's timeline does.

use photovore_sim::{self as sim, Playback, scene::Scene};

use crate::{
    bench::{Bench, time_s},
    table::{Table, figure},
    workload,
};

const SEEKS: u64 = 11;

pub fn group(_: &Bench) {
    let about =
        "Seeks back through a run of the swarm workload. A jump shows the keyframe before; a seek steps on from it.";
    let table =
        Table::new(about, ["robots", "run, s", "keyframes, MB", "mean jump, ms", "mean seek, ms", "worst seek, ms"]);
    for (robots, seconds) in [(10, 3600.0), (100, 300.0), (1000, 60.0)] {
        let scene = Scene::from_ron(&workload::swarm(robots)).expect("the workload is valid");
        let (mut playback, end) = (Playback::new(scene).expect("the workload fits"), sim::ticks(seconds));
        playback.seek(end);
        let (mut jumps_s, mut seeks_s, mut worst_s) = (0.0, 0.0, 0.0_f64);
        for tick in (1..=SEEKS).rev().map(|step| end * step / (SEEKS + 2)) {
            let jump_s = time_s(|| playback.jump_toward(tick));
            let seek_s = jump_s + time_s(|| playback.seek(tick));
            (jumps_s, seeks_s, worst_s) = (jumps_s + jump_s, seeks_s + seek_s, worst_s.max(seek_s));
        }
        let [jump, seek, worst] = [jumps_s / SEEKS as f64, seeks_s / SEEKS as f64, worst_s].map(|it| figure(it * 1e3));
        table.row([figure(robots), figure(seconds), figure(playback.keyframe_bytes() as f64 / 1e6), jump, seek, worst]);
    }
}
