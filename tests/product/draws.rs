//! What the seed has placed stays where it is when other entries come and go.

use bevy::math::Vec2;
use photovore_sim::{
    Input, Simulation,
    scene::{Edit, ItemKind, Lamp, Point, Scene},
};

use crate::support::{delete, places, scene, world};

const LAMPS: &str = "(arena: (size: (4, 4)), lamps: [
    (at: (1, 1), scatter: 0.5), (at: (2, 2), scatter: 0.5), (at: (2, 1)), (at: (2, 2), scatter: 0.5)])";

fn lamps(world: &Simulation) -> Vec<Vec2> {
    (0..world.scene().lamps.len()).map(|index| world.lighting().lamp(index, 0).at.truncate()).collect()
}

fn saved_and_opened(world: &Simulation) -> Simulation {
    Simulation::new(scene(&world.scene().to_ron())).unwrap()
}

#[test]
fn deleting_a_lamp_moves_no_other_even_after_saving_or_undo() {
    for index in 0..4 {
        let mut world = world(LAMPS);
        let mut expected = lamps(&world);
        expected.remove(index);
        let undo = world.apply(&delete(ItemKind::Lamp, index)).unwrap();
        assert_eq!([lamps(&world), lamps(&saved_and_opened(&world))], [expected.clone(), expected]);
        world.apply(&Input::Edits(undo)).unwrap();
        assert_eq!(**world.scene(), scene(LAMPS));
    }
}

#[test]
fn a_new_lamp_moves_no_other_and_gets_a_place_of_its_own() {
    for index in 0..=3 {
        let mut world = world(LAMPS);
        world.apply(&delete(ItemKind::Lamp, 0)).unwrap();
        let before = lamps(&world);
        let lamp = Lamp { at: Point(2.0, 2.0), scatter: 0.5, ..Lamp::default() };
        world.apply(&Input::Edits(vec![Edit::Insert(index, lamp.into())])).unwrap();
        let mut others = lamps(&world);
        let new = others.remove(index);
        assert!(others == before && !before.contains(&new), "at {index}");
    }
}

#[test]
fn a_kept_lamp_still_follows_the_seed() {
    let mut edited = world(LAMPS);
    edited.apply(&delete(ItemKind::Lamp, 0)).unwrap();
    let with_seed_9 = |scene: &Scene| lamps(&Simulation::new(Scene { seed: 9, ..scene.clone() }).unwrap());
    assert_eq!(with_seed_9(edited.scene()), with_seed_9(&scene(LAMPS))[1..]);
    assert_ne!(with_seed_9(edited.scene()), lamps(&edited));
}

#[test]
fn deleting_a_swarm_leaves_the_next_one_to_start_where_it_did() {
    let mut world = world(
        "(arena: (size: (4, 4)), swarms: [(brain: Merwol, count: 3, region: (from: (0, 0), to: (1, 4))),
                                          (brain: Merwil, count: 5, region: (from: (2, 0), to: (4, 4)))])",
    );
    let before = places(&world);
    world.apply(&delete(ItemKind::Swarm, 0)).unwrap();
    assert_eq!(places(&saved_and_opened(&world)), before[3..]);
}
