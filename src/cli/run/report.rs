//! What `run` prints at the end.

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
};

use photovore_sim::{
    Simulation,
    summary::{RobotSummary, Summary},
};
use serde::Serialize;

pub fn print(simulation: &Simulation, wall_seconds: f64, json: bool) -> io::Result<()> {
    let summary = simulation.summary();
    let mut stopped = summary.robots.iter().filter_map(|robot| Some((&robot.name, robot.fault.as_ref()?)));
    if let Some((name, fault)) = stopped.next() {
        let others = stopped.count();
        eprintln!(
            "warning: the script stopped on {name}{}: {fault}",
            if others > 0 { format!(" and {others} more") } else { String::new() }
        );
    }

    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        #[derive(Serialize)]
        struct Timed<'a> {
            wall_seconds: f64,
            #[serde(flatten)]
            summary: &'a Summary,
        }
        serde_json::to_writer(&mut out, &Timed { wall_seconds, summary: &summary })?;
        writeln!(out)?;
    } else {
        let Summary { seed, seconds, state_hash, .. } = &summary;
        writeln!(out, "Simulated {seconds} s in {wall_seconds:.2} s. Seed {seed}, state hash {state_hash}.")?;
        print_results(&mut out, simulation, &summary)?;
    }
    out.flush()
}

fn print_results(out: &mut impl Write, simulation: &Simulation, summary: &Summary) -> io::Result<()> {
    if let Some(pong) = summary.pong {
        let (returns, balls, won, lost) = (pong.returns, pong.balls, pong.games_won, pong.games_lost);
        writeln!(out, "The learner returned {returns} of {balls} balls, won {won} games and lost {lost}.")?;
    }
    let mut groups: BTreeMap<&str, Vec<&RobotSummary>> = BTreeMap::new();
    for (robot, figures) in simulation.robots().zip(&summary.robots) {
        groups.entry(&robot.build().group).or_default().push(figures);
    }
    for (group, robots) in groups {
        let count = robots.len();
        match robots.iter().map(|robot| robot.bumps).sum::<Option<u64>>() {
            Some(bumps) => writeln!(out, "{group}: {:.1} bumps for each of {count}.", bumps as f64 / count as f64)?,
            None => {
                let arrived = robots.iter().filter(|robot| robot.arrived_s.is_some()).count();
                writeln!(out, "{group}: {arrived} of {count} reached a lamp.")?;
            }
        }
    }
    Ok(())
}
