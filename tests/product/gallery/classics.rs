//! Scenes after well-known robots and published swarms.

use bevy::math::Vec2;
use photovore_sim::{RobotRef, Simulation};

use super::{Claims, twins};
use crate::support::{after, built_in, mean, named, places};

const BLIND: &str = "swarms.0.sensors.0.kind.reach=0";

pub fn miswired(seed: u64, claims: &mut Claims) {
    let [world, unforgetting] = twins("miswired", seed, [&[], &["robots.2.program.start_afresh=false"]], 120.0);
    assert!(world.refused_events().is_empty());
    let distance_m = |world: &Simulation, name: &str| f64::from(named(world, name).lamp_distance_m().unwrap());
    let built_wrong = ["MERWIL, built wrong", "MERWOL, built wrong"].map(|name| distance_m(&world, name));
    claims.less("built wrong: MERWIL's distance to the lamp at 120 s, m", "MERWOL", built_wrong);
    let broken = ["MERWIL, broken later", "MERWOL, broken later"].map(|name| distance_m(&world, name));
    claims.less("broken at 8 s: the same", "MERWOL", broken);
    claims.less("the same", "no fresh start", [broken[0], distance_m(&unforgetting, "MERWIL, broken later")]);
}

/// A vehicle at one moment, as seen from the lamp in its bay.
#[derive(Clone, Copy)]
struct Moment {
    distance_m: f64,
    speed_mm_s: f64,
    /// 1 if it faces the lamp, and -1 if it faces away.
    facing: f64,
    is_bumped: bool,
}

impl Moment {
    fn of(vehicle: RobotRef, lamp: Vec2) -> Self {
        let (pose, [left, right]) = (vehicle.pose(), vehicle.wheel_speeds_m_s());
        let [_port, _starboard, bumper] = vehicle.readings() else { panic!("a vehicle has three sensors") };
        Self {
            distance_m: pose.at.distance(lamp).into(),
            speed_mm_s: (1000.0 * (left + right) / 2.0).into(),
            facing: pose.facing.dot((lamp - pose.at).normalize_or_zero()).into(),
            is_bumped: bumper.0 == 1,
        }
    }
}

/// A vehicle's way up to its first wall, so that nothing but its two wires has a say.
struct Pass(Vec<Moment>);

impl Pass {
    /// Those of 2a, 2b, 3a and 3b, in at most 45 s.
    fn of_each(seed: u64, changes: &[&str]) -> [Self; 4] {
        let mut world = after(built_in("vehicles", seed, changes), 0.0);
        let mut ways: [Vec<Moment>; 4] = Default::default();
        while world.seconds() < 45.0 {
            world.run_for(0.1);
            for (bay, vehicle) in world.robots().enumerate() {
                ways[bay].push(Moment::of(vehicle, super::lamp(&world, bay)));
            }
        }
        ways.map(|way| Self(way.into_iter().take_while(|moment| !moment.is_bumped).collect()))
    }

    fn nearest(&self) -> Moment {
        *self.0.iter().min_by(|one, other| one.distance_m.total_cmp(&other.distance_m)).unwrap()
    }

    fn last(&self) -> Moment {
        *self.0.last().unwrap()
    }

    fn top_speed_mm_s(&self) -> f64 {
        self.0.iter().map(|moment| moment.speed_mm_s).fold(0.0, f64::max)
    }
}

