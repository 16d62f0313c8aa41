//! Scenes about what many robots do together.

use bevy::math::Vec2;
use photovore_sim::{
    Input, Simulation,
    scene::{ItemKind, Point, Program, Swarm},
};

use super::{Claims, RANDOM, beside_random_turns, count_near, lamp, run_both, twins};
use crate::support::{after, built_in, delete, drag_lamp, mean, places, replace};

/// Room for a heap of two dozen.
const NEAR_M: f32 = 0.4;

fn count_at_a_lamp(world: &Simulation) -> f64 {
    world.robots().filter(|robot| robot.lamp_distance_m().unwrap() < NEAR_M).count() as f64
}

/// How many robots end the next 20 s where one that circles would: within its circle's width of where it was.
fn count_circling(world: &mut Simulation) -> f64 {
    let before = places(world);
    world.run_for(20.0);
    before.iter().zip(places(world)).filter(|(before, now)| before.distance(*now) < 0.1).count() as f64
}

/// Carries the torch in a line, at about half a robot's pace.
fn carry_torch(world: &mut Simulation, from: Vec2, to: Vec2) {
    let steps = (from.distance(to) / 0.005) as u32;
    for step in 0..=steps {
        world.apply(&Input::Torch(Some(Point::rounded(from.lerp(to, step as f32 / steps as f32))))).unwrap();
        world.run_for(0.2);
    }
}

/// The world as it is, for a control, after a copy of it in which `act` is done.
fn with_and_without(mut world: Simulation, act: impl FnOnce(&mut Simulation)) -> [Simulation; 2] {
    let mut acted_on = Simulation::from(&world.snapshot());
    act(&mut acted_on);
    world.run_for(acted_on.seconds() - world.seconds());
    [acted_on, world]
}

pub fn welcome(seed: u64, claims: &mut Claims) {
    let mut worlds = beside_random_turns("welcome", seed, 30.0);
    assert!(!worlds[0].scene().paused && worlds[0].scene().lamps[0].path.is_none());
    claims.more("robots of 22 at a lamp at 30 s", RANDOM, worlds.each_ref().map(count_at_a_lamp));
    run_both(&mut worlds, 270.0);
    claims.more("the same at 300 s", RANDOM, worlds.each_ref().map(count_at_a_lamp));
    let ([world, _], to) = (worlds, Point(0.85, 0.3));
    let worlds = with_and_without(world, |world| {
        world.apply(&drag_lamp(world.scene(), to)).unwrap();
        world.run_for(45.0);
    });
    claims.more("robots where a lamp is dragged to", "no drag", worlds.map(|it| count_near(&it, to.vec(), NEAR_M)));
}

pub fn lovers_and_haters(seed: u64, claims: &mut Claims) {
    let distance_m = |world: &Simulation, kind: &str| {
        mean(world.robots().filter(|robot| robot.name().starts_with(kind)).filter_map(|robot| robot.lamp_distance_m()))
    };
    // In time, random turns end at the walls too, so flight shows only early on.
    let mut worlds = beside_random_turns("lovers-and-haters", seed, 10.0);
    let distances_m = |worlds: &[Simulation; 2], kind| worlds.each_ref().map(|world| distance_m(world, kind));
    claims.more("haters' distance to the lamp at 10 s, m", RANDOM, distances_m(&worlds, "Hater"));
    run_both(&mut worlds, 170.0);
    claims.less("lovers' distance at 180 s, m", RANDOM, distances_m(&worlds, "Lover"));
    claims.more("haters' distance then, m", "the lovers", ["Hater", "Lover"].map(|kind| distance_m(&worlds[0], kind)));
    let [world, _] = worlds;
    let worlds = with_and_without(world, |world| {
        let lovers = world.scene().swarms[0].clone();
        let program = Program { valences: lovers.program.valences.map(|valence| -valence), ..lovers.program.clone() };
        world.apply(&replace(0, Swarm { program, ..lovers })).unwrap();
        world.run_for(30.0);
    });
    claims.more("lovers' distance 30 s after the flip, m", "no flip", worlds.map(|it| distance_m(&it, "Lover")));
}

