//! Where the members of a swarm start.

use photovore_sim::scene::{Hardware, WallBox};

use crate::support::world;

#[test]
fn members_touch_nothing_however_tight_the_room() {
    let radius_m = Hardware::default().radius_m();
    for (seed, count, layout) in [(1, 20, "Scattered"), (2, 120, "Scattered"), (3, 240, "Scattered"), (4, 90, "Grid")] {
        let world = world(&format!(
            "(seed: {seed}, walls: [(from: (0.3, 0.2), to: (1.5, 1.7))], pucks: [(at: (0.5, 1.5), radius: 0.15)],
              robots: [(brain: Merwol, at: (1.5, 0.5))],
              swarms: [(brain: Merwil, count: 8), (brain: Merwol, count: {count}, layout: {layout})])"
        ));
        let places: Vec<_> = world.robots().map(|robot| robot.pose().at).collect();
        assert_eq!(places.len(), count + 9);
        for (index, &at) in places.iter().enumerate() {
            assert!(world.scene().floor().inflate(-radius_m).contains(at));
            assert!(WallBox::from(&world.scene().walls[0]).distance_m(at) >= radius_m);
            assert!(at.distance(world.scene().pucks[0].at.vec()) >= 0.15 + radius_m);
            assert!(places[..index].iter().all(|other| other.distance(at) >= 2.0 * radius_m));
        }
    }
}

#[test]
fn members_keep_to_their_region_and_clear_of_lamps() {
    let world = world(
        "(lamps: [(at: (1, 1))],
          swarms: [(brain: Merwol, count: 30, region: (from: (1.9, 0.2), to: (1, 1.8)), lamp_clearance: 0.4)])",
    );
    assert_eq!(world.robots().len(), 30);
    for robot in world.robots() {
        let at = robot.pose().at;
        assert!((1.0..=1.9).contains(&at.x) && (0.2..=1.8).contains(&at.y) && robot.lamp_distance_m().unwrap() >= 0.4);
    }
}

#[test]
fn members_that_are_left_out_keep_their_numbers_free() {
    let world = world(r#"(swarms: [(name: "Moth", brain: Merwol, count: 4, without: [1])])"#);
    assert_eq!(world.robots().map(|robot| robot.name()).collect::<Vec<_>>(), ["Moth 1", "Moth 3", "Moth 4"]);
}