pub fn vehicles(seed: u64, claims: &mut Claims) {
    const CUT: &str = "wires cut";
    let (wired, cut) = (Pass::of_each(seed, &[]), Pass::of_each(seed, &["robots.*.params.gain=0"]));
    let [fear, aggression, love, explorer] = [0, 1, 2, 3].map(|bay| [&wired[bay], &cut[bay]]);
    let nearest_m = |pass: &Pass| pass.nearest().distance_m;
    let passing_mm_s = |pass: &Pass| pass.nearest().speed_mm_s;
    let last_m = |pass: &Pass| pass.last().distance_m;

    claims.more("Fear's least distance to the lamp, m", CUT, fear.map(nearest_m));
    claims.more("its speed there, mm/s", CUT, fear.map(passing_mm_s));
    claims.less("Aggression's least distance, m", CUT, aggression.map(nearest_m));
    claims.more("its top speed, mm/s", CUT, aggression.map(Pass::top_speed_mm_s));
    claims.less("Love's last distance, m", CUT, love.map(last_m));
    claims.less("its speed there, mm/s", CUT, love.map(|pass| pass.last().speed_mm_s));
    claims.more("how squarely it faces the lamp, from −1 to 1", CUT, love.map(|pass| pass.last().facing));
    claims.more("Explorer's least distance, m", CUT, explorer.map(nearest_m));
    claims.less("its speed there, mm/s", CUT, explorer.map(passing_mm_s));
    claims.less("how squarely it faces the lamp in the end", "Love", [explorer[0], love[0]].map(|it| it.last().facing));
    claims.more("its last distance, m", "Love", [explorer[0], love[0]].map(last_m));
    let [crossed, ..] = Pass::of_each(seed, &["robots.0.params.crossed=1"]);
    claims.less("Fear's least distance once crossed, m", "uncrossed", [&crossed, fear[0]].map(nearest_m));
}

/// What the tortoises did in their first three minutes.
struct Habits {
    coverage: f64,
    share_in_hearth: f64,
    /// Of the time for which their lamps were at their brightest.
    share_in_glare: f64,
    /// With under 60% of a charge, and with over 80%.
    candela: [f64; 2],
    flat: f64,
}

impl Habits {
    fn of(world: &mut Simulation) -> Self {
        let full_candela = world.scene().swarms[0].lamp.as_ref().unwrap().candela;
        let hearth_m = world.scene().lamps[0].hearth.as_ref().unwrap().radius;
        let (mut in_hearth, mut in_glare, mut when_low, mut when_full) = (vec![], vec![], vec![], vec![]);
        for _ in 0..180 {
            world.run_for(1.0);
            for tortoise in world.robots() {
                let distance_m = tortoise.lamp_distance_m().unwrap();
                let candela = tortoise.lamp().map_or(0.0, |lamp| lamp.candela);
                in_hearth.push(distance_m <= hearth_m);
                if candela == full_candela {
                    in_glare.push(distance_m < 2.0 * hearth_m);
                }
                match tortoise.charge_percent().unwrap() {
                    ..60.0 => when_low.push(candela),
                    80.0.. => when_full.push(candela),
                    _ => {}
                }
            }
        }
        Self {
            coverage: world.measures().coverage.unwrap(),
            share_in_hearth: mean(in_hearth),
            share_in_glare: mean(in_glare),
            candela: [mean(when_low), mean(when_full)],
            flat: world.robots().filter(|tortoise| tortoise.is_flat()).count() as f64,
        }
    }
}

/// Runs on until so many tortoises are flat, but to 1,000 s at most.
fn time_until_flat_s(mut world: Simulation, count: usize) -> f64 {
    while world.seconds() < 1000.0 && world.robots().filter(|tortoise| tortoise.is_flat()).count() < count {
        world.run_for(0.2);
    }
    world.seconds()
}