pub fn maze(seed: u64, claims: &mut Claims) {
    let through = |mut world: Simulation| {
        let mut is_through = vec![false; world.robots().len()];
        for _ in 0..120 {
            world.run_for(1.0);
            is_through.iter_mut().zip(places(&world)).for_each(|(through, at)| *through |= at.x > 1.4 && at.y > 0.72);
        }
        is_through.into_iter().filter(|&through| through).count() as f64
    };
    let [mut gapped, without_the_last] = twins("maze", seed, [&[], &["lamps.2.candela=0"]], 0.0);
    let luxes = |world: &Simulation| world.robot_summaries().map(|robot| robot.lux).collect::<Vec<_>>();
    assert_eq!(luxes(&gapped), luxes(&without_the_last), "the bright lamp is in view");
    gapped.apply(&delete(ItemKind::Lamp, 1)).unwrap();
    let [found, at_random] = beside_random_turns("maze", seed, 0.0).map(through);
    claims.more("robots of 10 that reach the last room by 120 s", RANDOM, [found, at_random]);
    claims.more("the same", "half of them", [found, 5.0]);
    claims.more("the same", "no middle lamp", [found, through(gapped)]);
}

pub fn torch(seed: u64, claims: &mut Claims) {
    let circling =
        twins("torch", seed, [&[], &["lamps.0.spot=None"]], 10.0).map(|mut world| count_circling(&mut world));
    claims.more("robots of 24 that circle", "a bare lamp", circling);
    let worlds = beside_random_turns("torch", seed, 180.0);
    let followers = worlds.each_ref().map(|world| count_near(world, lamp(world, 0), NEAR_M));
    claims.more("robots at the spotlight at 180 s", RANDOM, followers);
    let (world, to) = (after(built_in("torch", seed, &[]), 40.0), Vec2::new(0.5, 0.9));
    let worlds = with_and_without(world, |world| carry_torch(world, lamp(world, 0), to));
    claims.more("robots where the torch is carried to", "no torch", worlds.map(|it| count_near(&it, to, NEAR_M)));
}

pub fn washed_out(seed: u64, claims: &mut Claims) {
    let mut worlds = twins("washed-out", seed, [&[], &["arena.ambient_lux=10"]], 0.0);
    let distances_m = |world: &Simulation| Vec::from_iter(world.robots().filter_map(|robot| robot.lamp_distance_m()));
    let at_the_start_m = distances_m(&worlds[0]);
    claims.more("robots of 24 that circle", "10 lux", worlds.each_mut().map(count_circling));
    run_both(&mut worlds, 40.0);
    claims.less("robots at the lamp at 60 s", "10 lux", worlds.each_ref().map(count_at_a_lamp));
    let start_m = |is_drawn_in: bool| {
        let ends = at_the_start_m.iter().zip(distances_m(&worlds[0]));
        mean(ends.filter(|(_, end_m)| (*end_m < NEAR_M) == is_drawn_in).map(|(start_m, _)| *start_m))
    };
    claims.less("how far from it those started, m", "the others", [true, false].map(start_m));
}

pub fn blinkers(seed: u64, claims: &mut Claims) {
    let gathered = |mut world: Simulation, blink_s: f64| {
        mean([0, 1, 2].repeat(4).into_iter().map(|lit| {
            world.run_for(blink_s);
            count_near(&world, lamp(&world, lit), NEAR_M)
        }))
    };
    let [found, at_random] = beside_random_turns("blinkers", seed, 0.0).map(|world| gathered(world, 22.0));
    claims.more("robots of 9 at a lamp as it goes out", RANDOM, [found, at_random]);
    let short =
        ["lamps.*.blink.on_s=5", "lamps.*.blink.off_s=10", "lamps.1.blink.phase_s=10", "lamps.2.blink.phase_s=5"];
    claims.more("the same", "blinks of 5 s", [found, gathered(after(built_in("blinkers", seed, &short), 0.0), 5.0)]);
}