pub fn tortoises(seed: u64, claims: &mut Claims) {
    let start = |changes: &[&str]| after(built_in("tortoises", seed, changes), 0.0);
    let life_s = time_until_flat_s(start(&[]), 1);
    let charge_s = time_until_flat_s(start(&["lamps.0.hearth=None"]), 4);
    claims.more(
        "time until one is flat, s, of at most 1,000",
        "10 × the longest life with no hearth",
        [life_s, 10.0 * charge_s],
    );

    let own = Habits::of(&mut start(&[]));
    let with = |change: &str| Habits::of(&mut start(&[change]));
    let numb = with("swarms.0.sensors.2.kind=Sight(reach: 0)");
    claims.more("share of the floor visited by 180 s", "no sense of touch", [own.coverage, numb.coverage]);
    let bold = with("swarms.0.params.glare=1023");
    claims.less(
        "share of their fed time within 0.4 m of the lamp",
        "no glare",
        [own.share_in_glare, bold.share_in_glare],
    );
    claims.less("a lamp under 60% of charge, cd", "over 80%", own.candela);
    let greedy = with("swarms.0.params.full_at=101");
    claims.less("share of their time in the hearth", "never full", [own.share_in_hearth, greedy.share_in_hearth]);
    let careless = with("swarms.0.params.hungry_below=0");
    claims.more("the same", "no hunger", [own.share_in_hearth, careless.share_in_hearth]);
    claims.less("tortoises of 4 that are flat at 180 s", "no hunger", [own.flat, careless.flat]);
}

pub fn aggregation(seed: u64, claims: &mut Claims) {
    let worlds = twins("aggregation", seed, [&[], &["swarms.0.sensors.0.kind.reach=0.1"]], 90.0);
    let shares = worlds.map(|world| world.measures().largest_cluster.unwrap());
    claims.more("share in the largest cluster at 90 s", "a reach of 0.1 m", shares);
}

pub fn dispersal(seed: u64, claims: &mut Claims) {
    let gap_m =
        |changes: &[&str]| after(built_in("dispersal", seed, changes), 60.0).measures().nearest_neighbour_m.unwrap();
    let own_m = gap_m(&[]);
    claims.more("distance to the nearest robot at 60 s, m", "blind", [own_m, gap_m(&[BLIND])]);
    claims.more("the same", "a reach of 0.2 m", [own_m, gap_m(&["swarms.0.sensors.0.kind.reach=0.2"])]);
}

/// The circle about the robots' centroid that fits them best.
struct Ring {
    radius_m: f64,
    /// The robots' mean distance from it, as a share of its radius.
    roughness: f64,
    /// 1 if all face along it anticlockwise, and about 0 if they face anywhere.
    circulation: f64,
}

impl Ring {
    fn after_a_minute(seed: u64, changes: &[&str]) -> Self {
        let world = after(built_in("ring", seed, changes), 60.0);
        let places = places(&world);
        let centre = places.iter().sum::<Vec2>() / places.len() as f32;
        let radii_m = || places.iter().map(|at| f64::from(at.distance(centre)));
        let radius_m = mean(radii_m());
        let poses = world.robots().map(|robot| robot.pose());
        Self {
            radius_m,
            roughness: mean(radii_m().map(|own_m| (own_m - radius_m).abs())) / radius_m,
            circulation: mean(poses.map(|pose| (pose.at - centre).normalize().perp_dot(pose.facing))),
        }
    }
}

pub fn ring(seed: u64, claims: &mut Claims) {
    let (own, blind) = (Ring::after_a_minute(seed, &[]), Ring::after_a_minute(seed, &[BLIND]));
    claims.less("distance from a circle at 60 s, in radii", "blind", [own.roughness, blind.roughness]);
    claims.more("how well they face along it, from −1 to 1", "blind", [own.circulation, blind.circulation]);
    let larger = Ring::after_a_minute(seed, &["swarms.0.count=16"]);
    claims.more("its radius with 16 robots, m", "12 robots", [larger.radius_m, own.radius_m]);
}

pub fn puck_clustering(seed: u64, claims: &mut Claims) {
    let unseen = ["swarms.0.params.puck_left=50", "swarms.0.params.puck_right=100"];
    let shares = twins("puck-clustering", seed, [&[], &unseen], 120.0).map(|it| it.measures().largest_heap.unwrap());
    claims.more("share of pucks in the largest heap at 120 s", "pucks look like nothing", shares);
}