pub fn trains(seed: u64, claims: &mut Claims) {
    let line = |changes: &[&str]| places(&after(built_in("trains", seed, changes), 240.0));
    let widest_m = |line: &[Vec2]| line.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max).into();
    let length_m = |line: &[Vec2]| line[0].distance(line[line.len() - 1]).into();
    let (train, unlit, equal) = (line(&[]), line(&["robots.*.lamp=None"]), line(&["robots.*.hardware.battery_v=3.7"]));
    claims.less("the widest gap at 240 s, m", "no lamps on the robots", [widest_m(&train), widest_m(&unlit)]);
    claims.more("from the engine to the last wagon, m", "equal batteries", [length_m(&train), length_m(&equal)]);
}

pub fn clusters(seed: u64, claims: &mut Claims) {
    let neighbours = |world: &Simulation| mean(places(world).iter().map(|&at| count_near(world, at, 0.25) - 1.0));
    let mut worlds = beside_random_turns("clusters", seed, 45.0);
    assert!(worlds[0].scene().lamps.is_empty());
    claims.more("neighbours within 0.25 m at 45 s", RANDOM, worlds.each_ref().map(neighbours));
    let world = Simulation::from(&worlds[0].snapshot());
    run_both(&mut worlds, 135.0);
    claims.more("the same at 180 s", RANDOM, worlds.each_ref().map(neighbours));

    let (from, middle) = (places(&world)[0], world.scene().floor().center());
    let to = from + 0.7 * (middle - from).normalize();
    let cluster = Vec::from_iter(places(&world).into_iter().map(|at| at.distance(from) < 0.25));
    let distance_m = |world: Simulation| {
        mean(places(&world).into_iter().zip(&cluster).filter(|(_, is_in)| **is_in).map(|(at, _)| at.distance(to)))
    };
    let worlds = with_and_without(world, |world| carry_torch(world, from, to));
    claims.less("a cluster's distance to where the torch is carried, m", "no torch", worlds.map(distance_m));
}

pub fn pucks(seed: u64, claims: &mut Claims) {
    let distance_m = |world: &Simulation, to: Vec2| mean(world.pucks().map(|(_, pose)| pose.at.distance(to)));
    let worlds = beside_random_turns("pucks", seed, 45.0);
    claims.less(
        "the pucks' distance to the lamp at 45 s, m",
        RANDOM,
        worlds.each_ref().map(|it| distance_m(it, lamp(it, 0))),
    );
    let ([world, _], to) = (worlds, Point(0.4, 0.7));
    let worlds = with_and_without(world, |world| {
        world.apply(&drag_lamp(world.scene(), to)).unwrap();
        world.run_for(45.0);
    });
    claims.less("their distance to where it is dragged, m", "no drag", worlds.map(|it| distance_m(&it, to.vec())));
}

pub fn crowd(seed: u64, claims: &mut Claims) {
    // The lamps are about 4 m apart.
    let on_borders =
        |world: &Simulation| world.robots().filter(|robot| robot.lamp_distance_m() > Some(1.7)).count() as f64;
    let worlds = beside_random_turns("crowd", seed, 15.0);
    assert_eq!(worlds[0].robots().len(), 2000);
    claims.less("robots over 1.7 m from any lamp at 15 s", RANDOM, worlds.each_ref().map(on_borders));

    let [mut round, _] = worlds;
    round.run_for(105.0);
    let square = after(built_in("crowd", seed, &["swarms.*.hardware.round=false"]), 120.0);
    let distance_m = |world: &Simulation| mean(world.robots().filter_map(|robot| robot.lamp_distance_m()));
    claims.less("distance to the nearest lamp at 120 s, m", "square robots", [&round, &square].map(distance_m));

    let to = Point(1.0, 3.4);
    let worlds = with_and_without(round, |world| {
        world.apply(&drag_lamp(world.scene(), to)).unwrap();
        world.run_for(30.0);
    });
    claims.more(
        "robots within 1 m of where a lamp is dragged",
        "no drag",
        worlds.map(|it| count_near(&it, to.vec(), 1.0)),
    );
}
